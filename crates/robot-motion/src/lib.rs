//! Robot Motion (HDU 1035): a robot enters the top row of a grid of arrows and obeys each cell
//! that it stands on. When does it leave, or how does it loop?
//!
//! ```
//! use robot_motion::{Floor, Outcome};
//!
//! let floor: Floor = "SESWE \n EESNW \n NWEEN \n EWSEN".parse()?;
//! assert_eq!(floor.solve(1)?, Outcome::Loop { lead_in: 3, length: 8 });
//! assert_eq!(floor.explain(1)?.route().to_string(), "SEESEENWNWS");
//! # Ok::<(), robot_motion::Error>(())
//! ```
//!
//! Entry columns count from 1, as in the statement. Judge input is read with [`read_cases`], and
//! a grid with no header with [`read_map`].
//!
//! # Which method answers when
//!
//! To learn the method, read [`plain`] first: the step-indexed visit table, in one file. The others
//! are the same table, kept in a way that suits their job.
//!
//! | In `src/` | Its visit table | Answers |
//! | --- | --- | --- |
//! | `plain.rs` | a step for each cell | [`Floor::trace`], `--trace` and the page's steps |
//! | `visit_table.rs` | one byte for each cell | [`Floor::solve`], and the command on a large grid or with options |
//! | `lockstep.rs` | the input's own text | the command with no options, on cases of the judge's size |
//! | `entries/` | one for all the robots | [`Floor::all_entries`] and `--all-entries` |

#[cfg(feature = "cli")]
mod command;
mod entries;
mod explanation;
mod floor;
mod input;
#[cfg(feature = "cli")]
mod lockstep;
mod map;
mod outcome;
pub mod plain;
mod trace;
mod visit_table;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use command::run_command;
pub use entries::Entries;
pub use explanation::Explanation;
pub use floor::{Error, Floor};
pub use grid_core::draw::Scene;
pub use grid_core::input::{Note, ReadError, Record};
pub use grid_core::{Answer, Direction, Grid, GridError, Pos, Route, TraceLimits};
pub use input::{Case, JudgeFormat, read_cases};
pub use map::{read_map, read_map_with_notes};
pub use outcome::Outcome;
pub use trace::Trace;

grid_messages::catalogue!();
