//! What the supervisor needs from the platform. Each gives a `Family`: a program and all that it
//! starts, which can be measured and stopped as one.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{Family, detach, shell};
#[cfg(windows)]
pub use windows::{Family, detach, shell};

/// What this platform cannot measure or stop, if anything.
pub fn shortcoming() -> Option<String> {
    cfg!(not(any(target_os = "linux", windows))).then(|| grid_messages::tr!("shortcoming"))
}

/// This program, on Linux even after a rebuild has replaced its file.
pub fn own_program() -> std::io::Result<std::path::PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}
