//! **Start here.** The depth-first search that a contestant would write, with its cuts as switches.
//!
//! The dog tries north, east, south and west in turn, and turns back when a branch fails. The cells
//! that it stands on or has left behind are the bits of one number, `visited`. That number is
//! passed by value, so turning back needs no undoing: the caller still has its own.
//!
//! ```text
//! S → 1   X        1 1 0
//!     ↓                        cell = row * cols + col
//! .   2   D        0 1 0       visited = 1 << 0 | 1 << 1 | 1 << 4
//! ```
//!
//! A *cut* sees that a branch must fail, and saves walking it. It never changes the answer:
//!
//! ```
//! use tempter::plain::{Cuts, Event, search};
//!
//! let maze = "S... \n .... \n ...D".parse()?;
//! for (cuts, expected) in [(Cuts::NONE, 158), (Cuts::ALL, 1)] {
//!     let mut visits = 0;
//!     let outcome = search(&maze, 8, cuts, |step| {
//!         visits += u32::from(step.event == Event::Visit);
//!         true
//!     })?;
//!     assert_eq!((outcome.as_str(), visits), ("NO", expected));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `--trace` and the page run this code. [`Maze::solve`] is the same idea, tuned.

use grid_core::{Direction, Pos, Route};

pub use crate::trace::steps::{Cut, Cuts, Event, Step, TooLargeForMask, Turn, UnknownCut};
use crate::{Cell, Maze, Outcome};

/// Looks for a route of `time` steps, and tells `observer` of each step. If that returns false,
/// the search stops, and the outcome is unknown.
///
/// # Errors
/// If the maze has more cells than the mask has bits.
pub fn search(
    maze: &Maze,
    time: u64,
    cuts: Cuts,
    observer: impl FnMut(Step) -> bool,
) -> Result<Outcome, TooLargeForMask> {
    TooLargeForMask::check(maze.size())?;
    let open = |pos: &Pos| maze.cell(*pos).is_some_and(|cell| cell != Cell::Wall);
    let places: Vec<_> = (0..maze.size()).map(|cell| maze.pos(cell)).collect();
    let beside = |pos: &Pos| {
        let step =
            |way| pos.step(way).filter(|next| open(next) && !maze.is_shut(maze.index(*pos), way));
        Direction::ALL.map(|way| step(way).map(|next| maze.index(next)))
    };
    let mut search = Search {
        neighbours: places.iter().map(beside).collect(),
        open_cells: places.iter().copied().filter(open).count() as u64,
        places,
        door: maze.door,
        time,
        cuts,
        moves: Vec::new(),
        observer,
    };
    let escapes = search.visit(maze.start, 1 << maze.start);
    let route = Route::new(maze.start(), search.moves);
    Ok(match escapes {
        Some(true) if maze.allows(&route) => Outcome::Yes(route),
        Some(false) => Outcome::No,
        _ => Outcome::Unknown,
    })
}

struct Search<F> {
    places: Vec<Pos>,
    /// For each cell, the open cell in each direction.
    neighbours: Vec<[Option<usize>; 4]>,
    open_cells: u64,
    door: usize,
    time: u64,
    cuts: Cuts,
    /// The way from S to the dog.
    moves: Vec<Direction>,
    observer: F,
}

impl<F: FnMut(Step) -> bool> Search<F> {
    /// Whether the dog, on `cell`, can be on the door in time. `None` if the observer has stopped it.
    fn visit(&mut self, cell: usize, visited: u128) -> Option<bool> {
        self.tell(Event::Visit, cell, visited)?;
        let left = self.time - self.moves.len() as u64;
        if cell == self.door && left == 0 {
            self.tell(Event::Escape, cell, visited);
            return Some(true);
        }
        let hopeless = self.why_hopeless(cell, visited, left);
        if hopeless.is_none() {
            for direction in Direction::ALL {
                let Some(next) = self.neighbours[cell][direction as usize] else { continue };
                if visited & (1 << next) == 0 {
                    self.moves.push(direction);
                    if self.visit(next, visited | (1 << next))? {
                        return Some(true);
                    }
                    self.moves.pop();
                }
            }
        }
        self.tell(Event::TurnBack(hopeless.unwrap_or(Turn::DeadEnd)), cell, visited)?;
        Some(false)
    }

    /// A reason not to go on from `cell` with `left` steps to take.
    fn why_hopeless(&self, cell: usize, visited: u128, left: u64) -> Option<Turn> {
        let (here, door) = (self.places[cell], self.places[self.door]);
        let distance = (here.row.abs_diff(door.row) + here.col.abs_diff(door.col)) as u64;
        if cell == self.door {
            Some(Turn::DoorShut)
        } else if left == 0 {
            Some(Turn::TimeUp)
        } else if self.cuts.has(Cut::Cells) && self.open_cells <= self.time {
            // T steps stand on T + 1 cells.
            Some(Turn::Cut(Cut::Cells))
        } else if self.cuts.has(Cut::Parity) && distance % 2 != left % 2 {
            // Each step changes chessboard colour, so a detour adds an even number of them.
            Some(Turn::Cut(Cut::Parity))
        } else if self.cuts.has(Cut::Distance) && distance > left {
            Some(Turn::Cut(Cut::Distance))
        } else if self.cuts.has(Cut::Reach) && !self.reaches_door(cell, &mut { visited }) {
            Some(Turn::Cut(Cut::Reach))
        } else {
            None
        }
    }

    /// Floods from `cell` through all that is not yet `seen`.
    fn reaches_door(&self, cell: usize, seen: &mut u128) -> bool {
        *seen |= 1 << cell;
        let mut neighbours = self.neighbours[cell].into_iter().flatten();
        cell == self.door
            || neighbours.any(|next| *seen & (1 << next) == 0 && self.reaches_door(next, seen))
    }

    #[inline]
    fn tell(&mut self, event: Event, cell: usize, visited: u128) -> Option<()> {
        let (time, came) = (self.moves.len() as u64, self.moves.last().copied());
        (self.observer)(Step { event, cell: self.places[cell], time, came, visited }).then_some(())
    }
}
