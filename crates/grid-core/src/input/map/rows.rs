//! Cuts rows into symbols, and checks that those make a rectangle.

use std::iter;

use super::{MapFault, MapText};
use crate::input::{Cause, ReadError};
use crate::{Grid, Pos};

/// What the blanks in a map's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blanks {
    /// No cells: they may stand around a row, or between all its cells.
    Gaps,
    /// Cells like any other.
    Cells {
        /// The width, to which a shorter row is filled with spaces.
        cols: usize,
    },
    /// Each cell is two characters wide, and is a space only if both are blank.
    Pairs {
        /// The number of cells, to which a shorter row is filled with spaces.
        cols: usize,
    },
}

/// A cell's place in the text, and its symbol or the reason why it has none.
pub(super) type Field<'a> = (&'a str, Result<char, MapFault>);

impl MapText {
    /// The grid that `cell` makes of each symbol in `rows`, which are slices of the lines.
    ///
    /// # Errors
    /// If the rows make no rectangle within the limit, or `cell` refuses a symbol.
    pub fn grid<'a, T>(
        &'a self,
        rows: impl Iterator<Item = &'a str>,
        blanks: Blanks,
        cell: impl FnMut(char, Pos) -> Result<T, Cause>,
    ) -> Result<Grid<T>, ReadError> {
        if blanks != Blanks::Gaps {
            self.check_no_trimmed_row()?;
        }
        match blanks {
            Blanks::Gaps => {
                let rows = rows.map(str::trim).filter(|row| !row.is_empty());
                self.rectangle(rows.map(|row| (row, between_gaps(row))), cell)
            }
            Blanks::Cells { cols } => {
                self.rectangle(rows.map(|row| (row, filled(row, characters(row), cols))), cell)
            }
            Blanks::Pairs { cols } => {
                self.rectangle(rows.map(|row| (row, filled(row, pairs(row), cols))), cell)
            }
        }
    }

    /// The grid that `cell` makes of `rows`, each of which comes with its fields.
    pub(super) fn rectangle<'a, T>(
        &self,
        rows: impl Iterator<Item = (&'a str, impl Iterator<Item = Field<'a>>)>,
        mut cell: impl FnMut(char, Pos) -> Result<T, Cause>,
    ) -> Result<Grid<T>, ReadError> {
        let (mut cells, mut cols) = (Vec::new(), 0);
        for (row, (line, fields)) in rows.enumerate() {
            let mut after_last_col = &line[line.len()..];
            for (col, (place, symbol)) in fields.enumerate() {
                let symbol = match symbol {
                    _ if cells.len() == self.most_cells => {
                        Err(MapFault::TooLarge { limit: self.most_cells })
                    }
                    Ok(found @ char::REPLACEMENT_CHARACTER) => Err(MapFault::NotText { found }),
                    other => other,
                };
                let symbol = symbol.map_err(|fault| self.fail(place, fault))?;
                let made = cell(symbol, Pos::new(row, col));
                cells.push(made.map_err(|cause| self.fail(place, cause))?);
                if col == cols {
                    after_last_col = place;
                }
            }
            let found = cells.len() - row * cols;
            if row == 0 {
                cols = found;
            } else if found != cols {
                let fault = MapFault::Ragged { row: row + 1, found, cols };
                return Err(self.fail(after_last_col, fault));
            }
        }
        let grid = Grid::new(cols, cells).map_err(|_| self.fail(self.top(), MapFault::Empty))?;
        self.check_size(grid.rows(), grid.cols())?;
        Ok(grid)
    }
}

fn characters(row: &str) -> impl Iterator<Item = Field<'_>> {
    row.char_indices().map(|(at, symbol)| (&row[at..], Ok(symbol)))
}

/// The symbols of a trimmed row. A blank is a fault if some of the row's symbols touch.
fn between_gaps(row: &str) -> impl Iterator<Item = Field<'_>> {
    let some_touch = row.split_whitespace().any(|word| word.chars().nth(1).is_some());
    characters(row).filter_map(move |field| match field {
        (place, Ok(symbol)) if symbol.is_whitespace() => {
            some_touch.then_some((place, Err(MapFault::StrayBlank)))
        }
        _ => Some(field),
    })
}

/// The symbol in each pair of characters.
fn pairs(row: &str) -> impl Iterator<Item = Field<'_>> {
    let mut characters = row.char_indices();
    iter::from_fn(move || {
        let (at, symbol) = match (characters.next()?, characters.next()) {
            ((_, left), Some(right)) if left.is_whitespace() => right,
            (left, _) => left,
        };
        Some((&row[at..], Ok(symbol)))
    })
}

/// The `fields` of `row`, and then spaces until there are `cols`.
fn filled<'a>(
    row: &'a str,
    mut fields: impl Iterator<Item = Field<'a>>,
    cols: usize,
) -> impl Iterator<Item = Field<'a>> {
    let space = move || (&row[row.len()..], Ok(' '));
    (0..).map_while(move |col| fields.next().or_else(|| (col < cols).then(space)))
}
