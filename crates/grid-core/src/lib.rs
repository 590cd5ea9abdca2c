//! What grid-walk problems have in common. This crate knows no particular problem.
//!
//! ```text
//! bytes → input::Reader → Record → (a problem crate solves it) → line | JSON | draw::Scene
//! ```
//!
//! A problem describes its text with an [`input::Format`], and [`input`] says which parser reads what.
//! The default feature `cli` holds the solvers' shared command line, which is no public API.

mod answer;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod direction;
pub mod draw;
mod grid;
pub mod input;
mod route;
mod trace_limits;

pub use answer::Answer;
pub use direction::Direction;
pub use grid::{Grid, GridError, Pos};
pub use route::Route;
pub use trace_limits::TraceLimits;

grid_messages::catalogue!();
