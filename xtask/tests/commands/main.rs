//! The commands as users run them.

mod catalogues;
mod checkout;
mod chinese;
mod docs;
mod extended;
mod programs;
mod solvers;

use std::path::{Path, PathBuf};
use std::process::Output;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The exit code, and standard output followed by standard error.
fn told(output: &Output) -> (i32, String) {
    let text = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat())
        .replace("\r\n", "\n");
    (output.status.code().unwrap_or(-1), text)
}

/// Compares `text` with a snapshot, which `SNAPSHOTS=overwrite cargo test` rewrites.
fn assert_kept(text: String, snapshot: &Path) {
    snapbox::assert_data_eq!(text, snapbox::Data::read_from(snapshot, None).raw());
}
