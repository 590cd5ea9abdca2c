//! The pieces of output that several commands share.

use anstyle::AnsiColor;
use anyhow::{Context, Result};

use crate::console::{self, Console};
use crate::exam::{Counterexample, Exam, Exhibit};
use crate::finding::Finding;
use crate::fix;
use crate::fixtures::Test;
use crate::program::{BuildError, Code, Flavour, Program, ProgramArgs, Trial};
use crate::report::Report;

/// Builds the user's program. If that fails, a script gets its object all the same.
pub fn build(console: Console, args: &ProgramArgs) -> Result<Program> {
    match args.build(Flavour::Judge).map_err(anyhow::Error::downcast) {
        Ok(program) => Ok(program),
        Err(Err(other)) => Err(other),
        Err(Ok::<BuildError, _>(error)) => {
            console.emit(&Report::unbuilt(args.name(), error.to_string()))?;
            let is_mendable =
                matches!(error, BuildError::Refused(_)) && args.language().is_ok_and(fix::takes);
            let offer = if is_mendable { " (the `fix` command may mend that)" } else { "" };
            let blame = if matches!(error, BuildError::Refused(_)) {
                "does not build"
            } else {
                "cannot be built here"
            };
            Err(error).context(format!("{} {blame}{offer}", console::inert(&args.name())))
        }
    }
}

/// In its colour, padded to `width`.
pub fn code(code: Code, width: usize) -> String {
    let colour = if code == Code::Accepted { AnsiColor::Green } else { AnsiColor::Red };
    console::painted(colour, format_args!("{code:<width$}"))
}

/// The input, what the program made of it, and the right answer.
pub fn failure(console: Console, exam: &dyn Exam, found: &Counterexample) -> Result<()> {
    let Exhibit { remark, input, outcome, right_answer: picture } =
        exam.exhibit(found, &console::picture);
    console.say(format_args!("\n{} on this input:\n", code(found.trial.verdict.code(), 0)))?;
    remark.map_or(Ok(()), |remark| console.say(format_args!("({remark})")))?;
    console.say(format_args!("{input}\n{outcome}"))?;
    picture.map_or_else(|| console.say(""), |picture| right_answer(console, &picture))
}

pub fn right_answer(console: Console, picture: &str) -> Result<()> {
    console.say(format_args!("\nThe right answer: {picture}"))
}

/// The first line of a command's work.
pub fn heading(console: Console, name: &str, program: &Program) -> Result<()> {
    console.say(format_args!("{}: {program}", console::inert(name)))
}

/// A test's line.
pub fn test(console: Console, test: &Test, trial: &Trial) -> Result<()> {
    let (code, name) = (code(trial.verdict.code(), 4), console::inert(&test.name));
    console.say(format_args!("{code} {name:<32} {}", trial.usage()))
}

pub fn findings(console: Console, label: &str, findings: &[Finding]) -> Result<()> {
    findings.iter().try_for_each(|Finding { id, text, .. }| {
        console.say(console::wrapped(&format!("{label} ({id}): {text}")))
    })
}

/// The last line of a `verify`.
pub fn overall(console: Console, verdict: Code) -> Result<()> {
    console.say(format_args!("Verdict: {}", code(verdict, 0)))
}
