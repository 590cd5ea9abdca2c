//! A program under test: how it is named, built, run within limits, and judged.

mod args;
pub mod build;
mod built;
mod exception;
mod language;
mod neighbours;
pub mod project;
mod verdict;

pub use crate::supervisor::Ending;
pub use args::{LimitArgs, ProgramArgs, StatedLimits, seconds};
pub use build::advice::PYTHON_2;
pub use build::{BuildError, Flavour};
pub use built::Program;
pub use exception::Exception;
pub use language::Language;
pub use project::{Project, SourceFile};
pub use verdict::{Code, Trial, Verdict};
