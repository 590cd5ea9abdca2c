//! Judges a program on cases of a built-in problem.

use std::time::Duration;

use anyhow::Result;
use grid_problems::{Case, GridProblem};
use judge_runner::{Runnable, Verdict};

use crate::problem::{Problem, Test, TestRun};

/// A run on no cases gets the time limit divided by this.
const START_UP_DIVISOR: u32 = 4;
/// An input is fair if the textbook algorithm needs less than the time limit divided by this.
const FAIR_DIVISOR: u32 = 4;
/// An input that takes the textbook algorithm more steps than this is fair to no language.
const MOST_FAIR_STEPS: u64 = 10_000_000;

/// A program, and the built-in problem that it claims to solve.
#[derive(Clone, Copy)]
pub struct CaseRunner<'a> {
    pub problem: &'a Problem,
    pub grid: &'static GridProblem,
    pub program: &'a dyn Runnable,
}

impl<'a> CaseRunner<'a> {
    /// `None` if the problem's inputs cannot be read as cases.
    pub fn new(problem: &'a Problem, program: &'a dyn Runnable) -> Option<Self> {
        Some(Self { problem, grid: problem.kind.grid()?, program })
    }

    /// Judges the program on one input that holds all the `cases`.
    pub fn judge(self, cases: impl Into<Vec<Case>>) -> Result<TestRun> {
        self.judge_within(cases, self.program.time_limit())
    }

    /// As [`Self::judge`], with `limit` as the time limit.
    pub fn judge_within(self, cases: impl Into<Vec<Case>>, limit: Duration) -> Result<TestRun> {
        self.problem.judge_within(self.program, Test::of_cases(self.grid, cases.into()), limit)
    }

    /// The time that a run on no cases takes. For a program that does not end there, an estimate.
    pub fn start_up(self) -> Result<Duration> {
        let result = self.judge_within([], self.program.time_limit() / START_UP_DIVISOR)?;
        Ok(match result.verdict {
            Verdict::TimeLimit | Verdict::Flood => self.program.language().textbook_time(0, 0),
            _ => result.run.time,
        })
    }

    /// Whether the textbook algorithm, in the program's language, gets through `cases` with time to
    /// spare. Only then does a timeout count against the program.
    pub fn is_fair(self, cases: &[Case]) -> bool {
        let mut steps = 0;
        for case in cases {
            match (self.grid.textbook_steps)(case, MOST_FAIR_STEPS - steps) {
                Some(more) => steps += more,
                None => return false,
            }
        }
        let time = self.program.language().textbook_time(cases.len() as u64, steps);
        time < self.program.time_limit() / FAIR_DIVISOR
    }
}
