//! Rust.

use std::fs;

use anyhow::Result;

use super::recipe::{Built, Recipe};
use super::tools;
use crate::supervisor::Launch;

pub fn build(&Recipe { scratch, text, memory, .. }: &Recipe) -> Result<Built> {
    fs::write(scratch.path().join("solution.rs"), text)?;
    let link = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
    let stack = format!("-Clink-arg={link}{memory}");
    let attempt = |edition| {
        let words = ["-O", "-Awarnings", "--edition", edition, "solution.rs"];
        words.into_iter().chain(cfg!(windows).then_some(stack.as_str())).collect()
    };
    tools::compile_any(scratch, &tools::find(&["rustc"])?, ["2021", "2024"].map(attempt))?;
    Ok(Launch::of(&scratch.path().join("solution"), &[]).into())
}
