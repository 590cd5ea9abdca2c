//! Tempter of the Bone (HDU 1010): is there a route from `S` to `D` of exactly T steps that
//! enters no cell twice?
//!
//! ```
//! use tempter::{Maze, Outcome, Reason};
//!
//! let maze: Maze = "S.X. \n ..X. \n ...D".parse()?;
//! assert!(matches!(maze.solve(5), Outcome::Yes(route) if route.moves().len() == 5));
//! assert_eq!(maze.explain(6).reason(), Some(Reason::Parity));
//! assert_eq!(maze.all_times().working(), [5, 7]);
//! # Ok::<(), tempter::MazeError>(())
//! ```
//!
//! To learn the method, read [`plain`] first: the bitmask-visited depth-first search, in one file.
//!
//! Every YES carries a route that was replayed, and every NO rests on a proof. The problem is
//! NP-hard, so a large maze can take long: a [`Budget`] bounds that. Judge input is read with
//! [`read_cases`].

mod budget;
mod count;
mod distances;
mod explain;
mod format;
mod input;
mod longest;
mod map;
mod maze;
mod outcome;
pub mod plain;
mod progress;
mod small;
mod solve;
mod steps;
mod thin_walls;
mod times;
mod trace;

#[cfg(test)]
#[path = "../tests/oracle/mod.rs"]
mod oracle;

pub use budget::{Budget, OutOfMemory};
pub use count::Count;
pub use explain::{Explanation, Reason};
pub use format::JudgeFormat;
pub use grid_core::draw::Scene;
pub use grid_core::input::{MapFault, Note, ReadError, Record};
pub use grid_core::{Answer, Direction, Grid, GridError, Pos, Route, TraceLimits};
pub use input::{Case, read_cases};
pub use longest::Longest;
pub use map::MapReader;
pub use maze::{Cell, Maze, MazeError};
pub use outcome::Outcome;
pub use progress::Progress;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use small::answer_clean;
pub use times::Times;
pub use trace::{Trace, TraceError};

grid_messages::catalogue!();
