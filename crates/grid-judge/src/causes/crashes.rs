//! Where a program stops, as it is or under a sanitizer.

use anyhow::Result;

use super::attribution::Attribution;
use super::lab::Lab;
use super::survey::Survey;
use super::{output, wrong_answers};
use crate::finding::{Finding, Id};
use crate::pattern::pattern;
use crate::program::{Ending, Exception, Flavour, PYTHON_2, Program, ProgramArgs, Trial, Verdict};
use crate::sanitizer::{ENDLESS_RECURSION, Stop};
use crate::stress::{Failure, Subject};

pub fn thrown(Exception { message, line }: &Exception) -> Finding {
    let advice = if pattern!(r"NameError.*'(raw_input|xrange)'").is_match(message) {
        PYTHON_2
    } else if pattern!(r"(?i)index|out.of.range|KeyError").is_match(message) {
        "Check all four bounds before you look at a cell, and make each table large enough."
    } else if pattern!(r"Recursion|StackOverflow").is_match(message) {
        ENDLESS_RECURSION
    } else if pattern!(r"EOF|ValueError|NoSuchElement|InputMismatch|NumberFormat|StopIteration")
        .is_match(message)
    {
        "It reads something other than what the input holds: three numbers, then one word for each row."
    } else if pattern!(r"FileNotFound|NoSuchFile").is_match(message) {
        "A judge has no files of yours: read standard input."
    } else {
        "Run it on this input, and look at the values there."
    };
    let place = line.map(|line| format!(" at line {line}")).unwrap_or_default();
    Finding::new(Id::Exception, format!("It stops{place} with `{message}`. {advice}")).at(*line)
}

/// For a crash or an exit code with no exception.
pub fn explain(lab: &Lab, failure: &Failure) -> Result<Vec<Finding>> {
    let (Ending::Exit(code), Some(reading)) =
        (&failure.trial.ending, lab.read(&failure.cases, &failure.trial))
    else {
        let leaks = wrong_answers::fails_only_together(lab, failure)?;
        return Ok(Vec::from_iter(leaks.then(wrong_answers::state_leak)));
    };
    let text = format!(
        "It gives its answers and then ends with exit code {code}, which a judge takes for a crash. \
         End with `return 0` or `exit(0)`."
    );
    let survey = Survey::in_batches(lab, &[])?;
    let mistakes = Attribution::new(lab, &survey.seen).findings(lab, None);
    Ok([vec![Finding::new(Id::ExitCode, text)], output::form(&reading), mistakes].concat())
}

/// Other builds of a C or C++ source, where they are to be had.
#[derive(Default)]
pub struct Rebuilds {
    sanitized: Option<Program>,
    unoptimized: Option<Program>,
}

impl Rebuilds {
    pub fn new(args: &ProgramArgs) -> Self {
        Self {
            sanitized: args.rebuild(Flavour::Sanitized),
            unoptimized: args.rebuild(Flavour::Unoptimized),
        }
    }

    /// Adds undefined behaviour to the `causes` if it is what makes the program fail. Many programs
    /// have some that does no harm, and beside a cause that fits, it is only a warning.
    pub fn weigh(
        &self,
        subject: Subject,
        failure: &Failure,
        mut causes: Vec<Finding>,
    ) -> Result<(Vec<Finding>, Vec<Finding>)> {
        let has = |id| causes.iter().any(|cause| cause.id == id);
        let is_open = causes.iter().all(|cause| cause.id.is_symptom());
        let (is_flaky, is_endless) = (has(Id::Flaky), has(Id::Endless));
        let is_heavy = matches!(failure.trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && failure.cases.len() > 1;
        if is_heavy || has(Id::BigTable) {
            return Ok((causes, Vec::new()));
        }
        let rerun = |program: Option<&Program>| -> Result<Option<Trial>> {
            let limit = subject.program.time_limit() / 3;
            program
                .map(|program| Subject { program, ..subject }.judge_within(&failure.cases, limit))
                .transpose()
        };
        let stop = rerun(self.sanitized.as_ref())?.and_then(|trial| Stop::in_report(&trial.errors));
        if let Some(thrown) = causes.iter_mut().find(|cause| cause.id == Id::Exception) {
            if let Some(Stop { line, .. }) = stop {
                thrown.line = Some(line);
                thrown.text = format!("{} It is thrown from line {line}.", thrown.text);
            }
            return Ok((causes, Vec::new()));
        }
        let passes_unoptimized = is_open
            && !is_flaky
            && rerun(self.unoptimized.as_ref())?
                .is_some_and(|trial| trial.verdict == Verdict::Accepted);
        let finding = match stop {
            Some(stop) if stop.is_overflow() && is_endless => None,
            Some(stop) => Some(stop.finding()),
            None => passes_unoptimized.then(|| {
                Finding::new(
                    Id::UndefinedBehaviour,
                    "It passes this input when built with -O0 and fails it with -O2, so it relies on \
                     something that the language leaves undefined. Look for a variable that is read \
                     before it is set, or a missing `return`; `-Wall` often finds them.",
                )
            }),
        };
        match finding {
            Some(finding) if is_open => {
                causes.retain(|cause| cause.id != Id::Pattern && (is_flaky || !passes_unoptimized));
                Ok(([vec![finding], causes].concat(), Vec::new()))
            }
            other => Ok((causes, Vec::from_iter(other))),
        }
    }
}
