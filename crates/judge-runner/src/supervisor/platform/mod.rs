//! What the supervisor needs from the platform. Each gives a `Family`: a program and all that it
//! starts, which can be measured and stopped as one.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use linux::fix_addresses;
#[cfg(unix)]
pub use unix::{Family, detach, shell};
#[cfg(windows)]
pub use windows::{Family, detach, shell};

/// What this machine cannot measure, stop or hold steady, if anything.
pub fn shortcoming() -> Option<String> {
    // The setting is a thread's, so it is tried on a spare one.
    #[cfg(target_os = "linux")]
    if !matches!(std::thread::spawn(fix_addresses).join(), Ok(Ok(()))) {
        return Some(grid_messages::tr!("random-addresses"));
    }
    cfg!(not(any(target_os = "linux", windows))).then(|| grid_messages::tr!("shortcoming"))
}

/// This program, on Linux even after a rebuild has replaced its file.
pub fn own_program() -> std::io::Result<std::path::PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}
