//! Feeds a program ever larger batches of generated cases, until one fails or the effort is spent.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use grid_messages::tr;
use grid_problems::{Case, CaseStream, Rng};
use judge_runner::Verdict;

use super::plan::{Effort, Plan};
use super::tally::Tally;
use crate::diagnosis::case_runner::CaseRunner;
use crate::problem::TestRun;

/// Cases come from the generating thread in parcels of this many.
const PARCEL: usize = 64;
/// The size of the largest batch.
const MOST_PARCELS: usize = 128;
/// Batches grow for as long as one takes less than the time limit divided by this.
const QUICK_DIVISOR: u32 = 6;
/// Up to this many cases, the size of a batch is no excuse for its time or memory.
const SMALL_BATCH: usize = 4 * PARCEL;
/// By this many cases every size has been tried, and the problem's tests take their turn. A slow
/// program gets them sooner.
const TESTS_AFTER: u64 = 1000;
/// How many cases a fixed effort is.
const FIXED_CASES: u64 = 16_000;
/// A timed stress spends a third of its time on costly cases.
const COSTLY_SHARE_DIVISOR: u32 = 3;
/// A run on costly cases gets the time limit divided by this.
const COSTLY_LIMIT_DIVISOR: u32 = 3;
/// How many costly cases a compiled program gets in one run. Any other program gets one.
const COMPILED_COSTLY_CASES: u64 = 8;
/// If this many single cases are too hard for the textbook algorithm, the time limit is too low.
const MOST_EXCUSED: u64 = 10;

/// Returns what was tried, and the first failure.
pub fn search(runner: CaseRunner, plan: Plan) -> Result<(Tally, Option<TestRun>)> {
    let (sender, parcels) = mpsc::sync_channel(MOST_PARCELS);
    let mut stream = CaseStream::new(runner.grid, plan.seed);
    thread::spawn(move || {
        loop {
            let parcel: Vec<_> = stream.by_ref().take(PARCEL).collect();
            if sender.send(parcel).is_err() {
                break;
            }
        }
    });

    let mut search = Batches {
        runner,
        plan,
        tally: Tally::default(),
        began: Instant::now(),
        rng: Rng::new(plan.seed),
        costly_time: Duration::ZERO,
    };
    let failure = search.run(&parcels)?;
    Ok((search.tally, failure))
}

struct Batches<'a> {
    runner: CaseRunner<'a>,
    plan: Plan<'a>,
    tally: Tally,
    began: Instant,
    /// The source of the costly cases.
    rng: Rng,
    /// How much of the time has gone to costly cases.
    costly_time: Duration,
}

impl Batches<'_> {
    fn run(&mut self, parcels: &Receiver<Vec<Case>>) -> Result<Option<TestRun>> {
        let mut batch_parcels = 1;
        let mut tests_are_due = true;
        loop {
            let cases: Vec<_> = parcels.iter().take(batch_parcels).flatten().collect();
            self.count(&cases);
            let began = Instant::now();
            if let Some(failure) = self.try_batch(cases)? {
                return Ok(Some(failure));
            }
            // A fixed effort is cut into the same batches on every machine.
            let is_quick = self.plan.effort == Effort::Fixed
                || began.elapsed() < self.runner.program.time_limit() / QUICK_DIVISOR;
            if is_quick {
                batch_parcels = (2 * batch_parcels).min(MOST_PARCELS);
            }

            let is_over = self.is_over();
            if tests_are_due && (is_over || !is_quick || self.tally.total() >= TESTS_AFTER) {
                tests_are_due = false;
                if let Some(failure) = self.try_tests()? {
                    return Ok(Some(failure));
                }
            }
            if !tests_are_due && let Some(failure) = self.try_costly_cases()? {
                return Ok(Some(failure));
            }
            if is_over {
                return Ok(None);
            }
            (self.plan.progress)(self.tally.total());
        }
    }

    fn is_over(&self) -> bool {
        match self.plan.effort {
            Effort::Time(time) => self.began.elapsed() >= time,
            Effort::Fixed => self.tally.total() >= FIXED_CASES,
        }
    }

    fn count(&mut self, cases: &[Case]) {
        self.tally.tried += cases.len() as u64;
        for case in cases {
            self.tally.see(case);
        }
    }

    /// Runs the problem's tests, if the plan has them. A real judge would give no second chance on
    /// such a file, so its size is no excuse.
    fn try_tests(&mut self) -> Result<Option<TestRun>> {
        if !self.plan.with_tests {
            return Ok(None);
        }
        for result in self.runner.problem.runs(self.runner.program) {
            let result = result?;
            self.count(&result.test.cases);
            if let Some(failure) = self.fair_failure(result)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Runs costly cases until they have had their share of the time. Nothing says that the textbook
    /// algorithm is quick on them, so only a wrong answer or a crash counts.
    fn try_costly_cases(&mut self) -> Result<Option<TestRun>> {
        // A fixed effort makes do with the costly cases of the problem's tests.
        if self.plan.effort == Effort::Fixed {
            return Ok(None);
        }
        let Some(costly) = &self.runner.grid.knowledge.costly else { return Ok(None) };
        let program = self.runner.program;
        let count = if program.language().is_compiled() { COMPILED_COSTLY_CASES } else { 1 };
        let limit = program.time_limit() / COSTLY_LIMIT_DIVISOR;
        while self.costly_time < self.began.elapsed() / COSTLY_SHARE_DIVISOR {
            let began = Instant::now();
            let cases: Vec<_> = (0..count).map(|_| (costly.make)(&mut self.rng)).collect();
            let result = self.runner.judge_within(cases, limit)?;
            self.costly_time += began.elapsed();
            match result.verdict {
                Verdict::Accepted => self.count(&result.test.cases),
                Verdict::TimeLimit | Verdict::MemoryLimit => self.tally.cut_short += count,
                _ => return Ok(Some(result)),
            }
        }
        Ok(None)
    }

    /// Runs generated `cases` at once. A large batch that passes a limit is tried again in halves.
    fn try_batch(&mut self, cases: Vec<Case>) -> Result<Option<TestRun>> {
        let result = self.runner.judge(cases)?;
        if result.is_over_limit() && result.test.cases.len() > SMALL_BATCH {
            return self.try_halves(&result.test.cases);
        }
        self.fair_failure(result)
    }

    /// `result`, if it is a failure. A timeout that the textbook algorithm might have too is none,
    /// and its cases are tried again in halves.
    fn fair_failure(&mut self, result: TestRun) -> Result<Option<TestRun>> {
        let TestRun { test, run, verdict } = &result;
        match verdict {
            Verdict::Accepted => Ok(None),
            Verdict::TimeLimit if !run.idled && !self.runner.is_fair(&test.cases) => {
                self.try_halves(&test.cases)
            }
            _ => Ok(Some(result)),
        }
    }

    fn try_halves(&mut self, cases: &[Case]) -> Result<Option<TestRun>> {
        if cases.len() == 1 {
            self.tally.excused += 1;
            ensure!(self.tally.excused < MOST_EXCUSED, tr!("time-limit-too-low"));
            return Ok(None);
        }
        let (first, second) = cases.split_at(cases.len() / 2);
        match self.try_batch(first.into())? {
            Some(failure) => Ok(Some(failure)),
            None => self.try_batch(second.into()),
        }
    }
}
