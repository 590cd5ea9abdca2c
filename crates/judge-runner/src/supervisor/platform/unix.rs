//! A family is a process group. Linux can also follow the processes that leave it.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use nix::sys::resource::{self, Resource, UsageWho};
use nix::sys::signal::{self, SIGKILL};
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;

use super::Usage;
#[cfg(target_os = "linux")]
use super::linux;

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
    /// The process that the supervisor has started.
    pub head: Child,
    /// The processor time and the peak memory of earlier families.
    before: (Duration, u64),
}

impl Family {
    pub fn start(command: &mut Command, stack: Option<u64>) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        linux::adopt_orphans();
        // If this fails, the only harm is a core file in a scratch folder.
        let _ = resource::setrlimit(Resource::RLIMIT_CORE, 0, 0);
        if let Some(bytes) = stack {
            // The program inherits this process's limit. Only root may raise the hard limit.
            let hard = resource::getrlimit(Resource::RLIMIT_STACK)?.1;
            let set = |soft, hard| resource::setrlimit(Resource::RLIMIT_STACK, soft, hard);
            let _ = set(bytes, hard.max(bytes)).or_else(|_| set(hard, hard));
        }
        Ok(Self { before: of_children()?, head: detach(command).spawn()? })
    }

    /// Waits for up to `time` for the head to end, and returns whether it has.
    pub fn ends_within(&mut self, time: Duration) -> io::Result<bool> {
        #[cfg(target_os = "linux")]
        return linux::ends_within(&self.head, time);
        #[cfg(not(target_os = "linux"))]
        {
            std::thread::sleep(time.min(Duration::from_millis(1)));
            Ok(self.head.try_wait()?.is_some())
        }
    }

    /// The processor time so far and the memory now, where the platform tells. `is_alone` says
    /// that the head cannot start other processes, which saves looking for them.
    #[cfg_attr(not(target_os = "linux"), expect(clippy::unused_self, unused_variables))]
    pub fn usage(&mut self, is_alone: bool) -> Option<Usage> {
        #[cfg(target_os = "linux")]
        return linux::usage(is_alone.then(|| self.head.id()));
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Stops every process of the family. The usage has their total time, and the peak memory of
    /// the largest.
    pub fn stop(mut self) -> io::Result<(ExitStatus, Usage)> {
        let _ = signal::killpg(Pid::from_raw(self.head.id() as i32), SIGKILL);
        let _ = self.head.kill();
        #[cfg(not(target_os = "linux"))]
        let (status, own_peak) = (self.head.wait()?, 0);
        #[cfg(target_os = "linux")]
        let (status, own_peak) = linux::reap(&mut self.head)?;
        #[cfg(target_os = "linux")]
        linux::stop_orphans();

        let (busy, peak) = of_children()?;
        // `peak` covers earlier families too, so it is this family's only if it has grown.
        let memory = if peak > self.before.1 { peak } else { own_peak };
        Ok((status, Usage { busy: busy.saturating_sub(self.before.0), memory, ..Usage::default() }))
    }
}

/// The processor time of all the children that have ended, and the peak memory of the largest.
fn of_children() -> io::Result<(Duration, u64)> {
    let usage = resource::getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let busy = (usage.user_time() + usage.system_time()).num_microseconds();
    // macOS gives the peak in bytes, and other systems in KiB.
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Ok((Duration::from_micros(busy as u64), usage.max_rss() as u64 * unit))
}
