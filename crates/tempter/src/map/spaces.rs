//! What the spaces in plain rows are: gaps between cells, or floor. Editors trim spaces and add them
//! unseen, so the edges of a maze whose floor is the space take care to find.

use grid_core::Grid;
use grid_core::input::{Blanks, MapText, Note, ReadError};
use grid_messages::phrase;

use super::legend::Legend;
use super::sketch::Check;
use super::{MazeFault, choice};
use crate::Cell;

/// Cuts plain rows into their symbols.
pub(super) fn grid(
    text: &MapText,
    legend: &Legend,
    notes: &mut Vec<Note>,
    check: Check,
) -> Result<Grid<char>, ReadError> {
    if legend.named(' ').is_some() {
        let cols = text.lines().map(width).max().unwrap_or(0);
        return text.grid(text.lines(), Blanks::Cells { cols }, check);
    }
    let rows = Rows::of(text);
    let is_floor =
        |symbol: char| !symbol.is_whitespace() && legend.cell(symbol) == Some(Cell::Floor);
    if text.lines().any(|line| line.contains(is_floor)) {
        if !rows.have_blank_cells() {
            return text.grid(text.lines(), Blanks::Gaps, check);
        }
        notes.push(choice(text, phrase!("read-second-floor"), ""));
    }

    let pairs = Blanks::Pairs { cols: rows.width.div_ceil(2) };
    if rows.width > 3 && rows.are_spaced_out() {
        notes.push(choice(text, phrase!("read-gaps"), phrase!("read-pairs-otherwise")));
        return text.grid(rows.all(), pairs, check);
    } else if rows.width == 3 && rows.are_spaced_out() {
        notes.push(choice(text, phrase!("read-spaces"), ""));
    }
    let Some(cols) = rows.frame_width(legend) else {
        return without_frame(&rows, check);
    };
    if rows.are_doubled(legend) && cols == rows.width {
        notes.push(choice(text, phrase!("read-pairs"), phrase!("read-pairs-otherwise")));
        return text.grid(rows.all(), pairs, check);
    }
    // A row that lacks its last wall looks the same as one whose opening was trimmed.
    let short = rows.untrimmed().filter(|line| width(line) < rows.indent + cols);
    if let Some(first) = short.clone().next() {
        notes.push(Note::FilledRows { line: text.line_of(first), count: short.count() });
    }
    text.grid(rows.all(), Blanks::Cells { cols }, check)
}

/// With no frame to go by, every space counts and none may be missing. A whole column of them at an
/// edge may be floor or a margin, and is refused.
fn without_frame(rows: &Rows, check: Check) -> Result<Grid<char>, ReadError> {
    let text = rows.text;
    let grid = text.grid(text.lines(), Blanks::Cells { cols: 0 }, check)?;
    if grid.cols() == rows.width {
        return Ok(grid);
    }
    let top = text.top();
    let blank = if rows.indent > 0 { top } else { &top[top.trim_end().len()..] };
    Err(text.fail(blank, MazeFault::BlankEdge))
}

/// The number of blanks with which every line begins.
pub(super) fn indent(text: &MapText) -> usize {
    text.visible_lines().map(leading_blanks).min().unwrap_or(0)
}

/// A map's rows within the smallest rectangle that holds all that is not blank.
struct Rows<'a> {
    text: &'a MapText,
    indent: usize,
    width: usize,
}

impl<'a> Rows<'a> {
    fn of(text: &'a MapText) -> Self {
        let indent = indent(text);
        let right = text.visible_lines().map(|line| width(line.trim_end())).max().unwrap_or(0);
        Self { text, indent, width: right - indent }
    }

    /// A line of spaces is a row of floor between two other rows, and nothing above or below them.
    fn untrimmed(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let is_blank = |line: &&str| line.trim().is_empty();
        let below = self.text.lines().rev().take_while(is_blank).count();
        self.text.lines().take(self.text.lines().count() - below).skip_while(is_blank)
    }

    fn all(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let indent = self.indent;
        self.untrimmed().map(move |line| {
            let mut row = line.trim_end().chars();
            for _ in 0..indent {
                row.next();
            }
            row.as_str()
        })
    }

    /// Whether blanks stand in the places of cells, in a map that has another symbol for floor.
    fn have_blank_cells(&self) -> bool {
        let lines = self.text.visible_lines();
        let has_inner = |blanks| lines.clone().any(|line| line.trim().contains(blanks));
        if lines.clone().flat_map(str::split_whitespace).all(|word| width(word) == 1) {
            // No symbols touch, as in `# . #`, so only a wider gap than the top row's is a cell.
            self.are_spaced_out() && has_inner("   ") && !self.text.top().trim().contains("  ")
        } else if has_inner(" ") || has_inner("\u{a0}") {
            // A column of blanks rather parts two maps, or a map from its labels.
            !self.have_blank_column()
        } else {
            // Blanks around rows are a margin, unless they square off rows that are otherwise uneven.
            lines.clone().all(|line| width(line) == self.indent + self.width)
                && lines.clone().any(|line| width(line.trim()) < self.width)
        }
    }

    fn have_blank_column(&self) -> bool {
        let mut is_blank = vec![true; self.width];
        for row in self.all() {
            for (is_blank, symbol) in is_blank.iter_mut().zip(row.chars()) {
                *is_blank &= symbol.is_whitespace();
            }
        }
        is_blank.contains(&true)
    }

    /// Whether every second column is blank.
    fn are_spaced_out(&self) -> bool {
        self.all().all(|row| row.chars().skip(1).step_by(2).all(char::is_whitespace))
    }

    /// Whether each cell is printed twice to look square, while each row is printed once.
    fn are_doubled(&self, legend: &Legend) -> bool {
        /// A smaller maze may have its walls in pairs by chance.
        const LEAST_SIDE: usize = 5;
        let is_one_cell = |pair: &[char]| {
            let beside_blank = pair.len() == 1 || pair.iter().any(|symbol| symbol.is_whitespace());
            if beside_blank {
                !pair.iter().any(|&symbol| legend.is_wall(symbol))
            } else {
                pair[0] == pair[1]
            }
        };
        self.width >= 2 * LEAST_SIDE
            && self.all().count() >= LEAST_SIDE
            && self.all().next() != self.all().nth(1)
            && self.all().all(|row| row.chars().collect::<Vec<_>>().chunks(2).all(is_one_cell))
    }

    /// The width of a maze that has a wall in each of its four corners.
    fn frame_width(&self, legend: &Legend) -> Option<usize> {
        let (top, bottom) = (self.all().next()?, self.all().last()?);
        let is_wall = |symbol| legend.is_wall(symbol);
        let has_corners = |row: &str| row.starts_with(is_wall) && row.ends_with(is_wall);
        (has_corners(top) && has_corners(bottom) && width(top) == width(bottom)).then(|| width(top))
    }
}

fn leading_blanks(line: &str) -> usize {
    line.chars().take_while(|symbol| symbol.is_whitespace()).count()
}

fn width(row: &str) -> usize {
    row.chars().count()
}
