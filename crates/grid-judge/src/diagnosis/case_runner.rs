//! Runs a program on cases of a built-in problem.

use std::time::Duration;

use anyhow::Result;
use grid_problems::{Case, GridProblem, input_of};
use judge_runner::{Run, Runnable, Verdict};

use crate::problem::{Test, TestRun};

/// A program and the problem that it claims to solve.
#[derive(Clone, Copy)]
pub struct CaseRunner<'a> {
    pub problem: &'static GridProblem,
    pub program: &'a dyn Runnable,
}

impl CaseRunner<'_> {
    pub fn judge(self, cases: &[Case]) -> Result<Run> {
        self.judge_within(cases, self.program.time_limit())
    }

    pub fn judge_within(self, cases: &[Case], limit: Duration) -> Result<Run> {
        Ok(self.program.judge_within(
            input_of(cases).as_bytes(),
            &self.problem.answers(cases),
            limit,
        )?)
    }

    /// Keeps the `cases` that a `run` has failed.
    pub fn failure(self, cases: Vec<Case>, run: Run) -> TestRun {
        TestRun { test: Test::of_cases(self.problem, cases), run }
    }

    /// What a run on no cases takes. For a program that does not end there, an estimate.
    pub fn start_up(self) -> Result<Duration> {
        let run = self.judge_within(&[], self.program.time_limit() / 4)?;
        let has_ended = !matches!(run.verdict, Verdict::TimeLimit | Verdict::Flood);
        Ok(if has_ended { run.time } else { self.program.language().textbook_time(0, 0) })
    }

    /// Whether the textbook algorithm, in the program's language, needs under a quarter of the
    /// limit. Only then does a timeout count against the program.
    pub fn is_fair(self, cases: &[Case]) -> bool {
        const MOST_STEPS: u64 = 10_000_000;
        let steps = cases.iter().try_fold(0, |steps, case| {
            Some(steps + (self.problem.textbook_steps)(case, MOST_STEPS - steps)?)
        });
        let time = |steps| self.program.language().textbook_time(cases.len() as u64, steps);
        steps.is_some_and(|steps| time(steps) < self.program.time_limit() / 4)
    }
}
