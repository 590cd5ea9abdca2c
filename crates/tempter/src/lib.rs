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
//! Every YES carries a route that was replayed, and every NO rests on a proof. The problem is
//! NP-hard, so a large maze can take long: a [`Budget`] bounds that. Judge input is read with
//! [`read_cases`], and a grid with no header with a [`MapReader`].
//!
//! # Which method answers when
//!
//! To learn the method, read [`plain`] first: the bitmask-visited depth-first search, in one file.
//!
//! | In `src/` | Method | Answers |
//! | --- | --- | --- |
//! | `plain.rs` | that search, with the cuts that you choose | [`Maze::trace`], `--trace` and the page's steps |
//! | `tuned/` | parity, colours and detours, then the same search with more cuts | a maze of up to 128 cells, and so every judge's case |
//! | the crate `grid-routes` | the engine for large mazes | larger mazes, thin walls, and what `tuned/` gives up on |
//! | `replay.rs` | a walk by the statement's rules | whether a route that they found may be called YES |
//!
//! `questions/` picks the method for each question, and `explain/` gives the reason for a NO.

mod budget;
#[cfg(feature = "cli")]
mod command;
mod explain;
mod input;
mod map;
mod maze;
pub mod plain;
mod questions;
mod replay;
mod trace;
mod tuned;

#[cfg(test)]
#[path = "../tests/oracle/mod.rs"]
mod oracle;

pub use budget::{Budget, OutOfMemory, Progress};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use command::run_command;
pub use explain::{Explanation, Reason};
pub use grid_core::draw::Scene;
pub use grid_core::input::{MapFault, Note, ReadError, Record};
pub use grid_core::{Answer, Direction, Grid, GridError, Pos, Route, TraceLimits};
pub use input::{Case, JudgeFormat, read_cases};
pub use map::{End, MapReader, MazeFault};
pub use maze::{Cell, Maze, MazeError};
pub use questions::{Count, Longest, Outcome, Times};
pub use trace::{Trace, TraceError};

grid_messages::catalogue!();
