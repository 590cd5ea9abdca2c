//! What can be asked of a maze. Each file takes one question, and `settle` picks the method for
//! those that are about times.

mod count;
mod longest;
mod outcome;
mod settle;
pub(crate) mod solve;
mod times;

pub use count::Count;
pub use longest::Longest;
pub use outcome::Outcome;
pub use times::Times;
