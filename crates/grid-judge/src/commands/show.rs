//! The pieces of output that several commands share.

use anstyle::AnsiColor;
use anyhow::{Context, Result};

use crate::case::{Case, input_of};
use crate::console::{self, Console};
use crate::finding::Finding;
use crate::fix;
use crate::problem::Problem;
use crate::program::{BuildError, Code, Flavour, Program, ProgramArgs, Verdict};
use crate::report::Report;
use crate::stress::Failure;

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
pub fn failure(console: Console, problem: &Problem, failure: &Failure) -> Result<()> {
    const MOST_SHOWN: usize = 4;
    let Failure { cases, trial } = failure;
    console.say(format_args!("\n{} on this input:\n", code(trial.verdict.code(), 0)))?;
    let shown = match failure.culprit() {
        Some(culprit) if cases.len() > MOST_SHOWN => {
            let count = cases.len();
            console.say(if cases.iter().all(|case| case == culprit) {
                format!("({count} copies of this case)")
            } else {
                format!("({count} cases, this one among them)")
            })?;
            std::slice::from_ref(culprit)
        }
        _ => cases,
    };
    console.say(input_of(shown))?;
    if !matches!(trial.verdict, Verdict::WrongAnswer(_)) {
        let expected = problem.answers(shown).trim_end().replace('\n', "\n          ");
        let (code, usage) = (trial.verdict.code(), trial.usage());
        console.say(format_args!(
            "expected: {expected}\ngot:      {code} after {}",
            usage.trim_start()
        ))?;
    }
    console.say(&trial.verdict)?;
    failure.culprit().map_or(Ok(()), |case| right_answer(console, problem, case))
}

pub fn right_answer(console: Console, problem: &Problem, case: &Case) -> Result<()> {
    let picture = (problem.explain)(case, console::picture_style());
    console.say(format_args!("\nThe right answer: {picture}"))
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
