//! What a confined run may take of the disk and the process table.
//!
//! A verdict must not depend on the moment at which the supervisor looks. So the quotas apply to
//! what a program has left at its end, or are enforced by the kernel. The supervisor's looks during
//! a run only stop a runaway, at thresholds far above the quotas.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::Path;

use walkdir::WalkDir;

/// The most bytes of any one file, standard error among them. The quota is generous because online
/// judges let debug prints pass.
pub const MOST_FILE_BYTES: u64 = 256 << 20;
/// The most files that a program may leave in its folder.
pub const MOST_FILES: usize = 100;
/// The most that those files may hold in all.
pub const MOST_MIB: u64 = 64;
/// The most threads: several times what Java's runtime starts. The kernel enforces this for all
/// users but root.
pub const MOST_THREADS: u64 = 256;

// The thresholds past which the supervisor stops a program that is still running.
pub const RUNAWAY_THREADS: u64 = 4 * MOST_THREADS;
pub const RUNAWAY_FILES: usize = 10_000;
const RUNAWAY_MIB: u64 = 1024;

/// Whether a program that has ended has left too much in its `folder`.
pub fn is_left_overfull(folder: &Path) -> bool {
    holds_more(folder, Vec::new(), MOST_FILES, MOST_MIB)
}

/// Whether `process` is filling the disk, in its `folder` or with deleted files that it keeps open.
pub fn is_running_away(folder: &Path, process: u32) -> bool {
    let open = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    let open = open.filter_map(|descriptor| descriptor.path().metadata().ok());
    let deleted = open.filter(is_deleted).map(|facts| facts.len()).collect();
    holds_more(folder, deleted, RUNAWAY_FILES, RUNAWAY_MIB)
}

/// Whether `folder` holds more than so many `files` or `mib`. `sizes` are those of further files to
/// count with it.
fn holds_more(folder: &Path, mut sizes: Vec<u64>, files: usize, mib: u64) -> bool {
    for entry in WalkDir::new(folder).min_depth(1).into_iter().take(files + 1) {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(facts) => sizes.push(facts.len()),
            Err(error)
                if error.io_error().is_some_and(|error| error.kind() == ErrorKind::NotFound) => {}
            // A folder that cannot be listed could hide anything.
            Err(_) => return true,
        }
    }
    sizes.len() > files || sizes.iter().sum::<u64>() > mib << 20
}

#[cfg(unix)]
fn is_deleted(facts: &Metadata) -> bool {
    facts.is_file() && std::os::unix::fs::MetadataExt::nlink(facts) == 0
}

#[cfg(not(unix))]
fn is_deleted(_: &Metadata) -> bool {
    false
}

/// Lets the folders that a program has left be removed, whatever modes it gave them.
#[cfg(unix)]
pub fn unlock(folder: &Path) {
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unlock(&entry.path());
        }
    }
}
