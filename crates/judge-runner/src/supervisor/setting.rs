//! What holds for every process that is run from one scratch folder.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use super::protocol::TRY_ROOT;
use super::{platform, workspace};
use crate::error::Result;
use crate::sandbox::Sandbox;

/// By default, a process has the user's own rights and no deadline.
#[derive(Clone, Default)]
pub struct Setting {
    /// The time at which any process that still runs is stopped.
    pub deadline: Option<Instant>,
    pub sandbox: Option<Sandbox>,
    /// The environment variables that a program or a compiler is given.
    pub variables: Vec<(String, OsString)>,
    /// A folder outside the workspace that a confined compiler may read.
    pub shown_to_builds: Option<PathBuf>,
}

/// Whether a process can enter a root of its own. That cannot be undone, so a child process tries
/// it.
pub fn tries_root(sandbox: &Sandbox) -> Result<bool> {
    let workspace = workspace::create()?;
    let home = tempfile::tempdir_in(workspace.path())?;
    let mut command = Command::new(platform::own_program()?);
    command.arg(TRY_ROOT).arg(home.path());
    command.arg(serde_json::to_string(sandbox).map_err(io::Error::from)?);
    Ok(command.output()?.status.success())
}
