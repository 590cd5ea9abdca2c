//! Follows every process below this one, in whatever group, through `/proc`.

use std::io;
use std::process::{Child, ExitStatus};
use std::thread;
use std::time::Duration;

use nix::sys::personality::{self, Persona};
use nix::sys::signal::{self, SIGKILL};
use nix::sys::wait::{self, WaitPidFlag, WaitStatus};
use nix::unistd::Pid;
use procfs::WithCurrentSystemInfo;
use procfs::process::{self, Process, Stat};
use rustix::event::{self, PollFd, PollFlags};
use rustix::process::{PidfdFlags, WaitId, WaitIdOptions, pidfd_open, waitid};
use wait4::Wait4;

use super::Usage;

/// Makes this process the parent of the program's orphans, so that it can stop them. If the kernel
/// refuses, only the program's process group is stopped.
pub fn adopt_orphans() {
    let _ = nix::sys::prctl::set_child_subreaper(true);
}

/// Switches off address randomisation for the programs that this thread starts. An uninitialised
/// variable often holds a part of an address, and would make runs differ. Docker's default seccomp
/// filter refuses the call.
pub fn fix_addresses() -> io::Result<()> {
    personality::set(personality::get()? | Persona::ADDR_NO_RANDOMIZE)?;
    Ok(())
}

/// Waits until `child` has ended, for up to `time`, and leaves it to be reaped.
pub fn ends_within(child: &Child, time: Duration) -> io::Result<bool> {
    let id = rustix::process::Pid::from_child(child);
    match pidfd_open(id, PidfdFlags::empty()) {
        Ok(ending) => drop(event::poll(
            &mut [PollFd::new(&ending, PollFlags::IN)],
            time.try_into().ok().as_ref(),
        )),
        // Linux has `pidfd_open` only since 5.3.
        Err(_) => thread::sleep(time.min(Duration::from_millis(1))),
    }
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(id), options)?.is_some())
}

/// How `child` has ended, and its peak memory in bytes.
pub fn reap(child: &mut Child) -> io::Result<(ExitStatus, u64)> {
    child.wait4().map(|ended| (ended.status, ended.rusage.maxrss))
}

/// The usage of the process whose id is `alone`, or else of all this process's descendants.
pub fn usage(alone: Option<u32>) -> Option<Usage> {
    let below = match alone {
        Some(id) => vec![Process::new(id as i32).and_then(|process| process.stat()).ok()?],
        None => descendants(),
    };
    let ticks = |stat: &Stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
    let busy =
        Duration::from_secs(below.iter().map(ticks).sum()) / procfs::ticks_per_second() as u32;
    let memory = match &below[..] {
        [alone] => alone.rss_bytes().get(),
        several => several.iter().filter_map(share_of_memory).sum(),
    };
    let is_runnable = below.iter().any(is_runnable);
    let threads = below.iter().map(|stat| stat.num_threads as u64).sum();
    (!below.is_empty()).then_some(Usage { busy, is_runnable, memory, threads })
}

/// Whether any thread of `process` is on a core, or waits for one or for the disk.
fn is_runnable(process: &Stat) -> bool {
    let is_ready = |stat: &Stat| matches!(stat.state, 'R' | 'D');
    let threads =
        || Process::new(process.pid).and_then(|process| process.tasks()).into_iter().flatten();
    is_ready(process)
        || threads().flatten().any(|thread| thread.stat().is_ok_and(|stat| is_ready(&stat)))
}

/// The proportional set size, which counts a page that forked processes share only once in all.
fn share_of_memory(stat: &Stat) -> Option<u64> {
    let rollup = Process::new(stat.pid).ok()?.smaps_rollup().ok()?;
    rollup.memory_map_rollup.iter().next()?.extension.map.get("Pss").copied()
}

/// Kills and reaps this process's descendants until it has no child left.
pub fn stop_orphans() {
    while let Ok(orphan) = wait::waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if orphan == WaitStatus::StillAlive {
            for stat in descendants() {
                let _ = signal::kill(Pid::from_raw(stat.pid), SIGKILL);
            }
        }
    }
}

fn descendants() -> Vec<Stat> {
    let all = process::all_processes().into_iter().flatten().flatten();
    let mut others: Vec<_> = all.filter_map(|process| process.stat().ok()).collect();
    let mut below = Vec::new();
    let mut parents = vec![std::process::id() as i32];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |stat| stat.ppid == parent) {
            parents.push(child.pid);
            below.push(child);
        }
    }
    below
}
