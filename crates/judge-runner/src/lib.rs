//! Builds a source and runs it, confined and within limits. It knows no problem and no terminal.
//!
//! A [`Submission`] is built into a [`Program`], which gives a [`Run`] for each input. Each run is
//! watched by another copy of the running program, so its `main` must first call [`supervise_if_asked`].
//!
//! | Module | Job |
//! | --- | --- |
//! | `languages` | all that depends on the language: finding a program's files, building, exceptions |
//! | `program`, `runnable`, `run` | a built program, the trait that runs it, and what one run measures |
//! | `compare`, `verdict` | the ways to compare an output with an answer, and the verdicts |
//! | `trial` | whether a toolchain works, before a program is blamed |
//! | `supervisor`, `interrupt` | the process that starts, measures and stops a program |
//! | `sandbox` | what a confined program may do |
//! | `text`, `files` | other people's bytes as text, and files with errors that name them |

#![expect(clippy::missing_errors_doc, reason = "`RunError` says how anything here can fail")]

pub mod compare;
mod error;
pub mod files;
pub mod interrupt;
pub mod languages;
mod program;
mod run;
mod runnable;
mod sandbox;
mod supervisor;
pub mod text;
mod trial;
mod verdict;

pub use error::RunError;
pub use languages::{CompilerFlags, Exception, Headers, Language, Project, SourceFile};
pub use program::{Flavour, Note, NoteKind, Origin, Program, Submission};
pub use run::Run;
pub use runnable::Runnable;
pub use sandbox::{Sandbox, Secrets, Stage, Unconfinable};
pub use supervisor::{
    Ending, Execution, Job, Launch, Limits, MIB, Scratch, Supervision, cores, supervise_if_asked,
};
pub use verdict::{Code, Verdict};

grid_messages::catalogue!();
