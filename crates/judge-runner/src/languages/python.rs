//! Python.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use serde::Deserialize;

use crate::error::{Result, RunError};

use super::Language;
use super::build::{Built, Recipe};
use super::tools;
use crate::supervisor::Launch;

/// Runs the script that is its second argument, as if it lay in the folder that is its first.
const BESIDE_MODULES: &str = "import runpy, sys; sys.path[0] = sys.argv[1]; del sys.argv[:2]; \
    runpy.run_path(sys.argv[0], run_name='__main__')";

pub(super) fn build(&Recipe { project, scratch, text, .. }: &Recipe) -> Result<Built> {
    let declares_encoding =
        text.lines().take(2).any(|line| line.starts_with('#') && line.contains("coding"));
    let script = if declares_encoding { &project.main().bytes } else { text.as_bytes() };
    let path = scratch.path().join("solution.py");
    fs::write(&path, script)?;
    let (python, path) = (interpreter()?, path.to_string_lossy());
    tools::compile(scratch, &python, &["-m", "py_compile", "solution.py"])?;
    if project.others().any(|other| other.language == Some(Language::Python)) {
        let modules = scratch.path().join(&project.lay_out(scratch.path(), &str::to_owned)?[0]);
        let arguments = ["-B", "-c", BESIDE_MODULES, &modules.to_string_lossy(), &path];
        return Ok(Launch::of(&python, &arguments).into());
    }
    Ok(Launch::of(&python, &[&path]).into())
}

/// A Python 3, as it is in the user's shell.
#[derive(Deserialize)]
pub(super) struct Installation {
    interpreter: PathBuf,
    /// Its `sys.path`.
    pub search_path: Vec<PathBuf>,
    /// Where `pip install --user` puts packages.
    pub user_base: PathBuf,
}

/// The real one, behind any wrapper.
pub fn interpreter() -> Result<PathBuf> {
    Ok(installation()?.interpreter.clone())
}

/// What is on PATH may be a slow wrapper, Python 2, or on Windows a stub that only points to the
/// Store. So each is asked about itself, in JSON, which is ASCII in every code page.
pub(super) fn installation() -> Result<&'static Installation> {
    const ASK: &str = "import json, site, sys; \
        print(json.dumps([sys.executable, [p for p in sys.path if p], site.getuserbase()]), flush=True)";
    static FOUND: OnceLock<Installation> = OnceLock::new();
    if let Some(found) = FOUND.get() {
        return Ok(found);
    }
    for candidate in ["python3", "py", "python"].into_iter().flat_map(which::which_all).flatten() {
        let answer = tools::ask(&candidate, &["-c", ASK]);
        if let Some(found) = answer.and_then(|run| serde_json::from_str(&run.output).ok()) {
            return Ok(FOUND.get_or_init(|| found));
        }
    }
    Err(RunError::NoTool("Python 3"))
}
