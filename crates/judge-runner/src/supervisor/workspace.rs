//! The temporary folder that holds all that is built for one program.

use tempfile::TempDir;

use crate::error::{Result, RunError};

/// Makes a workspace in the system's temporary folder. No other user can look into it.
pub fn create() -> Result<TempDir> {
    // The path of a confined program's folder must have no links, so it is made canonical. On
    // Windows it is only made absolute, since compilers there cannot take canonical paths.
    let parent = std::env::temp_dir();
    let parent = if cfg!(unix) { parent.canonicalize() } else { std::path::absolute(parent) };
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = parent.and_then(|parent| builder.prefix("grid-walk-").tempdir_in(parent));
    folder.map_err(|error| RunError::Unwritable(std::env::temp_dir(), error))
}
