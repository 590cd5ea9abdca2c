use anyhow::Result;

use crate::{Checks, say, workspace};

/// The same as in `.ci/run`, which a test checks.
const STEPS: [&str; 3] = [
    "fmt --check",
    "clippy --workspace --all-targets --locked -- -D warnings",
    "test --workspace --locked",
];

pub fn run() -> Result<Checks> {
    for step in STEPS {
        say!("$ cargo {step}");
        if !workspace::cargo().args(step.split(' ')).status()?.success() {
            return Ok(Checks::Failed);
        }
    }
    Ok(Checks::Passed)
}

#[test]
fn the_script_runs_the_same_steps() {
    let script = std::fs::read_to_string(workspace::root().join(".ci/run")).unwrap();
    assert!(script.lines().filter_map(|line| line.strip_prefix("cargo ")).eq(STEPS));
}
