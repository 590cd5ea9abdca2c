//! The pieces of output that several commands share.

use anstyle::AnsiColor;
use anyhow::{Result, bail};
use grid_messages::tr;
use judge_runner::text::inert;
use judge_runner::{Code, Flavour, Program, RunError, Submission};

use crate::console::{self, Console};
use crate::diagnosis::{Finding, Report};
use crate::problem::{Kind, Problem, TestRun};

/// The width of the column of verdicts in a list of tests.
const CODE_WIDTH: usize = 4;

/// Builds the user's program. If that fails, `--json` still prints the program's report.
pub fn build(console: Console, submission: &Submission) -> Result<Program> {
    let name = submission.origin.name();
    let error = match submission.build(Flavour::Judge) {
        Ok(program) => return Ok(program),
        Err(error) => error,
    };
    if let RunError::Refused(_) = error {
        console.emit(&Report::unbuilt(name.into(), error.to_string()))?;
        let mut lines = vec![tr!("does-not-compile", name = inert(name)), error.to_string()];
        if judge_repair::takes(submission.origin.language()) {
            lines.push(tr!("fix-may-mend"));
        }
        bail!(lines.join("\n"));
    }
    if error.is_of_toolchain() {
        console.emit(&Report::unjudged(name.into(), error.to_string()))?;
    }
    Err(error.into())
}

/// A verdict's abbreviation in its colour, padded to `width`.
pub fn code(code: Code, width: usize) -> String {
    console::painted(colour(code), format_args!("{code:<width$}"))
}

/// A verdict in words and in its colour.
pub fn verdict(code: Code) -> String {
    console::painted(colour(code), code.described())
}

fn colour(code: Code) -> AnsiColor {
    if code == Code::Accepted { AnsiColor::Green } else { AnsiColor::Red }
}

/// Prints the first line of a command's work: the problem, the language and the limits.
pub fn heading(console: Console, problem: &Problem, submission: &Submission) -> Result<()> {
    let is_own = matches!(problem.kind, Kind::Own { .. });
    let problem = problem.summary();
    console.heading(tr!("heading", problem, is_own, submission), &submission.supervision.remarks())
}

/// Prints one test's line: its verdict, name, time and memory.
pub fn test(console: Console, TestRun { test, run, verdict }: &TestRun) -> Result<()> {
    let code = code(verdict.code(), CODE_WIDTH);
    let name = inert(&test.name);
    console.say(format_args!("{code} {name:<32} {}", run.usage()))
}

/// A warning as a paragraph.
pub fn warning(Finding { id, text, .. }: &Finding) -> String {
    console::wrapped(&tr!("warning", id, text))
}
