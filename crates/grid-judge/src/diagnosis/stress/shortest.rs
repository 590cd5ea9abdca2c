//! Looks for the shortest failing input among a problem's tests and those of its generator.

use std::time::Instant;

use anyhow::Result;
use judge_runner::{Code, Runnable};

use super::plan::{Effort, Plan};
use super::tally::Tally;
use crate::problem::{Problem, TestGenerator, TestRun};

/// How many of a generator's tests a fixed effort is.
const FIXED_TESTS: u64 = 100;
/// A timeout counts only if the reference needs at most the time limit divided by this.
const FAIR_DIVISOR: u32 = 2;

/// Returns what was tried, and the shortest failure. Only a verdict that `is_failure` is one.
pub fn search(
    problem: &Problem,
    program: &dyn Runnable,
    plan: Plan,
    is_failure: fn(Code) -> bool,
) -> Result<(Tally, Option<TestRun>)> {
    let mut search =
        Search { problem, program, plan, is_failure, tally: Tally::default(), shortest: None };
    if plan.with_tests {
        search.try_tests()?;
    }
    if let Some(generator) = problem.kind.generator() {
        search.try_generated(generator)?;
    }
    Ok((search.tally, search.shortest))
}

struct Search<'a> {
    problem: &'a Problem,
    program: &'a dyn Runnable,
    plan: Plan<'a>,
    is_failure: fn(Code) -> bool,
    tally: Tally,
    shortest: Option<TestRun>,
}

impl Search<'_> {
    /// Runs the tests from the shortest on, up to the first failure.
    fn try_tests(&mut self) -> Result<()> {
        for result in self.problem.runs_on(self.program, self.problem.smallest(usize::MAX)) {
            let result = result?;
            if self.tally.see(&result.test.input) {
                self.record(result);
            }
            if self.shortest.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Goes on after a failure, with those inputs that are shorter.
    fn try_generated(&mut self, generator: &TestGenerator) -> Result<()> {
        let Plan { seed, effort, .. } = self.plan;
        let began = Instant::now();
        for index in 0.. {
            let is_over = match effort {
                Effort::Time(time) => began.elapsed() >= time,
                Effort::Fixed => index == FIXED_TESTS,
            };
            if is_over {
                break;
            }
            let (test, reference_time) = generator.test(seed, index, effort == Effort::Fixed)?;
            let is_shorter =
                self.shortest.as_ref().is_none_or(|best| test.input.len() < best.test.input.len());
            if !is_shorter || !self.tally.see(&test.input) {
                continue;
            }
            let result = self.problem.judge(self.program, test)?;
            let is_fair = FAIR_DIVISOR * reference_time <= self.program.time_limit();
            if result.run.has_timed_out() && !is_fair {
                self.tally.cut_short += 1;
            } else {
                self.record(result);
            }
        }
        Ok(())
    }

    fn record(&mut self, result: TestRun) {
        if !result.has_failed() {
            self.tally.tried += 1;
        } else if (self.is_failure)(result.verdict.code()) {
            self.shortest = Some(result);
        } else {
            self.tally.cut_short += 1;
        }
        (self.plan.progress)(self.tally.total());
    }
}
