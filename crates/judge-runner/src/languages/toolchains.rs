//! What the user adds to the compilers and runtimes: flags, search paths and variables.

use std::ffi::OsString;

use super::CompilerFlags;
use super::search_paths::SearchPaths;

/// What the user adds to the compilers and runtimes.
#[derive(Clone, Default)]
pub struct Toolchains {
    pub flags: CompilerFlags,
    pub search_paths: SearchPaths,
    /// The variables from which a confined Python works out its `sys.path`.
    pub(super) python_homes: Vec<(String, OsString)>,
}

impl Toolchains {
    pub fn new(flags: CompilerFlags) -> Self {
        Self { flags, ..Self::default() }
    }

    /// The environment variables for every build and run with these toolchains.
    pub fn variables(&self) -> Vec<(String, OsString)> {
        self.search_paths.variables().chain(self.python_homes.iter().cloned()).collect()
    }
}
