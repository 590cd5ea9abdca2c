//! What can be asked of a maze. Each file takes one question, and picks the method that answers it.

mod count;
mod longest;
mod outcome;
pub(crate) mod solve;
mod times;

pub use count::Count;
pub use longest::Longest;
pub use outcome::Outcome;
pub use times::Times;
