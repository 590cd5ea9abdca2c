//! Mazes whose floor is the space. Editors trim spaces and add them unseen, so the edges of such
//! a maze take care to find.

use grid_core::input::{Blanks, Format, MapFault, MapText, Note, ReadError};
use grid_core::{Grid, Pos};
use grid_messages::phrase;

use super::choice;
use super::legend::Legend;
use crate::{Cell, JudgeFormat};

/// Whether spaces are cells, and not gaps between cells.
pub(super) fn are_cells(text: &MapText, legend: &Legend) -> bool {
    let symbols = || text.lines().flat_map(str::chars);
    let has_dots = legend.own('.') != Some(Cell::Wall) && symbols().any(|found| found == '.');
    // Such as `0 1 0`, with `0` named as floor.
    let is_spaced_out = || {
        symbols().any(|found| legend.own(found) == Some(Cell::Floor))
            && text.lines().flat_map(str::split_whitespace).all(|word| width(word) == 1)
    };
    legend.own(' ').is_some() || !(has_dots || is_spaced_out())
}

pub(super) fn grid(
    text: &MapText,
    legend: &Legend,
    notes: &mut Vec<Note>,
    cell: impl FnMut(char, Pos) -> Result<Cell, MapFault>,
) -> Result<Grid<Cell>, ReadError> {
    let visible = text.lines().map(str::trim_end).filter(|row| !row.is_empty());
    if legend.own(' ').is_some() {
        let cols = text.lines().map(width).max().unwrap_or(0);
        return text.grid(text.lines(), Blanks::Cells { cols }, cell);
    }
    // A line of spaces is a row of floor between two other rows, and nothing above or below them.
    let is_blank = |row: &&str| row.trim().is_empty();
    let [above, below] = [
        text.lines().take_while(is_blank).count(),
        text.lines().rev().take_while(is_blank).count(),
    ];
    let inner = text.lines().take(text.lines().count() - below).skip(above);
    match spaced_out(&visible) {
        Some((indent, cols)) if cols > 2 => {
            notes.push(choice(text, phrase!("read-gaps"), phrase!("read-gaps-otherwise")));
            return every_second_column(text, inner, (indent, cols), cell);
        }
        Some((_, 2)) => notes.push(choice(text, phrase!("read-spaces"), "")),
        _ => {}
    }
    if let Some((indent, cols)) = frame(&visible, legend) {
        let rows = inner.clone().map(|row| row.trim_end().get(indent..).unwrap_or(&row[..0]));
        // A row that lacks its last wall looks the same as one whose opening was trimmed.
        let short = inner.filter(|row| width(row) < indent + cols);
        if let Some(first) = short.clone().next() {
            notes.push(Note::FilledRows { line: text.line_of(first), count: short.count() });
        }
        return text.grid(rows, Blanks::Cells { cols }, cell);
    }

    // With no frame to go by, every space counts and none may be missing.
    let cols = text.lines().next().map_or(0, width);
    let grid = text.grid(text.lines(), Blanks::Cells { cols }, cell)?;
    match text.lines().enumerate().find(|(_, line)| width(line) < cols) {
        Some((row, line)) => {
            let fault = MapFault::Ragged { row: row + 1, found: width(line), cols };
            Err(text.fail(&line[line.len()..], fault))
        }
        None => Ok(grid),
    }
}

/// The indent and the number of cells across, if every second column is blank.
fn spaced_out<'a>(rows: &(impl Iterator<Item = &'a str> + Clone)) -> Option<(usize, usize)> {
    let indent = rows.clone().map(|row| width(row) - width(row.trim_start())).min()?;
    let mut gaps = rows.clone().flat_map(|row| row.chars().skip(indent + 1).step_by(2));
    let cols = (rows.clone().map(width).max()? - indent).div_ceil(2);
    gaps.all(char::is_whitespace).then_some((indent, cols))
}

fn every_second_column<'a>(
    text: &MapText,
    rows: impl Iterator<Item = &'a str>,
    (indent, cols): (usize, usize),
    mut cell: impl FnMut(char, Pos) -> Result<Cell, MapFault>,
) -> Result<Grid<Cell>, ReadError> {
    let (mut cells, limit) = (Vec::new(), JudgeFormat::MAX_CELLS);
    for (row, line) in rows.enumerate() {
        let symbols =
            line.char_indices().skip(indent).step_by(2).chain(std::iter::repeat((line.len(), ' ')));
        for (col, (at, symbol)) in symbols.take(cols).enumerate() {
            let made = if cells.len() < limit {
                cell(symbol, Pos::new(row, col))
            } else {
                Err(MapFault::TooLarge { limit })
            };
            cells.push(made.map_err(|fault| text.fail(&line[at..], fault))?);
        }
    }
    Grid::new(cols, cells).map_err(|_| text.fail("", MapFault::Empty))
}

/// The indent and the width of a maze that has a wall in each of its four corners.
fn frame<'a>(
    rows: &(impl DoubleEndedIterator<Item = &'a str> + Clone),
    legend: &Legend,
) -> Option<(usize, usize)> {
    let indent = rows.clone().map(|row| row.len() - row.trim_start_matches([' ', '\t']).len());
    let indent = indent.min()?;
    let [top, bottom] = [rows.clone().next()?, rows.clone().next_back()?].map(|row| &row[indent..]);
    let is_wall = |symbol| legend.plain(symbol) == Ok(Cell::Wall);
    let has_corners = |row: &str| row.starts_with(is_wall) && row.ends_with(is_wall);
    (has_corners(top) && has_corners(bottom) && width(top) == width(bottom))
        .then(|| (indent, width(top)))
}

fn width(row: &str) -> usize {
    row.chars().count()
}
