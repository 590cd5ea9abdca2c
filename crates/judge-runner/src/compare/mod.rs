//! Whether an output is right: by its `lines`, by its `words`, or as a `checker` says.

mod checker;
mod lines;
mod words;

pub use crate::error::FlagError;
pub use checker::{Checker, Question, Reader};
pub use lines::{Difference, differences, kind, lines};
pub use words::{WordRules, check_tolerance};
