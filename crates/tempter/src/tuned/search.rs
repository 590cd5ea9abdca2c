//! The tuned depth-first search, with the visited cells as the bits of a word.
//!
//! It looks for any of a set of *wanted* times at once, so one time, `--all-times` and `--longest`
//! are the same search. At each fork the `cuts` give the fewest and the most steps that could still
//! lead to the door, and the search turns back unless a wanted time lies between. Each route that it
//! finds is replayed, and strikes out its time.

use grid_core::{Direction, Route};
use grid_routes::Findings;

use super::board::Board;
use super::cuts::Outlook;
use super::fits;
use super::mask::Mask;
use crate::Maze;

/// The search gives up after this many forks, which take about as long as the engine's set-up.
const MOST_FORKS: u32 = 3000;

/// The times that a search is to settle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sought {
    /// One of the maze's conceivable times.
    Time(usize),
    EveryTime,
    /// The last working time is then the longest found, and only longer ones are undecided.
    Longest,
}

/// Settles what it can of the times `sought`. `None` if the maze does not fit a word.
#[inline]
pub(crate) fn search(maze: &Maze, sought: Sought) -> Option<Findings> {
    if fits::<u64>(maze) {
        Some(Search::<u64>::new(maze, sought).run())
    } else if fits::<u128>(maze) {
        Some(Search::<u128>::new(maze, sought).run())
    } else {
        None
    }
}

/// The cell at each time.
type Trail = [u8; u128::BITS as usize];

struct Search<'a, M> {
    maze: &'a Maze,
    board: Board<M>,
    sought: Sought,
    /// Bit `t` is set while a route of `t` steps is sought.
    wanted: M,
    /// Bit `t` is set once a route of `t` steps has passed its replay.
    working: M,
    forks_left: u32,
    trail: Trail,
    /// The moves of the longest route found.
    longest: Vec<Direction>,
}

impl<'a, M: Mask> Search<'a, M> {
    #[inline]
    fn new(maze: &'a Maze, sought: Sought) -> Self {
        let wanted = if let Sought::Time(time) = sought {
            M::bit(time as u32)
        } else {
            // Every step changes chessboard colour, so all routes have one parity.
            const EVEN_TIMES: u128 = u128::MAX / 3;
            M::of(EVEN_TIMES) << (maze.manhattan_distance() % 2) as u32
        };
        Self {
            maze,
            board: Board::new(maze),
            sought,
            wanted,
            working: M::EMPTY,
            forks_left: MOST_FORKS,
            trail: [0; _],
            longest: Vec::new(),
        }
    }

    #[inline]
    fn run(mut self) -> Findings {
        let start = M::bit(self.maze.start as u32);
        self.visit(start, self.board.open & !start, 0);
        let undecided = if self.forks_left == 0 { self.wanted } else { M::EMPTY };
        let has_route = self.working != M::EMPTY;
        Findings {
            working: times_in(self.working),
            undecided: times_in(undecided),
            longest_route: has_route.then(|| Route::new(self.maze.start(), self.longest)),
        }
    }

    /// The dog stands on `head` at `time`, and may still enter the cells in `free`.
    fn visit(&mut self, mut head: M, mut free: M, mut time: u32) {
        if self.forks_left == 0 {
            return;
        }
        self.forks_left -= 1;
        let door = self.board.door;
        // Where there is one way on, taking it costs less than studying the maze.
        let ways = loop {
            self.trail[time as usize] = head.lowest() as u8;
            let beside = self.board.beside(head);
            if beside.meets(door) && self.wanted.meets(M::bit(time + 1)) {
                self.arrive(time + 1);
            }
            let ways = beside & free & !door;
            if ways == M::EMPTY || self.wanted == M::EMPTY {
                return;
            }
            let is_fork = ways.meets(ways - M::bit(0));
            if is_fork {
                break ways;
            }
            (head, free, time) = (ways, free ^ ways, time + 1);
        };
        let Some(Outlook { usable, least_steps, most_steps }) = self.board.outlook(head, free)
        else {
            return;
        };
        let possible = M::up_to(time + most_steps) & !M::up_to(time + least_steps - 1);

        // Cells that are about to become dead ends go first, which finds long routes early.
        let mut untried = ways & usable;
        let (two, three) = (self.board.beside_two(usable), self.board.beside_three(usable));
        while untried != M::EMPTY && self.wanted.meets(possible) {
            let or_else = |first: M, second| if first == M::EMPTY { second } else { first };
            let cell = M::bit(or_else(untried & !two, or_else(untried & !three, untried)).lowest());
            untried = untried ^ cell;
            self.visit(cell, usable ^ cell, time + 1);
        }
    }

    /// The dog steps onto the door at the wanted `time`.
    fn arrive(&mut self, time: u32) {
        self.trail[time as usize] = self.maze.door as u8;
        let moves = moves_along(&self.trail[..=time as usize], self.maze.cols());
        if !self.maze.passes(moves.clone(), time.into()) {
            self.forks_left = 0;
            return;
        }
        if time as usize > self.longest.len() {
            self.longest.clear();
            self.longest.extend(moves);
        }
        let settled = if self.sought == Sought::Longest { M::up_to(time) } else { M::bit(time) };
        self.wanted = self.wanted & !settled;
        self.working = self.working | M::bit(time);
    }
}

/// The moves from each of `cells` to the next.
fn moves_along(cells: &[u8], cols: usize) -> impl Iterator<Item = Direction> + Clone {
    use Direction::{East, North, South, West};
    const BY_AXIS: [[Direction; 2]; 2] = [[West, East], [North, South]];
    cells.windows(2).map(move |step| {
        let is_upright = usize::from(step[0].abs_diff(step[1])) == cols;
        BY_AXIS[usize::from(is_upright)][usize::from(step[1] > step[0])]
    })
}

/// The numbers of the bits that are set, ascending.
#[inline]
fn times_in<M: Mask>(mut set: M) -> Vec<usize> {
    let mut times = Vec::with_capacity(set.count() as usize);
    while set != M::EMPTY {
        times.push(set.lowest() as usize);
        set = set & (set - M::bit(0));
    }
    times
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::oracle;

    proptest! {
        #![proptest_config(oracle::config(500))]

        #[test]
        fn the_search_alone_settles_small_mazes_as_by_brute_force(rows in oracle::mazes()) {
            let (maze, times): (Maze, _) = (oracle::text(&rows).parse().unwrap(), oracle::times(&rows));
            prop_assume!(maze.size() <= 128);
            let [every, longest] = [Sought::EveryTime, Sought::Longest].map(|sought| search(&maze, sought).unwrap());
            prop_assert!(maze.size() > 25 || every.undecided.is_empty());
            prop_assert!(every.working.iter().all(|time| times.contains(time)));
            prop_assert!(times.iter().all(|time| every.working.contains(time) || every.undecided.contains(time)));
            prop_assert!(longest.working.last() <= times.last());
            prop_assert!(times.last() <= longest.working.last().max(longest.undecided.last()));
        }
    }
}
