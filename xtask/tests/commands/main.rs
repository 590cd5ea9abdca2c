//! The commands as users run them.

mod docs;
mod judging;
mod setters;
mod solvers;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The exit code, and standard output followed by standard error.
fn told(output: &Output) -> (i32, String) {
    let text = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat())
        .replace("\r\n", "\n");
    (output.status.code().unwrap_or(-1), text)
}

fn xtask(arguments: &[&str]) -> (i32, String) {
    told(
        &Command::new(env!("CARGO_BIN_EXE_xtask"))
            .args(arguments)
            .current_dir(root())
            .output()
            .unwrap(),
    )
}

/// Whether `tool` is installed. If not, this says so past the test harness's capture.
fn has(tool: &str) -> bool {
    use std::io::Write;
    let found =
        Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success());
    if !found {
        let _ = writeln!(std::io::stderr(), "skipped a check: {tool} is not installed");
    }
    found
}
