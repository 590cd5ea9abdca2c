//! Looks for an input that a program fails. In a built-in problem `batches` finds one, and `shrink`
//! makes it small.

mod batches;
mod shrink;
mod tally;

use std::time::{Duration, Instant};

use anyhow::Result;
use grid_problems::CaseStream;
use judge_runner::{Code, Runnable};

pub use self::shrink::shrink;
use self::tally::Tally;
use crate::diagnosis::case_runner::CaseRunner;
use crate::problem::{Problem, Test, TestRun};

/// How many of a generator's tests a fixed effort is.
const FIXED_TESTS: u64 = 100;

/// When to stop looking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Time(Duration),
    /// After a set number of cases, so that a busy machine tries the same ones.
    Fixed,
}

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub seed: u64,
    pub effort: Effort,
    /// Whether to try the problem's tests as well as new cases.
    pub with_tests: bool,
    /// Is told how many cases have passed.
    pub progress: &'a dyn Fn(u64),
}

impl Plan<'_> {
    /// For a program that has passed the tests.
    pub fn after_tests(seed: u64, effort: Effort) -> Self {
        Self { seed, effort, with_tests: false, progress: &|_| {} }
    }
}

pub fn find_failure(
    problem: &Problem,
    program: &dyn Runnable,
    plan: Plan,
) -> Result<(Tally, Option<TestRun>)> {
    let Some(grid) = problem.grid else {
        return shortest_failure(problem, program, plan, |_| true);
    };
    let suite = if plan.with_tests { super::suite(problem, program)? } else { Vec::new() };
    batches::search(CaseRunner { problem: grid, program }, &suite, plan)
}

/// For a program that is known to be slow. Also returns how many cases it passed.
pub fn find_wrong_answer(
    problem: &Problem,
    program: &dyn Runnable,
) -> Result<(u64, Option<TestRun>)> {
    let Some(grid) = problem.grid else {
        let plan = Plan::after_tests(1, Effort::Time(2 * program.time_limit()));
        let (tally, failure) =
            shortest_failure(problem, program, plan, |code| code > Code::MemoryLimit)?;
        return Ok((tally.total(), failure));
    };
    // These need no cut.
    let stream = CaseStream::new(grid, 2);
    let cases: Vec<_> = stream.filter(grid.is_light).take(16_000).collect();
    let mut runs =
        cases.chunks(500).map(|cases| problem.judge(program, Test::of_cases(grid, cases.into())));
    let failure = runs.find(|result| result.as_ref().map_or(true, TestRun::has_failed));
    Ok((cases.len() as u64, failure.transpose()?))
}

/// An input that is just text cannot be shrunk, so this goes on after a failure. A verdict is a
/// failure only if it `counts`.
fn shortest_failure(
    problem: &Problem,
    program: &dyn Runnable,
    plan: Plan,
    counts: fn(Code) -> bool,
) -> Result<(Tally, Option<TestRun>)> {
    let (mut tally, mut best) = (Tally::default(), None::<TestRun>);
    let mut attempt = |test: Test, may_time_out: bool| -> Result<()> {
        if best.as_ref().is_none_or(|best| test.input.len() < best.test.input.len())
            && tally.see(&test.input)
        {
            let result = problem.judge(program, test)?;
            match result.run.verdict.code() {
                Code::Accepted => tally.tried += 1,
                Code::TimeLimit if may_time_out => tally.cut_short += 1,
                code if counts(code) => best = Some(result),
                _ => tally.cut_short += 1,
            }
            (plan.progress)(tally.total());
        }
        Ok(())
    };
    if plan.with_tests {
        for test in problem.common_tests() {
            attempt(test?, false)?;
        }
    }
    if let Some(generator) = &problem.generator {
        let began = Instant::now();
        let goes_on = |&index: &u64| match plan.effort {
            Effort::Time(time) => began.elapsed() < time,
            Effort::Fixed => index < FIXED_TESTS,
        };
        for index in (0..).take_while(goes_on) {
            let (test, time) = generator.test(plan.seed, index, plan.effort == Effort::Fixed)?;
            attempt(test, 2 * time > program.time_limit())?;
        }
    }
    Ok((tally, best))
}
