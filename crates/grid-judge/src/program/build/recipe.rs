use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;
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

/// Where a source is from, which decides where the files that it names are found.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Disk(&'a Path),
    Project(&'a Project),
}

impl Origin<'_> {
    /// Writes a project's other files into `scratch`, each as `adapt` leaves its text. Returns the
    /// folders to look in, the source's own first.
    pub fn lay_out(self, scratch: &Scratch, adapt: fn(&str) -> String) -> Result<Vec<PathBuf>> {
        let project = match self {
            Self::Disk(path) => return Ok(vec![std::path::absolute(path)?.with_file_name("")]),
            Self::Project(project) => project,
        };
        let mut folders = Vec::new();
        for file in [project.main()].into_iter().chain(project.others()) {
            files::write(&scratch.path().join(file.place()), adapt(&files::decode(&file.bytes)))?;
            folders
                .extend(Some(file.place().with_file_name("")).filter(|new| !folders.contains(new)));
        }
        Ok(folders)
    }
}

/// What to build, and how.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub origin: Origin<'a>,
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
