//! Finds and runs compilers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use regex::{Captures, Regex};

use super::error::BuildError;
use crate::console::excerpt;
use crate::finding::{Finding, Id};
use crate::pattern::pattern;
use crate::supervisor::{Ending, Job, Launch, Limits, Role, Run, Scratch};

/// The first of `names` that is installed.
pub fn find(names: &[&'static str]) -> Result<PathBuf> {
    let found = names.iter().find_map(|name| which::which(name).ok());
    Ok(std::path::absolute(found.ok_or(BuildError::NoTool(names[0]))?)?)
}

/// Runs a compiler, and returns its warnings. If it fails, the error has its messages.
pub fn compile(
    scratch: &Scratch,
    compiler: &Path,
    arguments: &[&str],
) -> Result<Result<String, BuildError>> {
    const MOST_LINES: usize = 30;
    let (name, run) =
        (compiler.file_stem().unwrap_or_default().display(), run(scratch, compiler, arguments)?);
    if run.report.stopped.is_some() {
        bail!(BuildError::Refused(format!("{name} ran past its limits")));
    } else if run.report.ending == Ending::Exit(0) {
        return Ok(Ok(run.errors));
    }
    // Warnings would push the first error out of sight.
    let mut is_warning = false;
    let lines = run.errors.lines().filter(|line| {
        is_warning = line.contains(": warning: ")
            || is_warning && (line.starts_with(char::is_whitespace) || line.contains(": note: "));
        // An older gcc remarks on the options that are meant for a newer one.
        !is_warning && !line.contains("intended to silence")
    });
    let messages: Vec<_> = lines.take(MOST_LINES).map(excerpt).collect();
    Ok(Err(BuildError::Refused(format!("{name} says:\n{}", messages.join("\n")))))
}

/// Compiles with each set of arguments until one works. If none does, the error is the first one's.
pub fn compile_any<'a>(
    scratch: &Scratch,
    compiler: &Path,
    attempts: impl IntoIterator<Item = Vec<&'a str>>,
) -> Result<String> {
    let mut refusals = Vec::new();
    for arguments in attempts {
        match compile(scratch, compiler, &arguments)? {
            Ok(warnings) => return Ok(warnings),
            Err(refusal) => refusals.push(refusal),
        }
    }
    Err(refusals.into_iter().next().context("there was nothing to compile")?.into())
}

/// The first few of a compiler's `warnings` that `kinds` matches.
pub fn lints(warnings: &str, kinds: &Regex) -> Vec<Finding> {
    let found =
        pattern!(r"(?m)^(?:solution\.c|solution\.cpp|\S+\.java):(\d+):(?:\d+:)? warning: (.*)")
            .captures_iter(warnings);
    let lint = |found: Captures| {
        let text =
            format!("the compiler says of line {}: {}", &found[1], excerpt(found[2].trim_end()));
        Finding::new(Id::Compiler, text).at(found[1].parse().ok())
    };
    found.filter(|found| kinds.is_match(&found[2])).take(3).map(lint).collect()
}

pub fn run(scratch: &Scratch, tool: &Path, arguments: &[&str]) -> Result<Run> {
    let job = Job {
        launch: Launch::of(tool, arguments),
        role: Role::Build,
        limits: Limits::GENEROUS,
        stack: None,
        most_output: 1 << 28,
    };
    scratch.run(&job, Some(scratch.path()), &[])
}

/// Asks a tool about itself. It is not confined, since a version manager's stand-in needs the user's
/// settings.
pub fn ask(tool: &Path, arguments: &[&str]) -> Option<Run> {
    run(&Scratch::new(None).ok()?, &std::path::absolute(tool).ok()?, arguments).ok()
}
