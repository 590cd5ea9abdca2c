//! What each language's build is given, and what it gives back.

use std::path::PathBuf;
use std::sync::Arc;

use super::note::Note;
use super::project::{Project, SourceFile};
use super::toolchains::Toolchains;
use crate::error::{Result, RunError};
use crate::supervisor::{Launch, Scratch};

/// A way to build a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    /// As a judge builds it.
    Judge,
    /// The same, with room for any table that the program is likely to have.
    AmpleMemory,
    /// With no optimisation. This differs only in C and C++.
    Unoptimized,
    /// With the sanitizers. This differs only in C and C++.
    Sanitized,
}

/// The checks that a draft makes as it runs, beyond its language's own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    /// It makes none.
    None,
    /// In C and C++, it is built with the sanitizers.
    Sanitizers,
}

/// A folder to build in, and the tools to build with.
pub struct Site {
    pub scratch: Scratch,
    pub toolchains: Arc<Toolchains>,
    /// The folder with the precompiled `<bits/stdc++.h>`, if there is one.
    pub headers: Option<PathBuf>,
}

/// What to build, and where.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub project: &'a Project,
    /// The text of the project's main source.
    pub text: &'a str,
    /// The other sources to compile with it.
    pub units: &'a [SourceFile],
    pub flavour: Flavour,
    /// The limit in bytes. As on real judges, the stack may take all of it.
    pub memory: u64,
    pub site: &'a Site,
}

impl Order<'_> {
    /// The paths of the units, from the scratch folder.
    pub fn unit_paths(&self) -> Vec<String> {
        self.units.iter().map(|unit| unit.place().display().to_string()).collect()
    }
}

/// A program that can be started.
pub struct Built {
    pub launch: Launch,
    pub notes: Vec<Note>,
    /// Bytes over the limit that are allowed for a runtime which enforces the limit itself.
    pub headroom: u64,
}

impl From<Launch> for Built {
    fn from(launch: Launch) -> Self {
        Self { launch, notes: Vec::new(), headroom: 0 }
    }
}

/// Tries each of the `ways` until one is not refused. If all are, the refusal is the first one's.
pub fn first_that_builds<W, T>(
    ways: impl IntoIterator<Item = W>,
    attempt: impl Fn(W) -> Result<T>,
) -> Result<T> {
    let mut first = None;
    for way in ways {
        match attempt(way) {
            Err(RunError::Refused(messages)) => first = first.or(Some(messages)),
            built => return built,
        }
    }
    Err(RunError::Refused(first.unwrap_or_default()))
}
