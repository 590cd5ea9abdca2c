//! Finds and runs compilers.

use std::path::{Path, PathBuf};

use grid_messages::{phrase, tr};

use super::mingw;
use crate::error::{Result, RunError};
use crate::pattern;
use crate::sandbox::Stage;
use crate::supervisor::{Execution, Job, Launch, Limits, MIB, Scratch, Setting};
use crate::text::excerpt;

/// A refusal shows so many lines of the compiler's messages.
const MOST_LINES: usize = 24;
const MOST_OUTPUT: u64 = 256 * MIB;

/// The first of `names` that is installed.
pub fn find(names: &[&'static str]) -> Result<PathBuf> {
    let on_path = names.iter().find_map(|name| which::which(name).ok());
    let found = on_path
        .or_else(|| mingw::folders().find_map(|folder| which::which(folder.join(names[0])).ok()));
    Ok(std::path::absolute(found.ok_or(RunError::NoTool(names[0]))?)?)
}

/// Runs a compiler, and returns its warnings. If it refuses, the error has its first messages.
pub fn compile(
    scratch: &Scratch,
    compiler: &Path,
    arguments: &[impl AsRef<str>],
) -> Result<String> {
    let run = run(scratch, compiler, arguments)?;
    if run.measured.stopped.is_some() {
        return Err(RunError::Failed(phrase!("compiler"), run.trouble()));
    }
    if run.has_succeeded() {
        return Ok(run.errors);
    }
    let name = compiler.file_stem().unwrap_or_default().display();
    Err(RunError::Refused(format!("{}\n{}", tr!("compiler-says", name), first_errors(&run.errors))))
}

/// Runs a compiler on a draft. If it refuses, the error has all its messages as they are.
pub fn compile_draft(
    scratch: &Scratch,
    compiler: &Path,
    arguments: &[impl AsRef<str>],
) -> Result<()> {
    let run = run(scratch, compiler, arguments)?;
    if run.has_succeeded() { Ok(()) } else { Err(RunError::Refused(run.errors)) }
}

/// The first of a compiler's `messages`, less the warnings, which would push the errors out of sight.
fn first_errors(messages: &str) -> String {
    // An older gcc remarks on the options that are meant for a newer one, and a linker on its own files.
    let chatter =
        pattern!(r"intended to silence|^collect2|linker command failed|\.o: [iI]n function");
    let linkers_places = pattern!(r"^\S*\bld(\.exe)?: |:\(\.text[^)]*\)");
    let mut lines = Vec::new();
    let mut is_in_warning = false;
    for line in messages.lines() {
        let goes_on = line.starts_with(char::is_whitespace) || line.contains(": note: ");
        is_in_warning = line.contains(": warning: ") || is_in_warning && goes_on;
        if !is_in_warning && !chatter.is_match(line) && lines.len() < MOST_LINES {
            lines.push(excerpt(&linkers_places.replace_all(line, "")));
        }
    }
    lines.join("\n")
}

/// Runs a tool in `scratch`, as a compiler is run.
pub fn run(scratch: &Scratch, tool: &Path, arguments: &[impl AsRef<str>]) -> Result<Execution> {
    let arguments: Vec<_> = arguments.iter().map(AsRef::as_ref).collect();
    let job = Job {
        launch: Launch::of(tool, &arguments),
        stage: Stage::Build,
        limits: Limits::GENEROUS,
        stack: None,
        most_output: MOST_OUTPUT,
    };
    scratch.run(&job, Some(scratch.path()), &[])
}

/// Asks a tool about itself. The tool is not confined, since a version manager's stand-in needs the
/// user's settings.
pub(super) fn ask(tool: &Path, arguments: &[&str]) -> Option<Execution> {
    let scratch = Scratch::new(Setting::default()).ok()?;
    run(&scratch, &std::path::absolute(tool).ok()?, arguments).ok()
}
