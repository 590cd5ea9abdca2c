//! What a confined run may take of the disk and the process table.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::Path;

use walkdir::WalkDir;

/// Bytes of any one file, standard error among them. Debug prints are a lesser sin, and judges let them pass.
pub const MOST_FILE_BYTES: u64 = 256 << 20;
pub const MOST_FILES: usize = 100;
pub const MOST_MIB: u64 = 64;
/// Several times what Java's runtime starts.
pub const MOST_THREADS: u64 = 256;

/// Whether `process` has too much in its `folder`, with the deleted files that it keeps open.
pub fn is_overfull(folder: &Path, process: u32) -> bool {
    let mut sizes = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().take(MOST_FILES + 1) {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(facts) => sizes.push(facts.len()),
            Err(error)
                if error.io_error().is_some_and(|error| error.kind() == ErrorKind::NotFound) => {}
            // A folder that cannot be listed could hide anything.
            Err(_) => return true,
        }
    }
    let open = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    let open = open.filter_map(|descriptor| descriptor.path().metadata().ok());
    sizes.extend(open.filter(is_deleted).map(|facts| facts.len()));
    sizes.len() > MOST_FILES || sizes.iter().sum::<u64>() > MOST_MIB << 20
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
