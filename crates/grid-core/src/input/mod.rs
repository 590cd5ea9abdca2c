//! Reads judge input: cases of a `rows cols number` header and a grid, ended by `0 0 0`.
//!
//! | Module | Reads |
//! | --- | --- |
//! | `fast` | small cases with one row to a line, many bytes at a time; it gives up on anything else |
//! | `tolerant` | one case in any form that people save or type, and words the errors |
//! | `strict` | only what the statement allows, for [`validate`] |
//!
//! The [`Reader`] tries the fast path on every case, whether the input is a file or a pipe.
//!
//! A map, which is one grid with no header, is read through [`MapText`].

mod batch;
mod checks;
mod error;
mod fast;
mod format;
mod fuse;
mod header;
mod lanes;
mod map;
mod reader;
mod record;
mod small;
mod source;
mod strict;
mod tolerant;

#[cfg(feature = "cli")]
pub(crate) use batch::Batch;
#[cfg(feature = "cli")]
pub(crate) use error::term;
pub use error::{Cause, Note, ReadError, SyntaxError};
pub use format::Format;
pub use map::{Blanks, MapFault, MapText, SolverFault};
#[cfg(feature = "cli")]
pub(crate) use reader::Batches;
pub use reader::Reader;
pub use record::Record;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use small::SmallCase;
pub use strict::validate;

#[cfg(test)]
mod tests;
