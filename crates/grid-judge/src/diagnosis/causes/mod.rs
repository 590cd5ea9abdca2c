//! Says why a program for a built-in problem fails, from what it does and never from its text.
//!
//! A cause is named only when an experiment bears it out: the same input twice, a case alone and
//! after others, the same cases with and without a trait, the same source built another way.
//!
//! | Module | Asks |
//! | --- | --- |
//! | `repeat` | does it do the same again? |
//! | `output` | are its answers there, in whatever form? |
//! | `survey`, `attribution` | which of thousands of cases does it fail, and which mistakes fail those? |
//! | `likeness` | if none, what do the failing cases share? |
//! | `wrong_answers` | the order of those, and whether state leaks or it gives up |
//! | `resources` | why does it take too long, or too much memory? |
//! | `crashes` | why does it end badly? |

mod attribution;
mod crashes;
mod experiments;
mod likeness;
mod output;
mod repeat;
mod resources;
mod survey;
mod wrong_answers;

use anyhow::Result;
use grid_problems::Case;
use judge_runner::{Code, Verdict};

use self::experiments::Experiments;
use self::repeat::Baseline;

use super::stress;
use super::symptoms::{self, Scope};
use crate::diagnosis::case_runner::CaseRunner;
use crate::diagnosis::{Finding, Id};
use crate::problem::TestRun;

/// The cuts that a program with right answers lacks.
pub fn of_slowness(runner: CaseRunner, suite: &[Vec<Case>]) -> Result<Vec<Finding>> {
    resources::missing_cuts(&Experiments::new(runner, suite)?, &[])
}

/// Shrinks the failure that was `found`, and looks for its causes.
pub fn of_failure(
    runner: CaseRunner,
    suite: &[Vec<Case>],
    found: TestRun,
) -> Result<(TestRun, Vec<Finding>)> {
    let experiments = Experiments::new(runner, suite)?;
    if found.run.idled {
        let (failure, cause) = resources::waiting(&experiments, found)?;
        return Ok((failure, Vec::from_iter(cause)));
    }
    let baseline = Baseline::take(&experiments, &found)?;
    if !baseline.is_broken(&experiments)? {
        let (failure, causes) = of_steady(&experiments, found.clone())?;
        // Giving up by the clock is unsteady too, but that is not the heart of it.
        if causes.iter().any(|cause| cause.id == Id::GivesUp)
            || !baseline.is_broken_later(&experiments, &found)?
        {
            return Ok((failure, causes));
        }
    }
    Ok((found, vec![symptoms::flaky()]))
}

/// For a program that does the same on every run.
fn of_steady(experiments: &Experiments, found: TestRun) -> Result<(TestRun, Vec<Finding>)> {
    let mut failure = stress::shrink(experiments.runner, found)?;
    let mut causes = explain(experiments, &failure)?;
    // On the way, a run may have shown a plainer fault than the one that was found first.
    let is_vague = causes.iter().all(|cause| cause.id == Id::Pattern);
    if let Some(crash) =
        experiments.take_exception().filter(|_| is_vague && failure.run.exception.is_none())
    {
        failure = stress::shrink(experiments.runner, crash)?;
        causes = explain(experiments, &failure)?;
    }
    // The first cause must explain the input that is shown.
    causes.sort_by_key(|cause| cause.example.is_some());
    while let Some(cases) = causes.first_mut().and_then(|cause| cause.example.take()) {
        let run = experiments.runner.judge(&cases)?;
        match run.verdict {
            Verdict::Accepted => drop(causes.remove(0)),
            _ => failure = experiments.runner.failure(cases, run),
        }
    }
    Ok((failure, causes))
}

fn explain(experiments: &Experiments, failure: &TestRun) -> Result<Vec<Finding>> {
    let TestRun { run, .. } = failure;
    if matches!(run.verdict.code(), Code::MemoryLimit | Code::RuntimeError)
        && let Some(cause) = resources::big_table(experiments, failure)?
    {
        return Ok(vec![cause]);
    }
    match (&run.verdict, &run.exception) {
        (Verdict::RuntimeError(_), Some(exception)) => Ok(vec![symptoms::thrown(
            exception,
            &run.errors,
            experiments.runner.program,
            Scope::Grids,
        )]),
        (Verdict::WrongAnswer(_), _) => wrong_answers::explain(experiments, failure),
        (Verdict::RuntimeError(_), None) => crashes::explain(experiments, failure),
        _ => resources::explain(experiments, failure),
    }
}
