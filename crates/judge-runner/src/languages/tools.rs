//! Finds and runs compilers.

use std::path::{Path, PathBuf};

use grid_messages::{phrase, tr};

use super::mingw;
use crate::error::{Result, RunError};
use crate::pattern;
use crate::sandbox::Stage;
use crate::supervisor::{Execution, Job, Launch, Limits, Scratch, Supervision};
use crate::text::excerpt;

/// The first of `names` that is installed.
pub(crate) fn find(names: &[&'static str]) -> Result<PathBuf> {
    let on_path = names.iter().find_map(|name| which::which(name).ok());
    let found = on_path
        .or_else(|| mingw::folders().find_map(|folder| which::which(folder.join(names[0])).ok()));
    Ok(std::path::absolute(found.ok_or(RunError::NoTool(names[0]))?)?)
}

/// Runs a compiler, and returns its warnings. If it refuses, the error has its messages.
pub(crate) fn compile(scratch: &Scratch, compiler: &Path, arguments: &[&str]) -> Result<String> {
    const MOST_LINES: usize = 24;
    let (name, run) =
        (compiler.file_stem().unwrap_or_default().display(), run(scratch, compiler, arguments)?);
    if run.measured.stopped.is_some() {
        return Err(RunError::Failed(phrase!("compiler"), run.trouble()));
    } else if run.has_succeeded() {
        return Ok(run.errors);
    }
    // Warnings would push the first error out of sight.
    let mut is_warning = false;
    let lines = run.errors.lines().filter(|line| {
        is_warning = line.contains(": warning: ")
            || is_warning && (line.starts_with(char::is_whitespace) || line.contains(": note: "));
        // An older gcc remarks on the options that are meant for a newer one, and a linker on its own files.
        !is_warning
            && !pattern!(r"intended to silence|^collect2|linker command failed|\.o: [iI]n function")
                .is_match(line)
    });
    let plain =
        |line| excerpt(&pattern!(r"^\S*\bld(\.exe)?: |:\(\.text[^)]*\)").replace_all(line, ""));
    let messages: Vec<_> = lines.take(MOST_LINES).map(plain).collect();
    Err(RunError::Refused(format!("{}\n{}", tr!("compiler-says", name), messages.join("\n"))))
}

/// Runs a tool in `scratch`, as a compiler is run.
pub fn run(scratch: &Scratch, tool: &Path, arguments: &[&str]) -> Result<Execution> {
    let job = Job {
        launch: Launch::of(tool, arguments),
        stage: Stage::Build,
        limits: Limits::GENEROUS,
        stack: None,
        most_output: 1 << 28,
    };
    scratch.run(&job, Some(scratch.path()), &[])
}

/// Asks a tool about itself. It is not confined, since a version manager's stand-in needs the user's
/// settings.
pub(super) fn ask(tool: &Path, arguments: &[&str]) -> Option<Execution> {
    run(&Scratch::new(&Supervision::default()).ok()?, &std::path::absolute(tool).ok()?, arguments)
        .ok()
}
