//! The depth-first search for mazes that fit a word.
//!
//! It looks for any of a set of *wanted* times at once, so one time and `--all-times` are the
//! same search. At each fork it works out the least and the most steps that could still lead to
//! the door, and turns back unless a wanted time lies between:
//!
//! - **Reachability and distance.** A flood from the door through the free cells finds those that
//!   can still be used, and its rounds count the fewest steps.
//! - **Dead ends.** A route enters and leaves each cell before the door, so a cell with fewer than
//!   two usable neighbours is of no use. Removing one can expose the next.
//! - **Colours.** Every step changes chessboard colour, so the scarcer colour limits the steps.
//!   For the same reason all routes have one parity, and callers want no time of the other.
//!
//! ```text
//! H . X .      - is cut off from the door or a dead end:     H . X -
//! . . X .                                                    . . X -
//! . . . D      so 5 to 7 steps remain from the head H        . . . D
//! ```

mod board;
#[cfg(feature = "cli")]
mod clean;
mod detours;
mod mask;

use grid_core::{Direction, Route};

use crate::{Maze, Outcome};
use board::Board;
#[cfg(feature = "cli")]
pub use clean::answer_clean;
use detours::Links;
pub(crate) use mask::Mask;

/// The most cells that the search takes.
pub(crate) const MOST_CELLS: usize = u128::BITS as usize;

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
    if maze.size() > u64::BITS as usize || maze.rows() == 1 || maze.has_thin_walls() {
        return Glance::Unsure;
    }
    let (board, start) = (Board::new(maze), u64::bit(maze.start as u32));
    if !board.colours_allow(start, time) {
        return Glance::No;
    }
    detours::try_route(&board, start, time as usize)
}

/// Looks for one `time` of the right parity in a maze of up to 64 cells, within `nodes` steps of
/// search. The route is not yet replayed.
#[inline]
pub(crate) fn solve(maze: &Maze, time: u32, nodes: u32) -> Outcome {
    let mut outcome = Outcome::No;
    let open = search(maze, u64::bit(time), nodes, |route| outcome = Outcome::Yes(route));
    if open == 0 { outcome } else { Outcome::Unknown }
}

/// Hands `report` a route for each time in `wanted` that it finds, within `nodes` steps of search.
/// Returns the times that are left open; the others are either reported or impossible.
#[inline]
pub(crate) fn search<M: Mask>(maze: &Maze, wanted: M, nodes: u32, report: impl FnMut(Route)) -> M {
    let board = Board::new(maze);
    let start = M::bit(maze.start as u32);
    let free = board.open & !start;
    let mut search = Search { maze, board, wanted, nodes, trail: [0; MOST_CELLS], report };
    search.visit(start, free, 0);
    if search.nodes == 0 { search.wanted } else { M::EMPTY }
}

struct Search<'a, M, F> {
    maze: &'a Maze,
    board: Board<M>,
    /// Bit `t` is set while a route of `t` steps is sought.
    wanted: M,
    nodes: u32,
    /// The cell at each time so far.
    trail: [u8; MOST_CELLS],
    report: F,
}

impl<M: Mask, F: FnMut(Route)> Search<'_, M, F> {
    /// The dog stands on `head` at `time`, and may still enter the cells in `free`.
    fn visit(&mut self, mut head: M, mut free: M, mut time: u32) {
        if self.nodes == 0 {
            return;
        }
        self.nodes -= 1;
        let door = self.board.door;
        // Where there is one way on, taking it costs less than studying the maze.
        let beside = loop {
            self.trail[time as usize] = head.lowest() as u8;
            let beside = self.board.beside(head);
            if beside.meets(door) && self.wanted.meets(M::bit(time + 1)) {
                self.arrive(time + 1);
            }
            let ways = beside & free & !door;
            if ways == M::EMPTY || self.wanted == M::EMPTY {
                return;
            } else if ways.meets(ways - M::bit(0)) {
                break beside;
            }
            (head, free, time) = (ways, free ^ ways, time + 1);
        };
        let Some((free, least)) = self.flood(beside, free) else { return };
        let free = self.without_dead_ends(head, free);
        let possible =
            M::up_to(time + self.board.most_steps(head, free)) & !M::up_to(time + least - 1);

        // Cells that are about to become dead ends go first, which finds long routes early.
        let mut next = beside & free & !door;
        let (two, three) = (self.board.beside_two(free), self.board.beside_three(free));
        while next != M::EMPTY && self.wanted.meets(possible) {
            let or_else = |first: M, second| if first == M::EMPTY { second } else { first };
            let cell = M::bit(or_else(next & !two, or_else(next & !three, next)).lowest());
            next = next ^ cell;
            self.visit(cell, free ^ cell, time + 1);
        }
    }

    /// The free cells that connect to the door, and the fewest steps to it from a head that has
    /// the neighbours `beside`; `None` if the head is cut off.
    #[inline]
    fn flood(&self, beside: M, free: M) -> Option<(M, u32)> {
        let (mut reached, mut least) = (self.board.door, 1);
        loop {
            least += u32::from(!reached.meets(beside));
            let wider = reached | (self.board.beside(reached) & free);
            if wider == reached {
                return reached.meets(beside).then_some((reached, least));
            }
            reached = wider;
        }
    }

    #[inline]
    fn without_dead_ends(&self, head: M, mut free: M) -> M {
        loop {
            let kept = free & (self.board.beside_two(free | head) | self.board.door);
            if kept == free {
                return free;
            }
            free = kept;
        }
    }

    fn arrive(&mut self, time: u32) {
        self.wanted = self.wanted ^ M::bit(time);
        self.trail[time as usize] = self.maze.door as u8;
        let cols = self.maze.cols();
        let direction = |pair: &[u8]| {
            let sideways = usize::from(pair[0].abs_diff(pair[1])) != cols;
            let (back, forth) = if sideways {
                (Direction::West, Direction::East)
            } else {
                (Direction::North, Direction::South)
            };
            if pair[1] < pair[0] { back } else { forth }
        };
        let moves = self.trail[..=time as usize].windows(2).map(direction).collect();
        (self.report)(Route::new(self.maze.start(), moves));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::oracle;

    proptest! {
        #![proptest_config(oracle::config(1000))]

        #[test]
        fn each_cut_spares_every_route(rows in oracle::mazes()) {
            prop_assume!(rows.concat().len() <= MOST_CELLS);
            let (maze, times): (Maze, _) = (oracle::text(&rows).parse().unwrap(), oracle::times(&rows));
            let (board, head) = (Board::<u128>::new(&maze), u128::bit(maze.start as u32));
            let (beside, free) = (board.beside(head), board.open & !head);
            let search = Search { maze: &maze, board, wanted: 0, nodes: 0, trail: [0; MOST_CELLS], report: drop };
            let times_within = |kept: u128| {
                let mut cells = rows.concat();
                (0..cells.len()).filter(|&cell| (free & !kept) >> cell & 1 == 1).for_each(|cell| cells[cell] = b'X');
                oracle::times(&cells.chunks(maze.cols()).map(<[u8]>::to_vec).collect())
            };

            let flood = search.flood(beside, free);
            prop_assert_eq!(flood.map(|(_, least)| least as usize), times.first().copied());
            prop_assert_eq!(&times_within(flood.map_or(0, |(reached, _)| reached)), &times);
            prop_assert_eq!(&times_within(search.without_dead_ends(head, free)), &times);
            prop_assert!(times.last() <= Some(&(search.board.most_steps(head, free) as usize)));
        }
    }
}
