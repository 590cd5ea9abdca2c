use std::fmt;

use grid_messages::tr;

use crate::Direction;

/// A cell's place, counted from 0 at the top left. It is displayed as people count, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pos {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

impl Pos {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The neighbouring cell, unless it lies north of the first row or west of the first column.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (down, right) = direction.offset();
        Some(Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!("position", row = self.row as u128 + 1, col = self.col as u128 + 1))
    }
}

/// A rectangle of at least one cell, stored row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    cols: usize,
    cells: Vec<T>,
}

/// Why some cells make no [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are no cells.
    #[error("{}", tr!("no-cells"))]
    Empty,
    /// This row, counted from 0, differs in length from the first.
    #[error("{}", tr!("row-differs", row = _0 + 1))]
    Ragged(usize),
    /// The character at this place stands for no cell.
    #[error("{}", tr!("no-cell-at", found = format!("{_0:?}"), pos = _1))]
    NotACell(char, Pos),
}

impl<T> Grid<T> {
    /// Cuts `cells` into rows of `cols`.
    ///
    /// # Errors
    /// If there are no cells, or they do not fill the last row.
    pub fn new(cols: usize, cells: Vec<T>) -> Result<Self, GridError> {
        if cols == 0 || cells.is_empty() {
            Err(GridError::Empty)
        } else if cells.len().is_multiple_of(cols) {
            Ok(Self { cols, cells })
        } else {
            Err(GridError::Ragged(cells.len() / cols))
        }
    }

    /// Reads one row a line, with no header, skipping blanks and blank lines.
    ///
    /// ```
    /// use grid_core::{Direction, Grid, Pos};
    ///
    /// let grid = Grid::parse("NE\nSW", Direction::from_letter)?;
    /// assert_eq!(grid.get(Pos::new(1, 0)), Some(&Direction::South));
    /// # Ok::<(), grid_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If the rows make no rectangle, or `cell` refuses a character.
    pub fn parse(text: &str, cell: impl Fn(char) -> Option<T>) -> Result<Self, GridError> {
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
        let (mut cols, mut cells) = (0, Vec::new());
        for (row, line) in lines.filter(|line| !line.trim().is_empty()).enumerate() {
            for (col, found) in line.chars().filter(|found| !found.is_whitespace()).enumerate() {
                cells.push(cell(found).ok_or(GridError::NotACell(found, Pos::new(row, col)))?);
            }
            if row == 0 {
                cols = cells.len();
            } else if cells.len() != (row + 1) * cols {
                return Err(GridError::Ragged(row));
            }
        }
        Self::new(cols, cells)
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The cell at `pos`, if that is inside the grid.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        (pos.row < self.rows() && pos.col < self.cols)
            .then(|| &self.cells[pos.row * self.cols + pos.col])
    }
}
