//! The pieces of output that several commands share.

use anstyle::AnsiColor;
use anyhow::{Result, anyhow};
use grid_messages::tr;
use judge_runner::text::inert;
use judge_runner::{Code, Flavour, Program, RunError, Submission};

use crate::console::{self, Console};
use crate::diagnosis::{Finding, Report};
use crate::problem::{Kind, Problem, TestRun};

/// The width of the column of verdicts in a list of tests.
const CODE_WIDTH: usize = 4;

/// Builds the user's program. If that fails, a script gets its object all the same.
pub fn build(console: Console, submission: &Submission) -> Result<Program> {
    let name = submission.origin.name();
    submission.build(Flavour::Judge).or_else(|error| {
        let words = match error {
            RunError::Refused(_) if judge_repair::takes(submission.origin.language()) => {
                format!(
                    "{}\n{error}\n{}",
                    tr!("does-not-compile", name = inert(name)),
                    tr!("fix-may-mend")
                )
            }
            RunError::Refused(_) => {
                format!("{}\n{error}", tr!("does-not-compile", name = inert(name)))
            }
            _ if error.is_of_toolchain() => {
                console.emit(&Report::unjudged(name.into(), error.to_string()))?;
                return Err(error.into());
            }
            _ => return Err(error.into()),
        };
        console.emit(&Report::unbuilt(name.into(), error.to_string()))?;
        Err(anyhow!(words))
    })
}

/// In its colour, padded to `width`.
pub fn code(code: Code, width: usize) -> String {
    console::painted(colour(code), format_args!("{code:<width$}"))
}

/// In its colour, and in words too.
pub fn verdict(code: Code) -> String {
    console::painted(colour(code), code.described())
}

fn colour(code: Code) -> AnsiColor {
    if code == Code::Accepted { AnsiColor::Green } else { AnsiColor::Red }
}

/// The first line of a command's work.
pub fn heading(console: Console, problem: &Problem, submission: &Submission) -> Result<()> {
    let is_own = matches!(problem.kind, Kind::Own { .. });
    let problem = problem.summary();
    console.heading(tr!("heading", problem, is_own, submission), &submission.supervision.remarks())
}

/// A test's line.
pub fn test(console: Console, TestRun { test, run, verdict }: &TestRun) -> Result<()> {
    let code = code(verdict.code(), CODE_WIDTH);
    let name = inert(&test.name);
    console.say(format_args!("{code} {name:<32} {}", run.usage()))
}

pub fn warning(Finding { id, text, .. }: &Finding) -> String {
    console::wrapped(&tr!("warning", id, text))
}
