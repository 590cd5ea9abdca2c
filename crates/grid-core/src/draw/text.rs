//! Draws a scene for a terminal. Colour only repeats what the characters already say.

use anstyle::{AnsiColor, Style};
use grid_messages::{tr, wrapping};

use super::scene::{Glyph, Key, Scene, Shade, Step, Stroke};
use super::svg;
use crate::{Direction, Pos};

/// A taller drawing would only scroll past.
const MOST_ROWS: usize = 200;
/// Prose is hard to read in longer lines.
const PROSE_WIDTH: usize = 100;

/// What a terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    width: usize,
    colour: bool,
}

impl TextStyle {
    /// Lines of up to `width` characters, with ANSI colours or without.
    pub fn new(width: usize, colour: bool) -> Self {
        Self { width: width.clamp(20, 1000), colour }
    }

    fn paint(self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

impl Scene<'_> {
    /// The headline, the grid, the legend and the caption. A grid that does not fit with step
    /// numbers is drawn with arrows alone; one that does not fit at all is left out, with a note.
    pub fn to_text(&self, style: TextStyle) -> String {
        let wrap = |text: &str| textwrap::fill(text, wrapping(style.width.min(PROSE_WIDTH)));
        let headline = style.paint(Style::new().bold(), &wrap(&self.headline));
        let (grid, legend) = if let Some(canvas) = Canvas::fitting(self, style) {
            let legend = self.legend.iter().map(|(key, meaning)| {
                let (sample, look) = sample(*key);
                format!("{}  {meaning}", style.paint(look, sample))
            });
            (canvas.draw(self).lines(style), legend.collect::<Vec<_>>().join("\n"))
        } else {
            let Self { rows, cols, .. } = self;
            let note = match svg::check_size(self) {
                Ok(()) => tr!("too-large-for-text", rows, cols),
                Err(_) => tr!("too-large-to-draw", rows, cols),
            };
            (wrap(&note), String::new())
        };
        let caption: Vec<_> = self.paragraphs.iter().map(|text| wrap(text)).collect();
        let mut blocks = vec![headline, grid, legend, caption.join("\n")];
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }
}

/// A character grid with a margin all round, for arrows that enter and leave.
struct Canvas {
    /// Characters in a cell's label; 1 leaves no room for numbers or arrows between cells.
    label: usize,
    /// Lines and characters from one cell to the next.
    pitch: (usize, usize),
    width: usize,
    spots: Vec<(char, Style)>,
}

impl Canvas {
    fn fitting(scene: &Scene, TextStyle { width: most, .. }: TextStyle) -> Option<Self> {
        if scene.rows > MOST_ROWS || scene.cols > most {
            return None;
        }
        let highest = scene.steps().filter_map(|step| step.number).max().unwrap_or(0);
        let label = highest.to_string().len() + 2;
        let line_pitch = if scene.trails.is_empty() && scene.thin_walls.is_empty() { 1 } else { 2 };
        let roomy = (label, (line_pitch, label + line_pitch - 1));
        let tight = if scene.thin_walls.is_empty() { [(1, 2), (1, 1)] } else { [(2, 2); 2] };
        [roomy, (1, tight[0]), (1, tight[1])].into_iter().find_map(|(label, pitch)| {
            let width = (scene.cols.max(1) - 1) * pitch.1 + label + 2;
            let spots = || vec![(' ', Style::new()); width * (scene.rows * pitch.0 + 2)];
            (width <= most).then(|| Self { label, pitch, width, spots: spots() })
        })
    }

    fn draw(mut self, scene: &Scene) -> Self {
        for (pos, step) in scene.positions().zip(scene.steps_by_cell()) {
            let (glyph, shade) = (scene.tile)(pos);
            let (label, look) = self.label(glyph, shade, step);
            self.put(self.corner(pos), &label, look);
            if let Some(step) = step.filter(|_| self.label > 1) {
                let arrow = arrow(step.direction, step.stroke);
                self.put(self.beside(pos, step.direction), arrow, stroke_look(step.stroke));
            }
        }
        for (pos, side) in scene.thin_and_outer_walls() {
            let (place, bold) = (self.beside(pos, side), Style::new().bold());
            match side {
                Direction::East | Direction::West => self.put(place, "|", bold),
                _ => self.put((place.0, self.corner(pos).1), &"-".repeat(self.label), bold),
            }
        }
        for &col in &scene.entries {
            let place = self.beside(Pos::new(0, col), Direction::North);
            self.put(place, "▼", Style::new().bold());
        }
        self
    }

