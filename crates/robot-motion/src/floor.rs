//! The grid of arrows, and a robot's step on it.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use grid_core::draw::{Glyph, Scene, Shade};
use grid_core::input::{Format, Record};
use grid_core::{Direction, Grid, GridError, Pos, Route};
use grid_messages::tr;

use crate::JudgeFormat;

/// Why a floor cannot be built or entered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is no grid of arrows.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The grid is past the limit of 67,108,864 cells.
    #[error("{}", tr!("too-large", limit = JudgeFormat::MAX_CELLS))]
    TooLarge,
    /// The floor has no such column.
    #[error("{}", tr!("no-such-entry", entry, cols))]
    NoSuchEntry {
        /// The column that was asked for.
        entry: usize,
        /// The floor's width.
        cols: usize,
    },
}

/// A grid of arrows. It borrows its cells when it is made from a [`Record`].
#[derive(Clone, PartialEq, Eq)]
pub struct Floor<'a> {
    rows: usize,
    cols: usize,
    /// `N`, `E`, `S` or `W` for each cell, row by row.
    letters: Cow<'a, [u8]>,
}

impl Floor<'_> {
    /// The floor with these arrows.
    ///
    /// # Errors
    /// If the grid is too large.
    pub fn from_grid(grid: &Grid<Direction>) -> Result<Self, Error> {
        if grid.cells().len() > JudgeFormat::MAX_CELLS {
            return Err(Error::TooLarge);
        }
        Ok(Self::with_arrows(grid))
    }

    /// The floor of a grid that is within the size limit.
    pub(crate) fn with_arrows(grid: &Grid<Direction>) -> Self {
        let letters = grid.cells().iter().map(|arrow| arrow.letter() as u8).collect();
        Self { rows: grid.rows(), cols: grid.cols(), letters }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The same floor, borrowing nothing.
    pub fn into_owned(self) -> Floor<'static> {
        Floor { letters: self.letters.into_owned().into(), ..self }
    }

    /// The first cell of a robot that enters at column `entry`.
    #[inline]
    pub(crate) fn entrance(&self, entry: usize) -> Result<Pos, Error> {
        if (1..=self.cols).contains(&entry) {
            Ok(Pos::new(0, entry - 1))
        } else {
            Err(Error::NoSuchEntry { entry, cols: self.cols })
        }
    }

    #[inline]
    pub(crate) fn letters(&self) -> &[u8] {
        &self.letters
    }

    #[inline]
    pub(crate) fn index(&self, pos: Pos) -> usize {
        pos.row * self.cols + pos.col
    }

    #[inline]
    pub(crate) fn arrow(&self, pos: Pos) -> Direction {
        (const { by_letter(Direction::ALL) })[slot(self.letters[self.index(pos)])]
    }

    /// The cell that the arrow at `pos` points to, unless that is off the floor.
    ///
    /// Long walks run straight, so a branch on the arrow is predicted, and the next cell can load
    /// before this one has arrived.
    #[inline]
    pub(crate) fn next(&self, pos: Pos) -> Option<Pos> {
        let Pos { row, col } = pos;
        match self.letters[self.index(pos)] {
            b'E' => (col + 1 < self.cols).then(|| Pos::new(row, col + 1)),
            b'W' => (col > 0).then(|| Pos::new(row, col - 1)),
            b'S' => (row + 1 < self.rows).then(|| Pos::new(row + 1, col)),
            _ => (row > 0).then(|| Pos::new(row - 1, col)),
        }
    }

    /// The cells that a robot stands on from `start`, without end if it loops.
    pub(crate) fn walk(&self, start: Pos) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(start), |&pos| self.next(pos))
    }

    /// The first `steps` moves from `start`.
    pub(crate) fn route(&self, start: Pos, steps: usize) -> Route {
        let mut moves = Vec::with_capacity(steps);
        moves.extend(self.walk(start).take(steps).map(|pos| self.arrow(pos)));
        Route::new(start, moves)
    }

    pub(crate) fn scene(&self, headline: String) -> Scene<'_> {
        let tile = |pos| (Glyph::Arrow(self.arrow(pos)), Shade::Plain);
        Scene::new(headline, (self.rows, self.cols), tile).with_rules(tr!("rules"))
    }
}

/// A letter's place in a table. Three bits tell the four apart.
#[inline]
pub(crate) const fn slot(letter: u8) -> usize {
    letter as usize % 8
}

/// A table with a value at each letter's [`slot`], which spares an unpredictable branch.
#[inline]
pub(crate) const fn by_letter<T: Copy>([north, east, south, west]: [T; 4]) -> [T; 8] {
    let mut table = [north; 8];
    table[slot(b'E')] = east;
    table[slot(b'S')] = south;
    table[slot(b'W')] = west;
    table
}

impl<'a> From<&Record<'a, JudgeFormat>> for Floor<'a> {
    #[inline]
    fn from(record: &Record<'a, JudgeFormat>) -> Self {
        Self { rows: record.rows(), cols: record.cols(), letters: record.cells().into() }
    }
}

/// Reads rows of `N`, `E`, `S` and `W`, with no header.
impl FromStr for Floor<'_> {
    type Err = Error;

    fn from_str(rows: &str) -> Result<Self, Error> {
        Self::from_grid(&Grid::parse(rows, Direction::from_letter)?)
    }
}

/// Writes the rows as a judge sends them.
impl fmt::Display for Floor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters.chunks(self.cols).try_for_each(|row| writeln!(f, "{}", row.escape_ascii()))
    }
}

impl fmt::Debug for Floor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
