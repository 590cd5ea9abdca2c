use std::fmt::{self, Write};
use std::iter;

use crate::{Direction, Pos};

/// A first cell and the moves from it. It is displayed and serialized as letters: `SSEEE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    start: Pos,
    moves: Vec<Direction>,
}

impl Route {
    /// The route that makes `moves` from `start`.
    pub fn new(start: Pos, moves: Vec<Direction>) -> Self {
        Self { start, moves }
    }

    /// The first cell.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The first cell and the cell after each move, ending early at a move that has no [`Pos`].
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        let mut moves = self.moves.iter();
        iter::successors(Some(self.start), move |pos| pos.step(*moves.next()?))
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Whole words reach the formatter, because a route can have millions of moves.
        let mut word = String::new();
        self.moves.chunks(4096).try_for_each(|moves| {
            word.clear();
            moves.iter().try_for_each(|direction| word.write_char(direction.letter()))?;
            f.write_str(&word)
        })
    }
}

impl serde::Serialize for Route {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
