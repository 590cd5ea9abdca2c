//! A family is a process group. Linux can also follow the processes that leave it.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use nix::sys::resource::{self, Resource, UsageWho};
use nix::sys::signal::{self, SIGKILL};
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;

#[cfg(target_os = "linux")]
use super::linux;
use crate::supervisor::protocol::Usage;

pub fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

/// Gives the command a process group of its own, which Ctrl-C does not reach.
pub fn detach(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

pub struct Family {
    pub head: Child,
}

impl Family {
    pub fn start(command: &mut Command, stack: Option<u64>) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        linux::adopt_orphans();
        // A refusal only leaves core files in a scratch folder.
        let _ = resource::setrlimit(Resource::RLIMIT_CORE, 0, 0);
        if let Some(bytes) = stack {
            // Children inherit it. Only root may pass the hard limit.
            let hard = resource::getrlimit(Resource::RLIMIT_STACK)?.1;
            let set = |soft, hard| resource::setrlimit(Resource::RLIMIT_STACK, soft, hard);
            let _ = set(bytes, hard.max(bytes)).or_else(|_| set(hard, hard));
        }
        Ok(Self { head: detach(command).spawn()? })
    }

    /// The processor time so far and the memory now, where the platform tells.
    #[expect(clippy::unused_self, reason = "on Windows the family holds its job object")]
    pub fn usage(&mut self) -> Option<Usage> {
        #[cfg(target_os = "linux")]
        return linux::usage();
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Stops them all. The usage has all their time, and the peak memory of the largest.
    pub fn stop(mut self) -> io::Result<(ExitStatus, Usage)> {
        let _ = signal::killpg(Pid::from_raw(self.head.id() as i32), SIGKILL);
        let _ = self.head.kill();
        let status = self.head.wait()?;
        #[cfg(target_os = "linux")]
        linux::stop_orphans();

        let usage = resource::getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let busy = (usage.user_time() + usage.system_time()).num_microseconds();
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        let memory = usage.max_rss() as u64 * unit;
        Ok((status, Usage { busy: Duration::from_micros(busy as u64), memory, ..Usage::default() }))
    }
}
