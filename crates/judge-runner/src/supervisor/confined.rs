//! The supervisor's child, which enters the sandbox and then becomes the program.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::platform;
use super::protocol::{Confinement, Order, REFUSAL, STREAMS, TRY_ROOT, WORK};
use crate::sandbox::{self, Root, Stage};

pub fn become_program(order: &str, scratch: &Path) -> io::Result<()> {
    let Order { job, confinement, .. } = serde_json::from_str(order)?;
    let confinement = confinement.ok_or(io::ErrorKind::InvalidInput)?;
    let mut refusal = File::create(scratch.join(REFUSAL))?;
    if let Err(error) = enter(&confinement, job.stage, scratch) {
        return write!(refusal, "{error}");
    }
    let mut command = job.launch.command();
    let error = command.exec();
    write!(refusal, "cannot run {}: {error}", command.get_program().display())
}

/// `scratch` is the run's own folder.
pub fn enter(confinement: &Confinement, stage: Stage, scratch: &Path) -> io::Result<()> {
    let Confinement { sandbox, workspace } = confinement;
    let [_, outputs @ ..] = STREAMS.map(|name| scratch.join(name));
    sandbox::enter(sandbox, stage, workspace, &scratch.join(WORK), &outputs)
        .map_err(|error| io::Error::other(error.to_string()))
}

/// A supervisor must be able to start this program again from inside its root.
pub fn try_root(sandbox: &str, home: &Path) -> io::Result<()> {
    Root::enter(&serde_json::from_str(sandbox)?, home.parent().unwrap_or(home), home)?;
    let status = Command::new(platform::own_program()?).arg(TRY_ROOT).arg(home).status()?;
    if status.success() { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) }
}
