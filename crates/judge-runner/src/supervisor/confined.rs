//! The supervisor's child, which enters the sandbox and then becomes the program.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::platform;
use super::protocol::{Confinement, Order, REFUSAL, STREAMS, TRY_ROOT, WORK};
use crate::sandbox::{self, Root};

pub fn become_program(order: &str, scratch: &Path) -> io::Result<()> {
    let Order { job, confinement, .. } = serde_json::from_str(order)?;
    let Confinement { sandbox, workspace } = confinement.ok_or(io::ErrorKind::InvalidInput)?;
    let mut refusal = File::create(scratch.join(REFUSAL))?;
    let [_, outputs @ ..] = STREAMS.map(|name| scratch.join(name));
    if let Err(error) =
        sandbox::enter(&sandbox, job.stage, &workspace, &scratch.join(WORK), &outputs)
    {
        return write!(refusal, "{error}");
    }
    let mut command = job.launch.command();
    let error = command.exec();
    write!(refusal, "cannot run {}: {error}", command.get_program().display())
}

/// A supervisor must be able to start this program again from inside its root.
pub fn try_root(sandbox: &str, home: &Path) -> io::Result<()> {
    Root::enter(&serde_json::from_str(sandbox)?, home.parent().unwrap_or(home), home)?;
    let status = Command::new(platform::own_program()?).arg(TRY_ROOT).arg(home).status()?;
    if status.success() { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) }
}
