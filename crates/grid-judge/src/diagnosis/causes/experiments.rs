//! The means to experiment on a program.

use std::cell::RefCell;
use std::collections::HashSet;
use std::slice;
use std::time::Duration;

use anyhow::Result;
use grid_problems::{Case, CaseStream, ParsedOutput, Rng};
use judge_runner::{Run, Verdict};

use crate::diagnosis::case_runner::CaseRunner;
use crate::problem::TestRun;

/// How many generated cases join those of the suite.
const GENERATED: usize = 3000;
/// A test of up to this many cases aims at one mistake, which is rare among the others.
const AIMED: usize = 60;

pub struct Experiments<'a> {
    pub runner: CaseRunner<'a>,
    /// Cases that cost next to nothing, however a program searches. The aimed ones come first.
    pub light: Vec<Case>,
    /// Cases that are as cheap only with the textbook's cuts.
    pub cut_short: Vec<Case>,
    /// What a run on no cases takes.
    pub start_up: Duration,
    /// The first run that ended in an exception.
    exception: RefCell<Option<TestRun>>,
}

impl<'a> Experiments<'a> {
    pub fn new(runner: CaseRunner<'a>, suite: &[Vec<Case>]) -> Result<Self> {
        let (problem, mut rng) = (runner.problem, Rng::new(1));
        let (aimed, broad): (Vec<_>, Vec<_>) = suite.iter().partition(|test| test.len() <= AIMED);
        let mut aimed: Vec<_> = aimed.into_iter().flatten().cloned().collect();
        let mut broad: Vec<_> = broad.into_iter().flatten().cloned().collect();
        broad.extend(CaseStream::new(problem, u64::MAX).take(GENERATED));
        rng.shuffle(&mut aimed);
        rng.shuffle(&mut broad);

        let mut seen = HashSet::new();
        let cases = aimed.into_iter().chain(broad).filter(|case| seen.insert(case.clone()));
        let cases = cases.filter(|case| problem.is_legal(slice::from_ref(case)));
        let (light, mut cut_short): (Vec<_>, Vec<_>) = cases.partition(problem.is_light);
        cut_short.retain(|case| (problem.textbook_steps)(case, 1000).is_some());
        Ok(Self { runner, light, cut_short, start_up: runner.start_up()?, exception: None.into() })
    }

    /// Runs `cases` with one `part` of the time limit, beyond the time to start.
    pub fn run(&self, cases: &[Case], part: u32) -> Result<Run> {
        let limit = self.runner.program.time_limit();
        let run = self.runner.judge_within(cases, (2 * self.start_up + limit / part).min(limit))?;
        if run.exception.is_some() && matches!(run.verdict, Verdict::RuntimeError(_)) {
            self.exception
                .borrow_mut()
                .get_or_insert_with(|| self.runner.failure(cases.into(), run.clone()));
        }
        Ok(run)
    }

    /// The answers in a run of `cases`, if it came to its end and has one for each.
    pub fn read(&self, cases: &[Case], run: &Run) -> Option<ParsedOutput> {
        run.has_ended()
            .then(|| grid_problems::parse_output(self.runner.problem, cases, &run.output))?
    }

    /// The answer to `case` in a run of its own, or an empty line.
    pub fn answer_alone(&self, case: &Case) -> Result<String> {
        let part = if (self.runner.problem.is_light)(case) { 50 } else { 2 };
        let cases = slice::from_ref(case);
        let reading = self.read(cases, &self.run(cases, part)?);
        Ok(reading.and_then(|mut reading| reading.answers.pop()).unwrap_or_default())
    }

    pub fn passes_alone(&self, case: &Case) -> Result<bool> {
        Ok(self.answer_alone(case)? == (self.runner.problem.answer)(case))
    }

    /// Whether `cases` take only a small part of the time limit.
    pub fn is_quick(&self, cases: &[Case]) -> Result<bool> {
        Ok(self.run(cases, 5)?.verdict != Verdict::TimeLimit)
    }

    /// The first few light cases.
    pub fn some(&self, count: usize) -> &[Case] {
        &self.light[..count.min(self.light.len())]
    }

    /// `count` copies of the smallest case.
    pub fn smallest(&self, count: usize) -> Vec<Case> {
        let smallest = self.light.iter().min_by_key(|case| self.runner.problem.weigh(case));
        smallest.into_iter().cycle().take(count).cloned().collect()
    }

    pub fn take_exception(&self) -> Option<TestRun> {
        self.exception.take()
    }
}
