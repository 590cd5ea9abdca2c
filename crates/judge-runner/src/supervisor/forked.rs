//! Prepares a run between `fork` and `exec`, which is the project's only `unsafe` code.
//!
//! The safe way, in `confined`, starts this whole program once more. That takes longer than a small
//! test does, and the memory would be charged to the program under test. So builds take the safe
//! way, and runs take this one.

#![expect(unsafe_code, reason = "it takes a millisecond off each run, and 3 MiB off its reading")]

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::OnceLock;

use procfs::process::{MMPermissions, MMapPath, Process};
use rustix::fs::{Mode, OFlags, openat};
use rustix::mm::{Advice, madvise};

use super::confined;
use super::protocol::Order;

/// What a supervisor must know of itself to keep its own memory out of a program's reading.
struct OwnMemory {
    /// The addresses at which the code of the supervisor and its libraries is mapped from files.
    code: Vec<Range<usize>>,
    /// `/proc`, opened beforehand, since it is read-only inside the sandbox's root.
    proc: File,
}

static OWN_MEMORY: OnceLock<OwnMemory> = OnceLock::new();

/// Records [`OwnMemory`]. It must be called before this process enters a root.
pub fn prepare() {
    let maps = Process::myself().and_then(|process| process.maps()).into_iter().flatten();
    let code = maps.filter(|map| {
        matches!(map.pathname, MMapPath::Path(_))
            && map.perms == MMPermissions::READ | MMPermissions::EXECUTE | MMPermissions::PRIVATE
    });
    let code = code.map(|map| map.address.0 as usize..map.address.1 as usize).collect();
    if let Ok(proc) = File::open("/proc") {
        OWN_MEMORY.get_or_init(|| OwnMemory { code, proc });
    }
}

/// The command for the job of an `order`, confined if the order says so. `None` unless this process
/// has one thread and [`prepare`] has succeeded. Spawn the command before starting any thread.
pub fn command(order: &Order) -> Option<Command> {
    if Process::myself().ok()?.stat().ok()?.num_threads != 1 {
        return None;
    }
    let own = OWN_MEMORY.get()?;
    let order = order.clone();
    let mut command = order.job.launch.command();
    let before_exec = move || {
        let peak =
            openat(&own.proc, "self/clear_refs", OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty());
        if order.confinement.is_some() {
            confined::enter(&order)?;
        }
        if let Ok(peak) = peak {
            forget_own_memory(&own.code, peak.into());
        }
        Ok(())
    };
    // SAFETY: The closure allocates and opens files. After a `fork` that is unsound only if another
    // thread may have held a lock or been changing the heap. There is no other thread, as was just
    // checked, and the supervisor starts none. The closure does not touch the environment.
    unsafe { command.pre_exec(before_exec) };
    Some(command)
}

/// Keeps the supervisor's memory out of the program's reading. A process's peak memory outlives
/// `exec`, and the supervisor's is mostly `code`. With those pages dropped and the `peak` reset,
/// what is left is about what the smallest program takes.
fn forget_own_memory(code: &[Range<usize>], mut peak: File) {
    /// Writing this to `/proc/self/clear_refs` resets the peak resident size. See proc(5).
    const RESET: &[u8] = b"5";
    for range in code {
        // SAFETY: These pages have never been written to, so the kernel brings the same bytes back
        // from the file when they are next used. No library is ever unloaded, so they are still mapped.
        let _ = unsafe { madvise(range.start as *mut _, range.len(), Advice::LinuxDontNeed) };
    }
    let _ = peak.write_all(RESET);
}
