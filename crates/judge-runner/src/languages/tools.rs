//! Finds and runs compilers.

use std::path::{Path, PathBuf};

use crate::error::{Result, RunError};
use regex::{Captures, Regex};

use crate::pattern;
use crate::program::{Note, NoteKind};
use crate::sandbox::Stage;
use crate::supervisor::{Execution, Job, Launch, Limits, Scratch, Supervision};
use crate::text::excerpt;

/// The first of `names` that is installed.
pub(crate) fn find(names: &[&'static str]) -> Result<PathBuf> {
    let found = names.iter().find_map(|name| which::which(name).ok());
    Ok(std::path::absolute(found.ok_or(RunError::NoTool(names[0]))?)?)
}

/// Runs a compiler, and returns its warnings. If it refuses, the error has its messages.
pub(crate) fn compile(scratch: &Scratch, compiler: &Path, arguments: &[&str]) -> Result<String> {
    const MOST_LINES: usize = 30;
    let (name, run) =
        (compiler.file_stem().unwrap_or_default().display(), run(scratch, compiler, arguments)?);
    if run.measured.stopped.is_some() {
        return Err(RunError::Failed("the compiler", run.trouble()));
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
    Err(RunError::Refused(format!("{name} says:\n{}", messages.join("\n"))))
}

/// Up to `most` of a compiler's `warnings` that `kinds` matches.
pub(super) fn lints(warnings: &str, kinds: &Regex, most: usize) -> Vec<Note> {
    let found =
        pattern!(r"(?m)^(?:solution\.c|solution\.cpp|\S+\.java):(\d+):(?:\d+:)? warning: (.*)")
            .captures_iter(warnings);
    let lint = |found: Captures| {
        let text =
            format!("the compiler says of line {}: {}", &found[1], excerpt(found[2].trim_end()));
        Note { kind: NoteKind::Lint, text, line: found[1].parse().ok() }
    };
    found.filter(|found| kinds.is_match(&found[2])).take(most).map(lint).collect()
}

/// A note for each of a C compiler's `warnings`, but those that mending a program may well bring.
pub(super) fn warning_kinds(warnings: &str) -> impl Iterator<Item = Note> {
    let kinds =
        pattern!(r"(?m)^solution\.c(?:pp)?:.* warning: .*\[(-W[^\]]+)\]").captures_iter(warnings);
    let harmless = pattern!(
        "unused-(variable|but-set|parameter|result|function)|maybe-uninit|misleading-indent|sign-compare"
    );
    kinds.filter(|found| !harmless.is_match(&found[1])).map(|found| Note {
        kind: NoteKind::Warning,
        text: found[1].into(),
        line: None,
    })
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
