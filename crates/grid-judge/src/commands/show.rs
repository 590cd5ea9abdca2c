//! The pieces of output that several commands share.

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use judge_runner::text::inert;
use judge_runner::{Code, Flavour, Program, RunError, SHORTCOMING, Submission};

use crate::console;
use crate::console::Console;
use crate::diagnosis::{FailureView, Finding, Report};
use crate::problem::{Problem, TestRun};

/// Builds the user's program. If that fails, a script gets its object all the same.
pub fn build(console: Console, submission: &Submission) -> Result<Program> {
    let (name, language) = (submission.origin.name(), submission.origin.language());
    submission.build(Flavour::Judge).or_else(|error| {
        let blame = match error {
            RunError::Refused(_) if judge_repair::takes(language) => {
                "does not build (the `fix` command may mend that)"
            }
            RunError::Refused(_) => "does not build",
            RunError::NoTool(_) | RunError::BrokenTool(..) | RunError::HiddenTool(..) => {
                "cannot be built here"
            }
            _ => return Err(error.into()),
        };
        console.emit(&Report::unbuilt(name.into(), error.to_string()))?;
        Err(error).context(format!("{} {blame}", inert(name)))
    })
}

/// In its colour, padded to `width`.
pub fn code(code: Code, width: usize) -> String {
    let colour = if code == Code::Accepted { AnsiColor::Green } else { AnsiColor::Red };
    console::painted(colour, format_args!("{code:<width$}"))
}

/// The input, what the program made of it, and the right answer.
pub fn failure(console: Console, problem: &Problem, found: &TestRun) -> Result<()> {
    let FailureView { remark, input, outcome, right_answer: picture } =
        FailureView::new(problem, found, &console::picture);
    console.say(format_args!("\n{} on this input:\n", code(found.run.verdict.code(), 0)))?;
    remark.map_or(Ok(()), |remark| console.say(format_args!("({remark})")))?;
    console.say(format_args!("{input}\n{outcome}"))?;
    picture.map_or_else(|| console.say(""), |picture| right_answer(console, &picture))
}

pub fn right_answer(console: Console, picture: &str) -> Result<()> {
    console.say(format_args!("\nThe right answer: {picture}"))
}

/// The first line of a command's work.
pub fn heading(console: Console, problem: &Problem, submission: &Submission) -> Result<()> {
    let stop = if problem.grid.is_some() { ':' } else { ';' };
    console.say(format_args!("{}{stop} {submission}", problem.summary()))?;
    SHORTCOMING.map_or(Ok(()), |shortcoming| console.say(format_args!("note: {shortcoming}")))
}

/// A test's line.
pub fn test(console: Console, TestRun { test, run }: &TestRun) -> Result<()> {
    let (code, name) = (code(run.verdict.code(), 4), inert(&test.name));
    console.say(format_args!("{code} {name:<32} {}", run.usage()))
}

pub fn findings(console: Console, label: &str, findings: &[Finding]) -> Result<()> {
    findings.iter().try_for_each(|Finding { id, text, .. }| {
        console.say(console::wrapped(&format!("{label} ({id}): {text}")))
    })
}
