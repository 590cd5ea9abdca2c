//! Makes a failing input as small as it will go, keeping it legal and keeping its verdict.

use std::time::{Duration, Instant};

use anyhow::Result;
use grid_problems::{Case, CaseStream};
use judge_runner::{Verdict, compare};

use crate::diagnosis::case_runner::CaseRunner;
use crate::problem::{FEW_CASES, TestRun};

/// When so many cases time out, their number is the first suspect.
const MANY_CASES: usize = 1000;

pub fn shrink(runner: CaseRunner, failure: TestRun) -> Result<TestRun> {
    if failure.run.verdict == Verdict::TimeLimit {
        return shrink_timeout(runner, failure);
    }
    // Some faults hang on the way to a smaller case, and those runs should not take long.
    let limit = (4 * failure.run.time)
        .max(runner.program.time_limit() / 8)
        .min(runner.program.time_limit());
    let mut shrinker = Shrinker::new(runner, failure, limit, Duration::from_secs(30));
    loop {
        shrinker.drop_cases()?;
        if !shrinker.simplify_cases()? {
            return Ok(shrinker.best);
        }
    }
}

/// Every timeout would cost the whole limit, so the input is shrunk against a small part of it.
/// The result is then tried against the real limit, repeated if it is slow but not endless.
fn shrink_timeout(runner: CaseRunner, failure: TestRun) -> Result<TestRun> {
    let limit = runner.program.time_limit();
    let start_up = runner.start_up()?;
    let original = failure.clone();
    let mut shrinker = Shrinker::new(runner, failure, 2 * start_up + limit / 40, 2 * limit);
    if original.test.cases.len() > MANY_CASES {
        shrinker.use_copies()?;
    }
    shrinker.drop_cases()?;
    let fewest = shrinker.best.test.cases.clone();
    shrinker.simplify_cases()?;

    let mut quickest_to_fail = (usize::MAX, Vec::new());
    let mut candidates = vec![shrinker.best.test.cases, fewest];
    candidates.dedup();
    for cases in candidates {
        let run = runner.judge(&cases)?;
        if run.verdict == Verdict::TimeLimit && runner.is_fair(&cases) {
            return Ok(runner.failure(cases, run));
        }
        let each = run.time.saturating_sub(start_up).as_secs_f64().max(1e-6);
        let count = cases.len().saturating_mul((1.5 * limit.as_secs_f64() / each).ceil() as usize);
        let count = count.min(original.test.cases.len());
        // The simpler cases come first, and win unless far more of them are needed.
        if count < quickest_to_fail.0 / 3 {
            quickest_to_fail = (count, cases);
        }
    }
    // The estimate rests on one short run, so it gets a second chance.
    let (count, cases) = quickest_to_fail;
    for count in [count, (2 * count).min(original.test.cases.len())] {
        let cases: Vec<_> = cases.iter().cycle().take(count).cloned().collect();
        let run = runner.judge(&cases)?;
        if run.verdict == Verdict::TimeLimit && runner.is_fair(&cases) {
            return Ok(runner.failure(cases, run));
        }
    }
    Ok(original)
}

struct Shrinker<'a> {
    runner: CaseRunner<'a>,
    best: TestRun,
    limit: Duration,
    deadline: Instant,
    /// Small cases that have nothing to do with the failure.
    strangers: Vec<Case>,
}

impl<'a> Shrinker<'a> {
    fn new(runner: CaseRunner<'a>, best: TestRun, limit: Duration, patience: Duration) -> Self {
        let strangers = CaseStream::new(runner.problem, 0).take(1000).collect();
        Self { runner, best, limit, deadline: Instant::now() + patience, strangers }
    }

    /// Takes `cases` as the best so far if they fail in the same way.
    fn attempt(&mut self, cases: Vec<Case>) -> Result<bool> {
        let run = self.runner.judge_within(&cases, self.limit)?;
        let fails = run.verdict.code() == self.best.run.verdict.code()
            && (run.verdict != Verdict::TimeLimit || self.runner.is_fair(&cases));
        if fails {
            self.best = self.runner.failure(cases, run);
        }
        Ok(fails)
    }

    /// Removes runs of cases, halving their length: delta debugging.
    fn drop_cases(&mut self) -> Result<()> {
        if let Verdict::WrongAnswer(difference) = &self.best.run.verdict {
            let last = difference.case.min(self.best.test.cases.len() - 1);
            for first in [last, last.saturating_sub(1), 0] {
                let cases = self.best.test.cases[first..=last].to_vec();
                if cases.len() < self.best.test.cases.len() && self.attempt(cases)? {
                    break;
                }
            }
        }
        let mut run = self.best.test.cases.len();
        while run > 1 {
            run = run.div_ceil(2);
            if self.best.test.cases.len() / run > FEW_CASES {
                return self.use_copies();
            }
            let mut end = self.best.test.cases.len();
            while end > 0 && Instant::now() < self.deadline {
                let (cases, start) = (&self.best.test.cases, end.saturating_sub(run));
                let rest = [&cases[..start], &cases[end..]].concat();
                if !rest.is_empty() {
                    self.attempt(rest)?;
                }
                end = start;
            }
        }
        Ok(())
    }

    /// Where it is the number of cases that hurts, copies of the lightest may do as well.
    fn use_copies(&mut self) -> Result<()> {
        let cases = &self.best.test.cases;
        let lightest = cases.iter().min_by_key(|case| self.runner.problem.weigh(case));
        // Half as many again, since these are quicker and the input only just fails.
        let copies = lightest.into_iter().cycle().take(cases.len() + cases.len() / 2);
        self.attempt(copies.cloned().collect()).map(drop)
    }

    /// Replaces cases by lighter ones for as long as that works, and says whether it ever did.
    fn simplify_cases(&mut self) -> Result<bool> {
        let mut progressed = false;
        let count = self.best.test.cases.len();
        for index in (0..count).rev().filter(|_| count <= FEW_CASES) {
            while Instant::now() < self.deadline && self.simplify(index)? {
                progressed = true;
            }
        }
        Ok(progressed)
    }

    fn simplify(&mut self, index: usize) -> Result<bool> {
        let problem = self.runner.problem;
        let case = &self.best.test.cases[index];
        let is_lighter = |other: &Case| problem.weigh(other) < problem.weigh(case);
        let mut candidates = (problem.variants)(case);
        candidates
            .retain(|other| is_lighter(other) && problem.is_legal(std::slice::from_ref(other)));
        candidates.sort_by_cached_key(|other| problem.weigh(other));
        candidates.dedup();

        if self.best.test.cases.len() == 1
            && matches!(self.best.run.verdict, Verdict::WrongAnswer(_))
        {
            // One run screens them all, and unrelated small cases too, which escapes a dead end.
            let mut crowd: Vec<_> =
                self.strangers.iter().filter(|other| is_lighter(other)).cloned().collect();
            crowd.extend(candidates.iter().cloned());
            crowd.sort_by_cached_key(|other| problem.weigh(other));
            let (expected, run) =
                (problem.answers(&crowd), self.runner.judge_within(&crowd, self.limit)?);
            let wrong = compare::differences(&expected, &run.output)
                .filter_map(|found| crowd.get(found.case));
            candidates.splice(..0, wrong.take(3).cloned());
        }
        for candidate in candidates {
            if Instant::now() > self.deadline {
                break;
            }
            let mut cases = self.best.test.cases.clone();
            cases[index] = candidate;
            if self.attempt(cases)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
