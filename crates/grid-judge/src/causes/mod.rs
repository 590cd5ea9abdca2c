//! Says why a program fails, from what it does and never from its text.
//!
//! A cause is named only when an experiment bears it out: the same input twice, a case alone and
//! after others, the same cases with and without a trait, the same source built another way.
//!
//! | Module | Asks |
//! | --- | --- |
//! | `repeat` | does it do the same again? |
//! | `reading`, `output` | are its answers there, in whatever form? |
//! | `survey`, `attribution` | which of thousands of cases does it fail, and which mistakes fail those? |
//! | `likeness` | if none, what do the failing cases share? |
//! | `wrong_answers` | the order of those, and whether state leaks or it gives up |
//! | `resources` | why does it take too long, or too much memory? |
//! | `crashes` | where does it stop, as it is or under a sanitizer? |
//!
//! `symptoms` has the words that a problem of the user's own shares with these.

mod attribution;
mod crashes;
mod lab;
mod likeness;
mod output;
mod reading;
mod repeat;
mod resources;
mod survey;
pub mod symptoms;
mod wrong_answers;

use std::thread;

use anyhow::Result;

pub use self::crashes::Rebuilds;
use self::lab::Lab;
pub use self::reading::has_right_answers;
use self::repeat::Baseline;
use crate::advice::FOR_GRIDS;
use crate::case::Case;
use crate::finding::{Finding, Id};
use crate::program::{Code, Program, ProgramArgs, Verdict};
use crate::stress::{self, Failure, Subject};

pub struct Diagnosis<F = Failure> {
    /// The small failure that the causes explain.
    pub failure: F,
    pub causes: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

/// A failure of which nothing more is known.
impl<F> From<F> for Diagnosis<F> {
    fn from(failure: F) -> Self {
        Self { failure, causes: Vec::new(), warnings: Vec::new() }
    }
}

/// The cuts that a program with right answers lacks.
pub fn of_slowness(subject: Subject, suite: &[Vec<Case>]) -> Result<Vec<Finding>> {
    resources::missing_cuts(&Lab::new(subject, suite)?, &[])
}

/// Shrinks the failure that was `found`, and looks for its causes.
pub fn diagnose(
    subject: Subject,
    args: &ProgramArgs,
    suite: &[Vec<Case>],
    found: Failure,
) -> Result<Diagnosis> {
    thread::scope(|scope| {
        // Compiling takes as long as all the rest, so it goes on beside it.
        let is_just_slow = found.trial.verdict == Verdict::TimeLimit
            && !found.cases.iter().all(subject.problem.is_light);
        let building = (!is_just_slow).then(|| scope.spawn(|| Rebuilds::new(args)));
        let lab = Lab::new(subject, suite)?;
        if found.trial.idled {
            let (failure, cause) = resources::waiting(&lab, found)?;
            return Ok(Diagnosis { failure, causes: Vec::from_iter(cause), warnings: Vec::new() });
        }
        let baseline = Baseline::take(&lab, &found)?;
        let steady = if baseline.is_broken(&lab)? {
            None
        } else {
            Some(of_steady(&lab, args, found.clone())?)
        };
        let gives_up =
            steady.iter().flat_map(|(_, causes)| causes).any(|cause| cause.id == Id::GivesUp);
        let (failure, causes) = match steady {
            // Giving up by the clock is unsteady too, but that is not the heart of it.
            Some(steady) if gives_up || !baseline.is_broken_later(&lab, &found)? => steady,
            _ => (found, vec![symptoms::flaky()]),
        };
        let rebuilds = building.and_then(|building| building.join().ok()).unwrap_or_default();
        let is_heavy = matches!(failure.trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && failure.cases.len() > 1;
        let limit = subject.program.time_limit() / 3;
        let rerun =
            |program: &Program| Subject { program, ..subject }.judge_within(&failure.cases, limit);
        let (causes, mut warnings) = if is_heavy {
            (causes, Vec::new())
        } else {
            rebuilds.weigh(causes, &FOR_GRIDS, rerun)?
        };
        warnings.extend(subject.program.lints.iter().cloned());
        Ok(Diagnosis { failure, causes, warnings })
    })
}

/// For a program that does the same on every run.
fn of_steady(lab: &Lab, args: &ProgramArgs, found: Failure) -> Result<(Failure, Vec<Finding>)> {
    let mut failure = stress::shrink(lab.subject, found)?;
    let mut causes = explain(lab, args, &failure)?;
    // On the way, a run may have shown a plainer fault than the one that was found first.
    let is_vague = causes.iter().all(|cause| cause.id == Id::Pattern);
    if let Some(crash) =
        lab.take_exception().filter(|_| is_vague && failure.trial.exception.is_none())
    {
        failure = stress::shrink(lab.subject, crash)?;
        causes = explain(lab, args, &failure)?;
    }
    // The first cause must explain the input that is shown.
    causes.sort_by_key(|cause| cause.example.is_some());
    while let Some(cases) = causes.first_mut().and_then(|cause| cause.example.take()) {
        let trial = lab.subject.judge(&cases)?;
        match trial.verdict {
            Verdict::Accepted => drop(causes.remove(0)),
            _ => failure = Failure { cases, trial },
        }
    }
    Ok((failure, causes))
}

fn explain(lab: &Lab, args: &ProgramArgs, failure: &Failure) -> Result<Vec<Finding>> {
    let Failure { trial, .. } = failure;
    if matches!(trial.verdict.code(), Code::MemoryLimit | Code::RuntimeError)
        && let Some(cause) = resources::big_table(lab, args, failure)?
    {
        return Ok(vec![cause]);
    }
    match (&trial.verdict, &trial.exception) {
        (Verdict::RuntimeError(_), Some(exception)) => {
            Ok(vec![symptoms::thrown(exception, &FOR_GRIDS)])
        }
        (Verdict::WrongAnswer(_), _) => wrong_answers::explain(lab, failure),
        (Verdict::RuntimeError(_), None) => crashes::explain(lab, failure),
        _ => resources::explain(lab, failure),
    }
}
