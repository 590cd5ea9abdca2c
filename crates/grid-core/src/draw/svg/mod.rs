//! Draws a scene as one self-contained SVG card: headline, board, legend and caption.
//!
//! The card has its own background, so it reads on any page, and it turns dark with the browser.
//! Its hues follow Okabe and Ito's colour-blind-safe set, and shape repeats what hue says.

mod board;
mod markup;

use super::scene::{Key, Scene, Shade};
use board::{Board, badge_corner, class};
use grid_messages::{tr, wrapping};
use markup::{Markup, escape};

const MOST_CELLS: usize = 512 * 512;
const MOST_SIDE: usize = 2048;
const PADDING: f64 = 24.0;
const LEAST_WIDTH: f64 = 680.0;
const MOST_PROSE_WIDTH: f64 = 1000.0;

/// A picture of this grid would be too heavy for a browser, or too fine to see.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("too-large-for-picture", rows = self.rows, cols = self.cols, cells = MOST_CELLS, side = MOST_SIDE))]
pub struct TooLargeToDraw {
    rows: usize,
    cols: usize,
}

pub(super) fn check_size(&Scene { rows, cols, .. }: &Scene) -> Result<(), TooLargeToDraw> {
    if rows.max(cols) > MOST_SIDE || rows * cols > MOST_CELLS {
        return Err(TooLargeToDraw { rows, cols });
    }
    Ok(())
}

impl Scene<'_> {
    /// The scene as an SVG file.
    ///
    /// # Errors
    /// If the grid has more than 262,144 cells, or more than 2048 to a side.
    pub fn to_svg(&self) -> Result<String, TooLargeToDraw> {
        check_size(self)?;
        let board = Board::new(self);
        let (board_width, board_height) = board.size();
        let width = (board_width + 2.0 * PADDING).max(LEAST_WIDTH * board.zoom());
        let mut card =
            Card { body: Markup::default(), width, zoom: board.zoom(), y: PADDING - 6.0 };

        card.prose(&self.headline, 21.0, 700);
        card.body.open(format_args!(
            r#"g transform="translate({},{})""#,
            ((width - board_width) / 2.0).round() + board.margin(),
            card.y + board.margin() + 6.0
        ));
        board.draw(&mut card.body);
        card.body.close("g");
        card.y += board_height;
        for (key, meaning) in &self.legend {
            card.legend(*key, meaning);
        }
        let remark = board.hides_arrows().then(|| tr!("arrows-too-small"));
        for paragraph in self.paragraphs.iter().chain(&remark) {
            card.y += 6.0;
            card.prose(paragraph, 16.0, 400);
        }

        let (height, title) = (card.y + PADDING, escape(&self.headline));
        let (inner_width, inner_height) = (width - 1.0, height - 1.0);
        Ok(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{title}</title>
<style>
{}</style>
<rect class="card" x="0.5" y="0.5" width="{inner_width}" height="{inner_height}" rx="10"/>
{}</svg>
"#,
            include_str!("style.css"),
            card.body
        ))
    }
}

/// The card, filled from the top down to `y`.
struct Card {
    body: Markup,
    width: f64,
    /// The factor by which words are enlarged.
    zoom: f64,
    y: f64,
}

impl Card {
    fn prose(&mut self, text: &str, size: f64, weight: u32) {
        let size = size * self.zoom;
        // SVG cannot wrap, so lines are cut for the widest of the usual fonts.
        let letter = size * if weight > 400 { 0.64 } else { 0.55 };
        let letters = (self.width - 2.0 * PADDING).min(MOST_PROSE_WIDTH * self.zoom) / letter;
        for line in textwrap::wrap(text, wrapping(letters as usize)) {
            self.y += (size * 1.4).round();
            let place = format_args!(r#"x="{PADDING}" y="{}""#, self.y);
            self.body
                .text(format_args!(r#"{place} font-size="{size}" font-weight="{weight}""#), &line);
        }
    }

    fn legend(&mut self, key: Key, meaning: &str) {
        let zoom = self.zoom;
        self.y += 24.0 * zoom;
        let top = self.y - 14.0 * zoom;
        let scale = if zoom > 1.0 { format!(" scale({zoom})") } else { String::new() };
        self.body.open(format_args!(r#"g transform="translate({PADDING},{top}){scale}""#));
        let square = |class| format!(r#"rect class="{class}" x="4" width="18" height="18""#);
        match key {
            Key::Shade(Shade::Plain) => self.body.element(square("floor")),
            Key::Shade(Shade::Tinted) => self.body.element(square("tint")),
            Key::Shade(Shade::Struck) => {
                self.body.element(square("floor"));
                self.body.path("struck", "M9 5l8 8m0-8l-8 8");
            }
            Key::Stroke(stroke) => {
                let (class, corner) = (class(stroke), badge_corner(stroke, 8.0));
                self.body
                    .element(format_args!(r#"path class="{class}" stroke-width="4" d="M0 9h26""#));
                self.body.element(format_args!(
                    r#"rect class="{class}-fill" x="6" y="2" width="14" height="14" rx="{corner}""#
                ));
            }
        }
        self.body.text(r#"x="36" y="14" font-size="15""#, meaning);
        self.body.close("g");
    }
}
