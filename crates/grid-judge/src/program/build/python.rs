//! Python.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::error::BuildError;
use super::recipe::{Built, Recipe};
use super::tools;
use crate::supervisor::{Launch, Scratch};

pub fn build(&Recipe { scratch, text, bytes, .. }: &Recipe) -> Result<Built> {
    let declares_encoding =
        text.lines().take(2).any(|line| line.starts_with('#') && line.contains("coding"));
    let script = if declares_encoding { bytes } else { text.as_bytes() };
    let path = scratch.path().join("solution.py");
    fs::write(&path, script)?;
    let python = interpreter(scratch)?;
    tools::compile(scratch, python, &["-m", "py_compile", "solution.py"])??;
    Ok(Launch::of(python, &[&path.to_string_lossy()]).into())
}

/// What is on PATH may be a slow wrapper, Python 2, or on Windows a stub that only points to the
/// Store. So each is asked for its real name, as JSON, which is ASCII in every code page.
pub fn interpreter(scratch: &Scratch) -> Result<&'static Path> {
    const ASK: &str = "import json, sys; print(json.dumps(sys.executable), flush=True)";
    static FOUND: OnceLock<PathBuf> = OnceLock::new();
    if let Some(found) = FOUND.get() {
        return Ok(found);
    }
    for candidate in ["python3", "py", "python"].into_iter().flat_map(which::which_all).flatten() {
        let answer = tools::run(scratch, &std::path::absolute(candidate)?, &["-c", ASK]);
        if let Some(path) = answer.ok().and_then(|run| serde_json::from_str(&run.output).ok()) {
            return Ok(FOUND.get_or_init(|| path));
        }
    }
    bail!(BuildError::NoTool("Python 3"))
}
