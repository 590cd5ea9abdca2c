//! `cargo xtask ci`: the steps of `.ci/run` that are plain cargo commands, on any platform.

use anyhow::Result;

use crate::workspace;

pub fn run() -> Result<bool> {
    let script = std::fs::read_to_string(workspace::root().join(".ci/run"))?;
    // Only Linux can deny the sandbox's system calls, so here those tests run with nothing denied.
    let lines = script.lines().map(|line| line.trim_start_matches(".ci/unconfinable "));
    for step in lines.filter_map(|line| line.strip_prefix("cargo ")) {
        println!("$ cargo {step}");
        if !workspace::cargo().args(step.split(' ')).status()?.success() {
            return Ok(false);
        }
    }
    Ok(true)
}
