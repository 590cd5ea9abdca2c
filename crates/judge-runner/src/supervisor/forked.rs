//! Enters the sandbox between `fork` and `exec`, which is the project's only `unsafe` code.
//!
//! Its safe twin, `confined`, starts this whole program once more, which takes longer than a small
//! test does. The twin serves builds and a program's first run, as it can say why it has failed.

#![expect(unsafe_code, reason = "it takes a millisecond off each run")]

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use procfs::process::Process;

use super::confined;
use super::protocol::{Confinement, Job};

/// The `job`, confined. `None` unless this process has one thread. Start it at once.
pub fn command(job: &Job, confinement: &Confinement, scratch: &Path) -> Option<Command> {
    if Process::myself().ok()?.stat().ok()?.num_threads != 1 {
        return None;
    }
    let (confinement, stage, scratch) = (confinement.clone(), job.stage, scratch.to_owned());
    let mut command = job.launch.command();
    // SAFETY: The closure allocates and opens files. After a `fork` that is unsound only if another
    // thread may have held a lock or been changing the heap. There is no other thread, as was just
    // checked, and the supervisor starts none. The closure does not touch the environment.
    unsafe { command.pre_exec(move || confined::enter(&confinement, stage, &scratch)) };
    Some(command)
}
