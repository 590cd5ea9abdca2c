//! Reads judge input: cases of a `rows cols number` header and a grid, ended by `0 0 0`.
//!
//! Three parsers share one buffer. The clean one takes a well-formed case a vector at a time and
//! gives up on anything else. The tolerant one reads files as people save them, and words the
//! errors. The strict one accepts only what the statement allows. Before all three, the
//! commands try [`CleanCases`] on a file.
//!
//! A map, which is one grid with no header, is read through [`MapText`].

mod batch;
mod checks;
mod clean;
mod error;
mod format;
mod fuse;
#[cfg(feature = "cli")]
mod in_place;
mod lanes;
mod map;
mod reader;
mod source;
mod strict;
mod tolerant;

#[cfg(feature = "cli")]
pub(crate) use batch::Batch;
pub use batch::Record;
#[cfg(feature = "cli")]
pub(crate) use error::term;
pub use error::{Cause, Note, ReadError, SyntaxError};
pub use format::Format;
#[cfg(feature = "cli")]
pub use in_place::{CleanCase, CleanCases};
#[cfg(feature = "cli")]
pub(crate) use in_place::{Place, SLACK};
pub use map::{Blanks, MapFault, MapText, SolverFault};
pub use reader::Reader;
pub use strict::validate;

#[cfg(test)]
mod tests;
