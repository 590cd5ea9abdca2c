//! What the supervisor needs from the platform. Each platform defines a `Family`: a program and all
//! the processes that it starts, which can be measured and stopped as one.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

#[cfg(target_os = "linux")]
pub use linux::fix_addresses;
#[cfg(unix)]
pub use unix::{Family, detach, shell};
#[cfg(windows)]
pub use windows::{Family, detach, shell};

/// Whether the platform tells a program's [`Usage`] while it runs, and not only at its end.
pub const TELLS_DURING_RUN: bool = cfg!(any(target_os = "linux", windows));

/// What a program and its children have used.
#[derive(Default)]
pub struct Usage {
    /// Processor time.
    pub busy: Duration,
    /// Whether any of them is running now, or would be if a core were free.
    pub is_runnable: bool,
    /// Resident bytes.
    pub memory: u64,
    /// The number of threads, or 0 where the platform does not count them.
    pub threads: u64,
}

/// A note for the user on what this machine cannot measure, stop or hold steady, if anything.
pub fn shortcoming() -> Option<String> {
    // Address randomisation is set for each thread, so a spare thread tries to switch it off.
    #[cfg(target_os = "linux")]
    if !matches!(std::thread::spawn(fix_addresses).join(), Ok(Ok(()))) {
        return Some(grid_messages::tr!("random-addresses"));
    }
    (!TELLS_DURING_RUN).then(|| grid_messages::tr!("shortcoming"))
}

/// A path that starts this program. On Linux it works even after a rebuild has replaced the file.
pub fn own_program() -> std::io::Result<std::path::PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}
