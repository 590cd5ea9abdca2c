//! The tuned methods, for a maze that fits a word: up to 128 cells, one bit each.
//!
//! | Method | Answers | Gives up |
//! | --- | --- | --- |
//! | [`glance`] | one time, by colours and `detours` | when the detours run out |
//! | [`search()`] | one time, every time or the longest route, depth first | after a few thousand forks |
//! | [`count()`] | how many routes there are, by dynamic programming over a `profile` | past 64 cells, or 7 across |
//!
//! `search` and `count` share their `cuts`. What they leave open goes to the engine for large mazes.

#[cfg(feature = "cli")]
mod batch;
mod board;
mod count;
mod cuts;
mod detours;
mod mask;
mod profile;
mod search;

use crate::Maze;
#[cfg(feature = "cli")]
pub(crate) use batch::answer_small;
use board::Board;
pub(crate) use count::count;
use detours::Links;
use mask::Mask;
pub(crate) use search::{Sought, search};

/// What shows without a search.
pub(crate) enum Glance {
    /// A route, not yet replayed.
    Yes(Links),
    No,
    Unsure,
}

/// Settles most questions about a maze of up to 64 cells, with no search and no allocation.
#[expect(clippy::inline_always, reason = "most cases end in less time than a call takes")]
#[inline(always)]
pub(crate) fn glance(maze: &Maze, time: u64) -> Glance {
    // The board holds a single row on its side, where links would name the wrong directions.
    if !fits::<u64>(maze) || maze.rows() == 1 {
        return Glance::Unsure;
    }
    let (board, start) = (Board::new(maze), u64::bit(maze.start as u32));
    if !board.colours_allow(start, time) {
        return Glance::No;
    }
    detours::try_route(&board, start, time as usize)
}

/// Whether a [`Board`] of this word can hold `maze`.
#[inline]
fn fits<M: Mask>(maze: &Maze) -> bool {
    maze.size() <= M::BITS as usize && !maze.has_thin_walls()
}
