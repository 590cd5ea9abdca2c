//! What `fix` needs of each language: its grammar, and a way to build many candidates at once.

mod c;
mod java;
mod python;

use crate::Result;

use super::syntax::{Grammar, Source};
use judge_runner::{Language, Project};
use judge_runner::{Launch, Scratch};

pub trait Builder: Sync {
    /// How many candidates to give each core at first. The dearer a build is to start, the more.
    fn first_round(&self) -> usize {
        80
    }

    /// Whether its driver can run a candidate again in the same process, with fresh variables.
    fn can_rerun(&self) -> bool {
        true
    }

    /// Builds `candidates` and the language's driver into one program in `folder`. The errors of
    /// the candidate at index `i` must be placed in a file whose name is `c{i}`, with any ending.
    fn build(
        &self,
        candidates: &[&Source],
        is_sanitized: bool,
        folder: &Scratch,
    ) -> Result<Result<Launch, String>>;
}

pub fn grammar(language: Language) -> Option<&'static Grammar> {
    match language {
        Language::C => Some(&c::C),
        Language::Cpp => Some(&c::CPP),
        Language::Java => Some(&java::GRAMMAR),
        Language::Python => Some(&python::GRAMMAR),
        _ => None,
    }
}

/// A builder for edits of `source`, which works inside `workspace`.
pub fn builder(
    project: &Project,
    source: &Source,
    workspace: &Scratch,
) -> Result<Box<dyn Builder + Send>> {
    Ok(match project.language() {
        Language::Java => Box::new(java::Java),
        Language::Python => Box::new(python::Python),
        _ => Box::new(c::SharedUnit::new(project, source, workspace.inner()?)?),
    })
}
