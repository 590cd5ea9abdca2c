//! The replay, on which every YES rests: walk the route by the statement's rules, and see that it
//! ends at the door. It shares no code with the searches, so a bug in one of them cannot become a YES.

use grid_core::{Direction, Pos, Route};

use crate::Maze;

impl Maze {
    /// Replays `route` by the rules alone, sharing nothing with the searches: it must lead from
    /// the start to the door through open cells, and enter none twice.
    pub fn allows(&self, route: &Route) -> bool {
        let mut steps = route.cells().zip(route.moves());
        route.start() == self.start()
            && self.replay(route.moves().iter().copied()).is_some()
            && !(self.has_thin_walls()
                && steps.any(|(pos, &side)| self.is_shut(self.index(pos), side)))
    }

    /// Whether `moves` replay as a route of `time` steps. A route that fails would be a bug, and
    /// must become neither a YES nor a NO.
    #[inline]
    pub(crate) fn passes(&self, moves: impl Iterator<Item = Direction>, time: u64) -> bool {
        let is_right = self.replay(moves) == Some(time);
        debug_assert!(is_right, "a wrong route of {time} steps was found through {self:?}");
        is_right
    }

    /// The number of `moves`, if the rules allow them as a route from the start. It does not look at
    /// thin walls: [`Self::allows`] does, and the tuned methods take no maze that has them.
    #[inline]
    fn replay(&self, moves: impl Iterator<Item = Direction>) -> Option<u64> {
        if self.size() <= 64 {
            let mut closed = self.wall_word(0);
            self.follow(moves, |index| close(&mut closed, index))
        } else {
            let mut closed = self.walls();
            self.follow(moves, |index| close(&mut closed[index / 64], index))
        }
    }

    /// The walk of [`Self::replay`]. `enter` closes a cell and tells whether it was open.
    #[inline]
    fn follow(
        &self,
        moves: impl Iterator<Item = Direction>,
        mut enter: impl FnMut(usize) -> bool,
    ) -> Option<u64> {
        let (mut pos, mut steps) = (self.start(), 0);
        enter(self.start);
        for direction in moves {
            // Off the top or the left, a wrapped number is too large as well.
            let (down, right) = direction.offset();
            pos = Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right));
            if pos.row >= self.rows() || pos.col >= self.cols() || !enter(self.index(pos)) {
                return None;
            }
            steps += 1;
        }
        (self.index(pos) == self.door).then_some(steps)
    }
}

/// Sets the bit of the cell `index` in its `word`, and returns whether it was clear.
#[inline]
fn close(word: &mut u64, index: usize) -> bool {
    let bit = 1 << (index % 64);
    let was_open = *word & bit == 0;
    *word |= bit;
    was_open
}

/// The replay for a maze in one word, with `stride` bits to a row and a wall at the end of each.
/// It takes `steps` from `start`, each to one of the cells that `route` offers, and returns the cell
/// where it ends. That is no cell at all, 0, once a step has broken the rules.
#[cfg(feature = "cli")]
#[inline]
pub fn in_word(open: u64, stride: u8, start: u64, steps: u8, route: impl Fn(u64) -> u64) -> u64 {
    let (mut cell, mut free) = (start, open & !start);
    for _ in 0..steps {
        let beside = cell << 1 | cell >> 1 | cell << stride | cell >> stride;
        let ways = route(cell) & beside & free;
        cell = ways & ways.wrapping_neg();
        free ^= cell;
    }
    cell
}
