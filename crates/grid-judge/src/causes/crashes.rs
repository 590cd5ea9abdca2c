//! Where a program stops, as it is or under a sanitizer.

use anyhow::Result;

use super::attribution::Attribution;
use super::lab::Lab;
use super::survey::Survey;
use super::{output, symptoms, wrong_answers};
use crate::advice::Advice;
use crate::finding::{Finding, Id};
use crate::program::{Ending, Flavour, Program, ProgramArgs, Trial, Verdict};
use crate::sanitizer::Stop;
use crate::stress::Failure;

/// For a crash or an exit code with no exception.
pub fn explain(lab: &Lab, failure: &Failure) -> Result<Vec<Finding>> {
    let (Ending::Exit(code), Some(reading)) =
        (&failure.trial.ending, lab.read(&failure.cases, &failure.trial))
    else {
        let leaks = wrong_answers::fails_only_together(lab, failure)?;
        return Ok(Vec::from_iter(leaks.then(wrong_answers::state_leak)));
    };
    let survey = Survey::in_batches(lab, &[])?;
    let mistakes = Attribution::new(lab, &survey.seen).findings(lab, None);
    Ok([vec![symptoms::exit_code(*code)], output::form(&reading), mistakes].concat())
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
    /// `rerun` runs another build on the failing input.
    pub fn weigh(
        &self,
        mut causes: Vec<Finding>,
        advice: &Advice,
        rerun: impl Fn(&Program) -> Result<Trial>,
    ) -> Result<(Vec<Finding>, Vec<Finding>)> {
        let has = |id| causes.iter().any(|cause| cause.id == id);
        let is_open = causes.iter().all(|cause| cause.id.is_symptom());
        let (is_flaky, is_endless) = (has(Id::Flaky), has(Id::Endless));
        if has(Id::BigTable) {
            return Ok((causes, Vec::new()));
        }
        let rerun = |program: Option<&Program>| program.map(&rerun).transpose();
        let stop = rerun(self.sanitized.as_ref())?.and_then(|trial| Stop::in_report(&trial.errors));
        if let Some(thrown) = causes.iter_mut().find(|cause| cause.id == Id::Exception) {
            if let Some(Stop { line: Some(line), .. }) = stop {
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
            Some(stop) => Some(stop.finding(advice)),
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
