//! A maze in a word. Cell `row * cols + col` is one bit, so a shift moves every cell at once.

use std::hint::select_unpredictable;

use super::mask::Mask;
use crate::Maze;

/// For each width, the cells of the first column and the dark squares of a chessboard.
static PATTERNS: [(u128, u128); 129] = {
    let mut patterns = [(0, 0); 129];
    let mut cols = 1;
    while cols <= 128 {
        let mut cell = 0;
        while cell < 128 {
            patterns[cols].0 |= ((cell % cols == 0) as u128) << cell;
            patterns[cols].1 |= ((cell / cols + cell % cols) as u128 % 2) << cell;
            cell += 1;
        }
        cols += 1;
    }
    patterns
};

/// Whether `cell`, which is below 64, is a dark square of a board with `cols` columns.
#[cfg(feature = "cli")]
#[inline]
pub(super) fn is_dark(cols: usize, cell: u32) -> bool {
    PATTERNS[cols % 128].1 as u64 >> cell & 1 == 1
}

pub(super) struct Board<M> {
    /// The shift from one row to the next.
    pub row_shift: u32,
    /// Keeps a sideways shift from wrapping into the next row.
    past_first_col: M,
    dark: M,
    pub open: M,
    pub door: M,
}

impl<M: Mask> Board<M> {
    /// `maze` has at most [`Mask::BITS`] cells.
    #[inline]
    pub fn new(maze: &Maze) -> Self {
        // A single row is a single column on its side, and that needs no shift by a whole word.
        let cols = if maze.rows() == 1 { 1 } else { maze.cols() };
        let (first_col, dark) = PATTERNS[cols];
        let word = |index| u128::from(maze.wall_word(index));
        Self {
            row_shift: cols as u32,
            past_first_col: M::of(!first_col),
            dark: M::of(dark),
            open: M::up_to(maze.size() as u32 - 1) & !M::of(word(0) | word(1) << 64),
            door: M::bit(maze.door as u32),
        }
    }

    /// For a maze whose last column is all wall, so that no shift can wrap into an open cell.
    #[cfg(feature = "cli")]
    #[inline]
    pub fn walled(cols: usize, open: M, door: M) -> Self {
        let dark = M::of(PATTERNS[cols % 128].1);
        Self { row_shift: cols as u32, past_first_col: !M::EMPTY, dark, open, door }
    }

    /// `cells` moved north, east, south and west.
    #[inline]
    pub fn shifted(&self, cells: M) -> [M; 4] {
        let (row_shift, inner) = (self.row_shift, self.past_first_col);
        [cells >> row_shift, (cells << 1) & inner, cells << row_shift, (cells & inner) >> 1]
    }

    /// The places beside at least one of `cells`.
    #[inline]
    pub fn beside(&self, cells: M) -> M {
        let [n, e, s, w] = self.shifted(cells);
        n | e | s | w
    }

    /// The places beside at least two of `cells`.
    #[inline]
    pub fn beside_two(&self, cells: M) -> M {
        let [n, e, s, w] = self.shifted(cells);
        (n & s) | (e & w) | ((n | s) & (e | w))
    }

    /// The places beside at least three of `cells`.
    #[inline]
    pub fn beside_three(&self, cells: M) -> M {
        let [n, e, s, w] = self.shifted(cells);
        (n & s & (e | w)) | (e & w & (n | s))
    }

    /// Whether a route from `start` could take `time`, going by parity and the count of each colour.
    #[inline]
    pub fn colours_allow(&self, start: M, time: u64) -> bool {
        let is_odd = start.meets(self.dark) != self.door.meets(self.dark);
        // Parity is a toss of a coin, so it gets no branch of its own.
        let most = self.most_steps(start, self.open & !start);
        time < select_unpredictable(is_odd == (time % 2 == 1), most + 1, 0).into()
    }

    /// The most steps from `head` through `free` that the colours allow: odd steps land on the
    /// colour opposite the head's, and even steps on its own.
    #[inline]
    pub fn most_steps(&self, head: M, free: M) -> u32 {
        let own = select_unpredictable(head.meets(self.dark), self.dark, !self.dark);
        (2 * (free & !own).count()).min(2 * (free & own).count() + 1)
    }
}
