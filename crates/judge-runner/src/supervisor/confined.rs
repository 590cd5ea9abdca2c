//! The supervisor's child, which enters the sandbox and then becomes the program.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::platform;
use super::protocol::{Confinement, Order, REFUSAL, STREAMS, TRY_ROOT};
use crate::sandbox::{self, Root};

/// Enters the sandbox and executes the job of `order`, which is JSON. Returns only on failure.
pub fn become_program(order: &str) -> io::Result<()> {
    let order = serde_json::from_str(order)?;
    let mut refusal = enter(&order)?;
    let mut command = order.job.launch.command();
    let error = command.exec();
    write!(refusal, "cannot run {}: {error}", command.get_program().display())
}

/// Enters the order's sandbox, or writes to the [`REFUSAL`] file why it cannot. Returns that file
/// still open, since a confined run could not open it to report a later failure.
pub fn enter(Order { job, confinement, own_folder, work, .. }: &Order) -> io::Result<File> {
    let Confinement { sandbox, workspace } =
        confinement.as_ref().ok_or(io::ErrorKind::InvalidInput)?;
    let mut refusal = File::create(Path::new(own_folder).join(REFUSAL))?;
    let streams = STREAMS.map(|name| Path::new(own_folder).join(name));
    if let Err(error) = sandbox::enter(sandbox, job.stage, workspace, work.as_ref(), &streams) {
        write!(refusal, "{error}")?;
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok(refusal)
}

/// Enters a root and starts this program again from inside it, as a supervisor must be able to.
pub fn try_root(sandbox: &str, home: &Path) -> io::Result<()> {
    Root::enter(&serde_json::from_str(sandbox)?, home.parent().unwrap_or(home), home)?;
    let status = Command::new(platform::own_program()?).arg(TRY_ROOT).arg(home).status()?;
    if status.success() { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) }
}
