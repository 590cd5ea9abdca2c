//! A judge for Tempter of the Bone (HDU 1010) and Robot Motion (HDU 1035), which finds the
//! smallest input that breaks a solution, and says why.
//!
//! Most users want the `grid-judge` command, and scripts its `--json`. This library holds that
//! [`Command`] line for other programs to include, and the test data.

mod advice;
mod archive;
mod case;
mod causes;
mod class;
mod commands;
mod compare;
mod console;
mod data;
mod exam;
mod files;
mod finding;
mod fix;
mod fixtures;
mod host;
mod interrupt;
mod knowledge;
mod pattern;
mod problem;
mod problems;
mod program;
mod random;
mod report;
mod sanitizer;
mod saving;
mod stress;
mod supervisor;
mod warnings;

pub use commands::Command;
pub use data::{Generator, NoSuchCase, generated_fixtures};
pub use host::Host;
