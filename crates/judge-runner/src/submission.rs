//! A program that is yet to be built.

use std::fmt;

use grid_messages::tr;

use crate::languages::{Language, Project};
use crate::supervision::Supervision;
use crate::supervisor::{Limits, MIB};

/// The most that a setter's program may print.
pub(crate) const TRUSTED_OUTPUT: u64 = 256 * MIB;

/// Where a program comes from.
#[derive(Clone)]
pub enum Origin {
    /// A source, which is built and then run in an empty folder.
    Source(Project),
    /// A line for the shell, which is run in the current folder.
    Command(String),
}

impl Origin {
    /// The program's language. For a command, that is told from its first word.
    pub fn language(&self) -> Language {
        match self {
            Self::Source(project) => project.language(),
            Self::Command(line) => Language::of_command(line),
        }
    }

    /// The file or the command, as the user knows it.
    pub fn name(&self) -> &str {
        match self {
            Self::Source(project) => &project.main().name,
            Self::Command(line) => line,
        }
    }
}

/// A program that is yet to be built, and how it is to be run.
#[derive(Clone)]
pub struct Submission {
    /// The program's source or command.
    pub origin: Origin,
    /// The limits of each run.
    pub limits: Limits,
    /// The most bytes that a run may print. By default that goes by the size of the answer.
    pub most_output: Option<u64>,
    /// What holds for the program's runs, and for its compiler too.
    pub supervision: Supervision,
}

impl Submission {
    /// A setter's program, which is not confined, and meets a limit only if it runs away.
    pub fn trusted(origin: Origin) -> Self {
        Self {
            origin,
            limits: Limits::GENEROUS,
            most_output: Some(TRUSTED_OUTPUT),
            supervision: Supervision::default(),
        }
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.limits.time.as_secs_f64();
        let mib = self.limits.memory / MIB;
        f.write_str(&tr!("submission", language = self.origin.language(), seconds, mib))
    }
}