    fn label(&self, glyph: Glyph, shade: Shade, step: Option<Step>) -> (String, Style) {
        let (width, dim) = (self.label, Style::new().dimmed());
        let (text, look) = match (glyph, step) {
            (Glyph::Start(letter), _) => (letter.into(), AnsiColor::Green.on_default().bold()),
            (Glyph::Goal(letter), _) => (letter.into(), AnsiColor::Magenta.on_default().bold()),
            (_, Some(Step { direction, stroke, number, .. })) => {
                let text = match (number.filter(|_| width > 1), stroke) {
                    (Some(number), Stroke::Path) => number.to_string(),
                    (Some(number), Stroke::Loop) => format!("[{number}]"),
                    (None, _) if width > 1 => direction.letter().into(),
                    (None, _) => arrow(direction, stroke).into(),
                };
                (text, stroke_look(stroke))
            }
            (Glyph::Wall, _) => ("X".into(), Style::new().bold()),
            (Glyph::Arrow(direction), _) => (direction.letter().to_ascii_lowercase().into(), dim),
            (Glyph::Floor, _) => {
                let (sample, look) = sample(Key::Shade(shade));
                (sample.chars().skip(1).take(1).collect(), look)
            }
        };
        let text = text.replace(char::is_control, "\u{fffd}");
        (
            if shade == Shade::Tinted {
                format!("{text:░^width$}")
            } else {
                format!("{text:^width$}")
            },
            look,
        )
    }

    /// The line and character at which a cell's label begins.
    fn corner(&self, pos: Pos) -> (usize, usize) {
        (1 + pos.row * self.pitch.0, 1 + pos.col * self.pitch.1)
    }

    fn beside(&self, pos: Pos, direction: Direction) -> (usize, usize) {
        let (line, left) = self.corner(pos);
        let middle = left + (self.label - 1) / 2;
        match direction {
            Direction::North => (line - 1, middle),
            Direction::South => (line + 1, middle),
            Direction::West => (line, left - 1),
            Direction::East => (line, left + self.label),
        }
    }

    fn put(&mut self, (line, column): (usize, usize), text: &str, look: Style) {
        for (spot, new) in self.spots[line * self.width + column..].iter_mut().zip(text.chars()) {
            // Arrows meet in a loop of two cells, and where a route leaves by its entry.
            *spot = match (spot.0, new) {
                ('⇒' | '⇐', '⇒' | '⇐') => ('⇔', look),
                ('⇑' | '⇓', '⇑' | '⇓') => ('⇕', look),
                // A wrong step may go straight back, and is the one to show.
                ('⇑' | '⇒' | '⇓' | '⇐', '↑' | '→' | '↓' | '←') => *spot,
                ('↑', '▼') => ('↕', look),
                (_, ' ') => (' ', Style::new()),
                _ => (new, look),
            };
        }
    }

    fn lines(&self, style: TextStyle) -> String {
        let line = |spots: &[(char, Style)]| {
            let used = spots.iter().rposition(|spot| spot.0 != ' ').map_or(0, |last| last + 1);
            let runs = spots[..used].chunk_by(|a, b| a.1 == b.1);
            runs.map(|run| {
                style.paint(run[0].1, &run.iter().map(|spot| spot.0).collect::<String>())
            })
            .collect::<String>()
        };
        let lines: Vec<_> = self.spots.chunks(self.width).map(line).collect();
        lines.join("\n").trim_matches('\n').to_owned()
    }
}

fn arrow(direction: Direction, stroke: Stroke) -> &'static str {
    match stroke {
        Stroke::Path => ["↑", "→", "↓", "←"][direction as usize],
        Stroke::Loop => ["⇑", "⇒", "⇓", "⇐"][direction as usize],
    }
}

fn stroke_look(stroke: Stroke) -> Style {
    match stroke {
        Stroke::Path => AnsiColor::Cyan.on_default().bold(),
        Stroke::Loop => AnsiColor::Yellow.on_default().bold(),
    }
}

fn sample(key: Key) -> (&'static str, Style) {
    match key {
        Key::Shade(Shade::Plain) => (" . ", Style::new().dimmed()),
        Key::Shade(Shade::Tinted) => ("░░░", AnsiColor::Cyan.on_default()),
        Key::Shade(Shade::Struck) => (" - ", Style::new().dimmed()),
        Key::Stroke(Stroke::Path) => (" → ", stroke_look(Stroke::Path)),
        Key::Stroke(Stroke::Loop) => (" ⇒ ", stroke_look(Stroke::Loop)),
    }
}
