//! `search` finds a failure, and `shrink` makes it small.

mod search;
mod shrink;
mod stream;
mod subject;
mod tally;

pub use search::{Effort, search};
pub use shrink::shrink;
pub use stream::Stream;
pub use subject::{FEW_CASES, Failure, Subject};
pub use tally::Tally;
