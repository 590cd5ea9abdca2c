//! Tries a toolchain with a right program of our own, so that its faults are never a user's.

use std::collections::btree_map::Entry;
use std::sync::PoisonError;

use grid_messages::tr;

use crate::error::{Result, RunError};
use crate::languages::{Flavour, Language, Project, SourceFile};
use crate::program::Program;
use crate::submission::{Origin, Submission};
use crate::supervision::Supervision;
use crate::supervisor::{Limits, MIB};
use crate::text::excerpt;

const INPUT: &str = "9.5 1.5 4.5\n";
const ANSWER: &str = "1 2 3";
const MEMORY: u64 = 256 * MIB;

impl Submission {
    /// Fails unless a right program in its language builds and runs as this one is to.
    pub fn check_toolchain(&self) -> Result<()> {
        match &self.origin {
            Origin::Source(project) => check(project.language(), &self.supervision),
            Origin::Command(_) => Ok(()),
        }
    }
}

/// Fails unless the toolchain of `language` works under this `supervision`. It is tried only once.
fn check(language: Language, supervision: &Supervision) -> Result<()> {
    let (tool, name, source) = match language {
        Language::C => ("gcc", "trial.c", include_str!("../trials/trial.c")),
        Language::Cpp => ("g++", "trial.cpp", include_str!("../trials/trial.cpp")),
        Language::Java => ("JDK", "Trial.java", include_str!("../trials/Trial.java")),
        Language::Python => ("Python", "trial.py", include_str!("../trials/trial.py")),
        Language::Rust => ("rustc", "trial.rs", include_str!("../trials/trial.rs")),
        Language::Pascal | Language::Unknown => return Ok(()),
    };
    let mut tried = supervision.trials.lock().unwrap_or_else(PoisonError::into_inner);
    if let Entry::Vacant(untried) = tried.entry(language) {
        let source = SourceFile::new(name.into(), name.into(), source.into());
        untried.insert(trouble_with(source, supervision)?);
    }
    let Some(trouble) = tried.get(&language).cloned().flatten() else { return Ok(()) };
    Err(if !supervision.toolchains.flags.of(language).is_empty() {
        RunError::BadFlags(tool, trouble)
    } else if supervision.sandbox().is_some() {
        RunError::HiddenTool(tool, trouble)
    } else {
        RunError::BrokenTool(tool, trouble)
    })
}

/// What goes wrong in building and running a right `source`, if anything does.
fn trouble_with(source: SourceFile, supervision: &Supervision) -> Result<Option<String>> {
    let submission = Submission {
        origin: Origin::Source(Project::new(vec![source])),
        limits: Limits { memory: MEMORY, ..Limits::GENEROUS },
        most_output: None,
        supervision: supervision.clone(),
    };
    let built = Program::new(submission, None, Flavour::Judge);
    match built.and_then(|program| program.execute(&[], INPUT.as_bytes())) {
        Ok(run) if !run.has_succeeded() => Ok(Some(run.trouble())),
        Ok(run) if run.output.trim() == ANSWER => Ok(None),
        Ok(run) => Ok(Some(tr!("trial-is-wrong", output = excerpt(run.output.trim())))),
        Err(error @ (RunError::Refused(_) | RunError::Failed(..) | RunError::Supervisor(_))) => {
            Ok(Some(error.to_string()))
        }
        Err(other) => Err(other),
    }
}
