use crate::finding::Finding;
use crate::program::project::Project;
use crate::supervisor::{Launch, Scratch};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    /// As a judge builds it.
    Judge,
    Unoptimized,
    Sanitized,
}

/// What to build, and how.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub project: &'a Project,
    /// The other sources to compile with it, by their paths in the scratch folder.
    pub units: &'a [String],
    pub bytes: &'a [u8],
    pub text: &'a str,
    pub flavour: Flavour,
    /// The limit in bytes. As on real judges, the stack may take all of it.
    pub memory: u64,
    pub scratch: &'a Scratch,
}

pub struct Built {
    pub launch: Launch,
    pub warning: Option<Finding>,
    pub lints: Vec<Finding>,
    /// Bytes over the limit that are allowed for a runtime which enforces the limit itself.
    pub headroom: u64,
}

impl From<Launch> for Built {
    fn from(launch: Launch) -> Self {
        Self { launch, warning: None, lints: Vec::new(), headroom: 0 }
    }
}
