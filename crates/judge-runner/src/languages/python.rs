//! Python.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::Encoding;
use serde::Deserialize;

use super::order::{Built, Order};
use super::{Language, Project, SourceFile, tools};
use crate::error::{Result, RunError};
use crate::supervisor::Launch;
use crate::{files, pattern, text};

/// Runs the script that is its second argument, as if it lay in the folder that is its first.
const BESIDE_MODULES: &str = "import runpy, sys; sys.path[0] = sys.argv[1]; del sys.argv[:2]; \
    runpy.run_path(sys.argv[0], run_name='__main__')";

pub fn build(&Order { project, site, .. }: &Order) -> Result<Built> {
    let folder = site.scratch.path();
    let script = folder.join("solution.py");
    files::write(&script, readable(project.main()))?;
    tools::compile(&site.scratch, &interpreter()?, &["-m", "py_compile", "solution.py"])?;
    lay_out_modules(project, folder)?;
    Ok(launch(project, &script, folder)?.into())
}

fn has_modules(project: &Project) -> bool {
    project.others().any(|other| other.language == Some(Language::Python))
}

/// Writes the project's files into `folder`, if some of them may be imported.
pub fn lay_out_modules(project: &Project, folder: &Path) -> Result<()> {
    if has_modules(project) {
        for file in project.others().chain([project.main()]) {
            files::write(&folder.join(file.place()), readable(file))?;
        }
    }
    Ok(())
}

/// Runs `script` as the project's main source. Its modules have been laid out in `folder`.
pub fn launch(project: &Project, script: &Path, folder: &Path) -> Result<Launch> {
    let script = script.to_string_lossy();
    if !has_modules(project) {
        return Ok(Launch::of(&interpreter()?, &[&script]));
    }
    let modules = folder.join(project.main().place().with_file_name(""));
    let arguments = ["-B", "-c", BESIDE_MODULES, &modules.to_string_lossy(), &script];
    Ok(Launch::of(&interpreter()?, &arguments))
}

/// A source in UTF-8, unless it declares its own encoding.
fn readable(source: &SourceFile) -> Vec<u8> {
    let text = text::decode(&source.bytes);
    let declares_encoding = pattern!(r"\A(.*\n)?[ \t]*#.*coding[:=]").is_match(&text);
    if declares_encoding && Encoding::for_bom(&source.bytes).is_none() {
        source.bytes.clone()
    } else {
        text.into_owned().into()
    }
}

/// A Python 3, as it is in the user's shell.
#[derive(Deserialize)]
pub(super) struct Installation {
    interpreter: PathBuf,
    /// The interpreter's `sys.path`.
    pub search_path: Vec<PathBuf>,
    /// Where `pip install --user` puts packages.
    pub user_base: PathBuf,
}

/// The real interpreter, behind any wrapper.
pub fn interpreter() -> Result<PathBuf> {
    Ok(installation()?.interpreter.clone())
}

/// The first Python 3 on PATH. A command of that name may be a slow wrapper, Python 2, or on Windows
/// a stub that only points to the Store. So each is asked about itself, in JSON, which is ASCII in
/// every code page.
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
