//! Feeds a program ever larger batches until one fails or the time is up.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use grid_messages::tr;
use grid_problems::{Case, CaseStream, Rng};
use judge_runner::Verdict;

use super::tally::Tally;
use super::{Effort, Plan};
use crate::diagnosis::case_runner::CaseRunner;
use crate::problem::TestRun;

/// Cases come from the generating thread in parcels of this many.
const PARCEL: usize = 64;
const MOST_PARCELS: usize = 128;
/// By this many cases every size has been tried, and the judge suite takes its turn. A slow
/// program gets it sooner.
const SUITE_AFTER: u64 = 1000;
const FIXED_CASES: u64 = 16_000;

pub fn search(
    runner: CaseRunner,
    suite: &[Vec<Case>],
    Plan { seed, effort, progress, .. }: Plan,
) -> Result<(Tally, Option<TestRun>)> {
    let (sender, parcels) = mpsc::sync_channel(MOST_PARCELS);
    let mut stream = CaseStream::new(runner.problem, seed);
    thread::spawn(
        move || while sender.send(stream.by_ref().take(PARCEL).collect::<Vec<_>>()).is_ok() {},
    );

    let mut search = Batches {
        runner,
        suite,
        tally: Tally::default(),
        began: Instant::now(),
        progress,
        rng: Rng::new(seed),
        costly_time: Duration::ZERO,
    };
    let failure = search.run(&parcels, effort);
    Ok((search.tally, failure?))
}

struct Batches<'a> {
    runner: CaseRunner<'a>,
    suite: &'a [Vec<Case>],
    tally: Tally,
    began: Instant,
    progress: &'a dyn Fn(u64),
    rng: Rng,
    /// How much of the time has gone to costly cases.
    costly_time: Duration,
}

impl Batches<'_> {
    fn run(
        &mut self,
        parcels: &mpsc::Receiver<Vec<Case>>,
        effort: Effort,
    ) -> Result<Option<TestRun>> {
        let (mut count, mut suite_is_due) = (1, true);
        loop {
            let cases: Vec<_> = parcels.iter().take(count).flatten().collect();
            self.count(&cases);
            let began = Instant::now();
            if let Some(failure) = self.attempt(&cases)? {
                return Ok(Some(failure));
            }
            // A count of cases is cut into the same batches on every machine.
            let is_quick =
                effort == Effort::Fixed || began.elapsed() < self.runner.program.time_limit() / 6;
            count = if is_quick { (2 * count).min(MOST_PARCELS) } else { count };

            let is_over = match effort {
                Effort::Time(time) => self.began.elapsed() >= time,
                Effort::Fixed => self.tally.total() >= FIXED_CASES,
            };
            if suite_is_due && (is_over || !is_quick || self.tally.total() >= SUITE_AFTER) {
                suite_is_due = false;
                if let Some(failure) = self.judge_suite()? {
                    return Ok(Some(failure));
                }
            }
            // A third of the time goes to them. By a count of cases, the suite's own must do.
            while !suite_is_due
                && matches!(effort, Effort::Time(_))
                && 3 * self.costly_time < self.began.elapsed()
            {
                let Some(costly) = &self.runner.problem.knowledge.costly else { break };
                if let Some(failure) = self.attempt_costly(costly.make)? {
                    return Ok(Some(failure));
                }
            }
            if is_over {
                return Ok(None);
            }
            (self.progress)(self.tally.total());
        }
    }

    fn count(&mut self, cases: &[Case]) {
        self.tally.tried += cases.len() as u64;
        for case in cases {
            self.tally.see(case);
        }
    }

    fn judge_suite(&mut self) -> Result<Option<TestRun>> {
        for cases in self.suite {
            self.count(cases);
            // A real judge would give no second chance on a file like these.
            let failure = self.attempt_whole(cases, usize::MAX)?;
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// Nothing says that the textbook is quick on these, so only a wrong answer or a crash counts.
    fn attempt_costly(&mut self, make: fn(&mut Rng) -> Case) -> Result<Option<TestRun>> {
        let (program, began) = (self.runner.program, Instant::now());
        let count = if program.language().is_compiled() { 8 } else { 1 };
        let cases: Vec<_> = (0..count).map(|_| make(&mut self.rng)).collect();
        let run = self.runner.judge_within(&cases, program.time_limit() / 3)?;
        self.costly_time += began.elapsed();
        match run.verdict {
            Verdict::Accepted => self.count(&cases),
            Verdict::TimeLimit | Verdict::MemoryLimit => self.tally.cut_short += count,
            _ => return Ok(Some(self.runner.failure(cases, run))),
        }
        Ok(None)
    }

    fn attempt(&mut self, cases: &[Case]) -> Result<Option<TestRun>> {
        /// Up to this many cases, the size of a batch is no excuse for its time or memory.
        const FEW: usize = 4 * PARCEL;
        self.attempt_whole(cases, FEW)
    }

    /// Runs `cases` at once. More than `most` of them are split if they pass a limit.
    fn attempt_whole(&mut self, cases: &[Case], most: usize) -> Result<Option<TestRun>> {
        let run = self.runner.judge(cases)?;
        match run.verdict {
            Verdict::Accepted => Ok(None),
            Verdict::TimeLimit | Verdict::MemoryLimit if cases.len() > most => self.split(cases),
            Verdict::TimeLimit if !run.idled && !self.runner.is_fair(cases) => self.split(cases),
            _ => Ok(Some(self.runner.failure(cases.into(), run))),
        }
    }

    fn split(&mut self, cases: &[Case]) -> Result<Option<TestRun>> {
        const MOST_EXCUSED: u64 = 10;
        if cases.len() == 1 {
            self.tally.excused += 1;
            ensure!(self.tally.excused < MOST_EXCUSED, tr!("time-limit-too-low"));
            return Ok(None);
        }
        let (first, second) = cases.split_at(cases.len() / 2);
        self.attempt(first)?.map_or_else(|| self.attempt(second), |failure| Ok(Some(failure)))
    }
}
