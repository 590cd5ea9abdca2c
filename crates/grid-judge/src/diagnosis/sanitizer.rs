//! What a build with sanitizers, or with no optimisation, says of a C or C++ program.

use anyhow::Result;
use grid_problems::{CaseStream, GridProblem};
use judge_runner::languages::Stop;
use judge_runner::{Flavour, Runnable, Verdict};

use super::advice::Advice;
use crate::diagnosis::{Finding, Id};
use crate::problem::{Problem, Test, TestRun};

/// The first input on which a `sanitized` build stops, and its complaint.
pub fn first_stop(
    problem: &Problem,
    sanitized: &dyn Runnable,
) -> Result<Option<(Finding, TestRun)>> {
    const MOST_TIMEOUTS: usize = 2;
    let tests = match problem.grid {
        Some(grid) => Box::new(of_every_size(grid).map(Ok)),
        None => problem.common_tests(),
    };
    let mut timeouts = 0;
    for test in tests {
        let test = test?;
        let run = sanitized.judge(&test.input, &test.expected)?;
        // Its frames are several times as large, so its stack may overflow where the judge's does not.
        if let Some(stop) = Stop::in_report(&run.errors).filter(|stop| !stop.is_overflow()) {
            return Ok(Some((finding(&stop, Advice::of(problem)), TestRun { test, run })));
        }
        timeouts += usize::from(run.verdict == Verdict::TimeLimit);
        if timeouts == MOST_TIMEOUTS {
            break;
        }
    }
    Ok(None)
}

/// Cases that any program gets through come first, as a run may time out.
fn of_every_size(grid: &'static GridProblem) -> impl Iterator<Item = Test> {
    let mut cases = CaseStream::new(grid, 0).take_plain(3000);
    cases.extend((grid.judge_suite)().into_iter().flat_map(|(_, cases)| cases));
    cases.retain(|case| (grid.textbook_steps)(case, 1000).is_some());
    let (light, others) = cases.into_iter().partition(grid.is_light);
    [light, others].into_iter().map(|cases| Test::of_cases(grid, cases))
}

/// Other builds of a C or C++ source, where they are to be had.
pub struct Rebuilds {
    sanitized: Option<Box<dyn Runnable>>,
    unoptimized: Option<Box<dyn Runnable>>,
}

impl Rebuilds {
    pub fn new(program: &dyn Runnable) -> Result<Self> {
        Ok(Self {
            sanitized: program.rebuild(Flavour::Sanitized)?,
            unoptimized: program.rebuild(Flavour::Unoptimized)?,
        })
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
            if let Some(Stop { line: Some(line), .. }) = stop {
                thrown.line = Some(line);
                thrown.text = format!("{} It is thrown from line {line}.", thrown.text);
            }
            return Ok(None);
        }
        let passes_unoptimized = is_open
            && !is_flaky
            && rerun(self.unoptimized.as_deref())?
                .is_some_and(|run| run.verdict == Verdict::Accepted);
        let is_explained = stop.is_some();
        let undefined = match stop {
            Some(stop) if stop.is_overflow() && is_endless => None,
            Some(stop) => Some(finding(&stop, Advice::of(problem))),
            None => passes_unoptimized.then(|| {
                Finding::new(
                    Id::UndefinedBehaviour,
                    "It passes this input when built with -O0 and fails it with -O2, so it relies on \
                     something that the language leaves undefined. Look for a variable that is read \
                     before it is set, or a missing `return`; `-Wall` often finds them.",
                )
            }),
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

fn finding(stop: &Stop, advice: &Advice) -> Finding {
    let Stop { line, complaint, is_deep } = stop;
    let advice = if complaint.contains("without returning") {
        "Give the function a `return` on every path, or make it `void`."
    } else if complaint.contains("shift") {
        "An `int` has 32 bits: use `1ULL <<` and a 64-bit mask."
    } else if stop.is_overflow() && *is_deep {
        advice.recursion
    } else if stop.is_overflow() {
        "An index is far outside a local array, or the array is too large. Set each index and size before you use it."
    } else if complaint.starts_with("index -") {
        "Test that an index is not negative before you use it."
    } else if complaint.contains("integer overflow") {
        "The value is too large for its type: use `long long`, or reduce it sooner."
    } else if complaint.contains("division by zero") || complaint == "FPE" {
        "Test the divisor first."
    } else {
        advice.overrun
    };
    let place = line.map_or("it".into(), |line| format!("at line {line}"));
    let text = format!("A build with checks stops {place}: {complaint}. {advice}");
    Finding::new(Id::UndefinedBehaviour, text).at(*line)
}
