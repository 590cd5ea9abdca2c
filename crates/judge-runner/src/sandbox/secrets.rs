//! What no search path may show to a confined program.

use std::env;
use std::path::{Path, PathBuf};

/// The files and folders that programs must not read, by their canonical paths.
pub struct Secrets {
    /// Paths of which no part may be read.
    closed: Vec<PathBuf>,
    /// The user's home and the scratch folders' parent. Neither may be shown whole, but a library
    /// inside one may be.
    homes: Vec<PathBuf>,
}

impl Secrets {
    /// The `paths`, such as a class and its answers, with the user's home and all scratch folders.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let homes = env::home_dir().into_iter().chain([env::temp_dir()]);
        Self {
            closed: paths
                .into_iter()
                .filter_map(|path| path.as_ref().canonicalize().ok())
                .collect(),
            homes: homes.filter_map(|path| path.canonicalize().ok()).collect(),
        }
    }

    /// Whether a program that may read all of `path` could read a secret.
    pub(crate) fn show_in(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        self.closed.iter().chain(&self.homes).any(|secret| secret.starts_with(&path))
            || self.closed.iter().any(|secret| path.starts_with(secret))
    }
}
