//! Simple paths of a given length in large grids: the engine behind the `tempter` crate.
//!
//! **This crate offers outsiders nothing.** Any release may change any of it; use `tempter`.
//!
//! It is given a [`Layout`] of walls and two ends. [`settle`] decides which lengths, or *times*, a
//! route between the ends can have, and [`count_routes`] counts the routes.
//!
//! | Folder | Holds |
//! | --- | --- |
//! | `budget` | the limits on work, time, memory and threads |
//! | `graph` | the maze as a lattice and as a planar graph, and the tools that work on those |
//! | `frontier` | dynamic programming along a narrow front, for both deciding and counting |
//! | `methods` | the methods that settle times, and the table by which they take turns |
//! | `count` | the methods that count |

#![expect(clippy::missing_errors_doc, reason = "every error is a spent budget, as `Halt` says")]

mod budget;
mod count;
mod frontier;
mod graph;
mod layout;
mod ledger;
mod methods;

#[cfg(test)]
mod testing;

pub use budget::{Claim, Halt, Meter, Metered, NoRoom, Pool, Standing};
pub use count::{Uncounted, count_routes};
pub use graph::{Distances, Lattice, Remainders};
pub use layout::Layout;
pub use ledger::{Findings, Ledger};
pub use methods::{method_names, most_memory, settle};
