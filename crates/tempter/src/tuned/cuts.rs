//! What a depth-first search works out at each fork: the cells that the rest of a route could use,
//! and the fewest and the most steps that it could take. No cut loses a route, so all hold for
//! counting too.
//!
//! - **Reachability and distance.** A flood from the door through the free cells finds those that
//!   can still be used, and its rounds count the fewest steps.
//! - **Dead ends.** A route enters and leaves each cell before the door, so a cell with fewer than
//!   two usable neighbours is of no use. Removing one can expose the next.
//! - **Colours.** Every step changes chessboard colour, so the scarcer colour limits the steps.
//!
//! ```text
//! H . X .      - is cut off from the door or a dead end:     H . X -
//! . . X .                                                    . . X -
//! . . . D      so 5 to 7 steps remain from the head H        . . . D
//! ```

use super::board::Board;
use super::mask::Mask;

/// What holds for every way from the head of a route to the door.
pub(super) struct Outlook<M> {
    /// The cells that it may enter.
    pub usable: M,
    pub least_steps: u32,
    pub most_steps: u32,
}

impl<M: Mask> Board<M> {
    /// Applies every cut to the ways from `head` through the `free` cells. `None` if there is no way.
    #[inline]
    pub fn outlook(&self, head: M, free: M) -> Option<Outlook<M>> {
        let (connected, least_steps) = self.flood(head, free)?;
        let usable = self.without_dead_ends(head, connected);
        Some(Outlook { usable, least_steps, most_steps: self.most_steps(head, usable) })
    }

    /// The free cells that connect to the door, and the fewest steps to it from `head`.
    #[inline]
    fn flood(&self, head: M, free: M) -> Option<(M, u32)> {
        let beside_head = self.beside(head);
        let (mut reached, mut least_steps) = (self.door, 1);
        loop {
            least_steps += u32::from(!reached.meets(beside_head));
            let wider = reached | (self.beside(reached) & free);
            if wider == reached {
                return reached.meets(beside_head).then_some((reached, least_steps));
            }
            reached = wider;
        }
    }

    #[inline]
    fn without_dead_ends(&self, head: M, mut free: M) -> M {
        loop {
            let kept = free & (self.beside_two(free | head) | self.door);
            if kept == free {
                return free;
            }
            free = kept;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Maze, oracle};

    proptest! {
        #![proptest_config(oracle::config(1000))]

        #[test]
        fn the_cuts_spare_every_route(rows in oracle::mazes()) {
            prop_assume!(rows.concat().len() <= 128);
            let (maze, times): (Maze, _) = (oracle::text(&rows).parse().unwrap(), oracle::times(&rows));
            let (board, head) = (Board::<u128>::new(&maze), u128::bit(maze.start as u32));
            let outlook = board.outlook(head, board.open & !head);
            prop_assert_eq!(outlook.as_ref().map(|outlook| outlook.least_steps as usize), times.first().copied());
            if let Some(Outlook { usable, most_steps, .. }) = outlook {
                let mut cells = rows.concat();
                for cell in (0..cells.len()).filter(|&cell| (usable | head) >> cell & 1 == 0) {
                    cells[cell] = b'X';
                }
                let cut_down = cells.chunks(maze.cols()).map(<[u8]>::to_vec).collect();
                prop_assert_eq!(oracle::counts(&cut_down), oracle::counts(&rows));
                prop_assert!(times.last() <= Some(&(most_steps as usize)));
            }
        }
    }
}
