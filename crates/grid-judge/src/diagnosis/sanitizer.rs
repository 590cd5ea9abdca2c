//! What a build with sanitizers, or with no optimisation, says of a C or C++ program.

use anyhow::Result;
use grid_messages::tr;
use judge_runner::languages::Stop;
use judge_runner::{Flavour, Runnable, Verdict};

use super::symptoms::{self, Scope};
use crate::diagnosis::{Finding, Id};
use crate::problem::{Problem, Test, TestRun, test_runs};

/// The first input on which a `sanitized` build stops, and its complaint.
pub fn first_stop(
    problem: &Problem,
    sanitized: &dyn Runnable,
) -> Result<Option<(Finding, TestRun)>> {
    const MOST_TIMEOUTS: usize = 2;
    let tests = match problem.grid {
        Some(grid) => Box::new(problem.of_every_size(grid).iter().cloned().map(Ok)),
        None => problem.common_tests(),
    };
    let mut timeouts = 0;
    let judge =
        |test: &Test, limit| Ok(sanitized.judge_within(&test.input, &test.expected, limit)?);
    for result in test_runs::of(tests, sanitized, judge) {
        let TestRun { test, run } = result?;
        // Its frames are several times as large, so its stack may overflow where the judge's does not.
        if let Some(stop) = Stop::in_report(&run.errors).filter(|stop| !stop.is_overflow()) {
            return Ok(Some((
                symptoms::undefined(&stop, Scope::of(problem)),
                TestRun { test, run },
            )));
        }
        timeouts += usize::from(run.verdict == Verdict::TimeLimit);
        if timeouts == MOST_TIMEOUTS {
            break;
        }
    }
    Ok(None)
}

/// Other builds of a C or C++ source, where they are to be had.
pub struct Rebuilds<'a> {
    program: &'a dyn Runnable,
    sanitized: Option<Box<dyn Runnable>>,
}

impl<'a> Rebuilds<'a> {
    pub fn new(program: &'a dyn Runnable) -> Result<Self> {
        Ok(Self { program, sanitized: program.rebuild(Flavour::Sanitized)? })
    }

    /// Adds undefined behaviour to the `causes` if it is what makes the program fail. Many programs
    /// have some that does no harm, and beside a cause that fits, it is returned as a warning.
    pub fn weigh(
        &self,
        problem: &Problem,
        failure: &TestRun,
        causes: &mut Vec<Finding>,
    ) -> Result<Option<Finding>> {
        let has = |id| causes.iter().any(|cause| cause.id == id);
        let is_open = causes.iter().all(|cause| cause.id.is_symptom());
        let (is_flaky, is_endless) = (has(Id::Flaky), has(Id::Endless));
        if has(Id::BigTable) {
            return Ok(None);
        }
        // An endless loop is as endless in a part of the time.
        let part = if failure.run.verdict == Verdict::TimeLimit { 3 } else { 1 };
        let rerun = |program: Option<&dyn Runnable>| {
            program
                .map(|program| {
                    problem.judge_within(program, &failure.test, program.time_limit() / part)
                })
                .transpose()
        };
        let stop = rerun(self.sanitized.as_deref())?.and_then(|run| Stop::in_report(&run.errors));
        if let Some(thrown) = causes.iter_mut().find(|cause| cause.id == Id::Exception) {
            if thrown.line.is_none() {
                *thrown = symptoms::placed(thrown.clone(), stop.and_then(|stop| stop.line));
            }
            return Ok(None);
        }
        let passes_unoptimized = is_open
            && !is_flaky
            && (stop.is_none() || causes.iter().any(|cause| cause.id != Id::Pattern))
            && rerun(self.program.rebuild(Flavour::Unoptimized)?.as_deref())?
                .is_some_and(|run| run.verdict == Verdict::Accepted);
        let is_explained = stop.is_some();
        let undefined = match stop {
            Some(stop) if stop.is_overflow() && is_endless => None,
            Some(stop) => Some(symptoms::undefined(&stop, Scope::of(problem))),
            None => passes_unoptimized
                .then(|| Finding::new(Id::UndefinedBehaviour, tr!("passes-unoptimized"))),
        };
        match undefined {
            Some(finding) if is_open => {
                causes.retain(|cause| {
                    cause.id != Id::Pattern
                        && !(is_explained && cause.id == Id::Flaky)
                        && !passes_unoptimized
                });
                causes.insert(0, finding);
                Ok(None)
            }
            other => Ok(other),
        }
    }
}
