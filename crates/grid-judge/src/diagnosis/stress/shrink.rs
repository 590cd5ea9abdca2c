//! Makes a failing input as small as it will go, keeping it legal and keeping its verdict.

use std::slice;
use std::time::{Duration, Instant};

use anyhow::Result;
use grid_problems::{Case, CaseStream};
use judge_runner::{Verdict, compare};

use crate::diagnosis::case_runner::CaseRunner;
use crate::problem::{FEW_CASES, TestRun};

/// How long a failure other than a timeout is shrunk for, at most.
const PATIENCE: Duration = Duration::from_secs(30);
/// Some faults hang on the way to a smaller case. So a trial gets only this many times what the
/// failing run took, but at least the time limit divided by [`TRIAL_DIVISOR`].
const TRIAL_SCALE: u32 = 4;
const TRIAL_DIVISOR: u32 = 8;
/// How many unrelated cases are screened for a smaller failure, and how many of the failures that
/// one screening shows are tried alone.
const STRANGERS: usize = 1000;
const MOST_SCREENED: usize = 3;

/// A timeout is shrunk against the time limit divided by this, for at most this many time limits.
const TIMEOUT_DIVISOR: u32 = 40;
const TIMEOUT_PATIENCE: u32 = 2;
/// When more cases than this time out, their number is the first suspect.
const MANY_CASES: usize = 1000;
/// Slow cases are repeated until they should take this many times the time limit.
const OVERSHOOT: f64 = 1.5;
/// The least time that a run is taken to have needed, so that it can be divided by.
const LEAST_SECONDS: f64 = 1e-6;
/// Simpler cases are preferred, unless they need this many times as many copies to time out.
const SIMPLER_BONUS: usize = 3;

/// The smallest input that was found to get the verdict of `failure`.
pub fn shrink(runner: CaseRunner, failure: TestRun) -> Result<TestRun> {
    if failure.verdict == Verdict::TimeLimit {
        return shrink_timeout(runner, failure);
    }
    let full_limit = runner.program.time_limit();
    let limit = (TRIAL_SCALE * failure.run.time).clamp(full_limit / TRIAL_DIVISOR, full_limit);
    let mut shrinker = Shrinker::new(runner, failure, limit, PATIENCE);
    loop {
        shrinker.drop_cases()?;
        if !shrinker.simplify_cases()? {
            return Ok(shrinker.best);
        }
    }
}

/// Every timeout would cost the whole limit, so the input is shrunk against a small part of it.
/// The result is then tried against the real limit, repeated if it is slow but not endless.
fn shrink_timeout(runner: CaseRunner, original: TestRun) -> Result<TestRun> {
    let limit = runner.program.time_limit();
    let start_up = runner.start_up()?;
    let most_cases = original.test.cases.len();
    let trial_limit = 2 * start_up + limit / TIMEOUT_DIVISOR;
    let mut shrinker =
        Shrinker::new(runner, original.clone(), trial_limit, TIMEOUT_PATIENCE * limit);
    if most_cases > MANY_CASES {
        shrinker.use_copies()?;
    }
    shrinker.drop_cases()?;
    let fewest = shrinker.best.test.cases.clone();
    shrinker.simplify_cases()?;
    let simplest = shrinker.best.test.cases;
    let mut candidates = vec![simplest, fewest];
    candidates.dedup();

    let mut to_repeat = Vec::new();
    let mut needed = usize::MAX;
    for cases in candidates {
        let result = runner.judge(cases)?;
        if is_fair_timeout(runner, &result) {
            return Ok(result);
        }
        let seconds = result.run.time.saturating_sub(start_up).as_secs_f64().max(LEAST_SECONDS);
        let repeats = (OVERSHOOT * limit.as_secs_f64() / seconds).ceil() as usize;
        let count = result.test.cases.len().saturating_mul(repeats).min(most_cases);
        if count < needed / SIMPLER_BONUS {
            needed = count;
            to_repeat = result.test.cases;
        }
    }
    // The estimate rests on one short run, so twice as many cases get a chance too.
    for count in [needed, (2 * needed).min(most_cases)] {
        let cases: Vec<_> = to_repeat.iter().cycle().take(count).cloned().collect();
        let result = runner.judge(cases)?;
        if is_fair_timeout(runner, &result) {
            return Ok(result);
        }
    }
    Ok(original)
}

fn is_fair_timeout(runner: CaseRunner, result: &TestRun) -> bool {
    result.verdict == Verdict::TimeLimit && runner.is_fair(&result.test.cases)
}

struct Shrinker<'a> {
    runner: CaseRunner<'a>,
    /// The smallest failure so far.
    best: TestRun,
    /// The time limit of each trial.
    limit: Duration,
    deadline: Instant,
    /// Small cases that have nothing to do with the failure.
    strangers: Vec<Case>,
}

impl<'a> Shrinker<'a> {
    fn new(runner: CaseRunner<'a>, best: TestRun, limit: Duration, patience: Duration) -> Self {
        let strangers = CaseStream::new(runner.grid, 0).take(STRANGERS).collect();
        Self { runner, best, limit, deadline: Instant::now() + patience, strangers }
    }

    /// The cases of the smallest failure so far.
    fn cases(&self) -> &[Case] {
        &self.best.test.cases
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Takes `cases` as the best so far if they fail in the same way, and returns whether they do.
    fn attempt(&mut self, cases: Vec<Case>) -> Result<bool> {
        let result = self.runner.judge_within(cases, self.limit)?;
        let fails_alike = match self.best.verdict {
            Verdict::TimeLimit => is_fair_timeout(self.runner, &result),
            _ => result.verdict.code() == self.best.verdict.code(),
        };
        if fails_alike {
            self.best = result;
        }
        Ok(fails_alike)
    }

    /// Delta debugging: tries to remove each chunk of cases, and then halves the chunks' length.
    fn drop_cases(&mut self) -> Result<()> {
        self.cut_to_wrong_case()?;
        let mut chunk = self.cases().len();
        while chunk > 1 {
            chunk = chunk.div_ceil(2);
            if self.cases().len() / chunk > FEW_CASES {
                return self.use_copies();
            }
            let mut end = self.cases().len();
            while end > 0 && self.has_time() {
                let start = end.saturating_sub(chunk);
                let rest = [&self.cases()[..start], &self.cases()[end..]].concat();
                if !rest.is_empty() {
                    self.attempt(rest)?;
                }
                end = start;
            }
        }
        Ok(())
    }

    /// Tries the case with the first wrong line alone, then with the case before it, and then with
    /// all those before it.
    fn cut_to_wrong_case(&mut self) -> Result<()> {
        let Verdict::WrongAnswer(difference) = &self.best.verdict else { return Ok(()) };
        let last = difference.case.min(self.cases().len() - 1);
        for first in [last, last.saturating_sub(1), 0] {
            let cases = self.cases()[first..=last].to_vec();
            if cases.len() < self.cases().len() && self.attempt(cases)? {
                break;
            }
        }
        Ok(())
    }

    /// Where it is the number of cases that hurts, copies of the lightest may do as well.
    fn use_copies(&mut self) -> Result<()> {
        let cases = self.cases();
        if let Some(lightest) = cases.iter().min_by_key(|case| self.runner.grid.weigh(case)) {
            // Half as many again, since the copies are quicker and the input only just fails.
            self.attempt(vec![lightest.clone(); cases.len() + cases.len() / 2])?;
        }
        Ok(())
    }

    /// Replaces cases by lighter ones for as long as that works, and returns whether it ever did.
    fn simplify_cases(&mut self) -> Result<bool> {
        if self.cases().len() > FEW_CASES {
            return Ok(false);
        }
        let mut progressed = false;
        for index in (0..self.cases().len()).rev() {
            while self.has_time() && self.simplify(index)? {
                progressed = true;
            }
        }
        Ok(progressed)
    }

    /// Tries to replace the case at `index` by a lighter one, and returns whether that has worked.
    fn simplify(&mut self, index: usize) -> Result<bool> {
        let grid = self.runner.grid;
        let case = &self.cases()[index];
        let mut variants = (grid.variants)(case);
        variants.retain(|other| {
            grid.weigh(other) < grid.weigh(case) && grid.is_legal(slice::from_ref(other))
        });
        variants.sort_by_cached_key(|other| grid.weigh(other));
        variants.dedup();

        let mut candidates = Vec::new();
        if self.cases().len() == 1 && self.best.has_wrong_output() {
            candidates = self.screen(case, &variants)?;
        }
        candidates.extend(variants);
        for candidate in candidates {
            if !self.has_time() {
                break;
            }
            let mut cases = self.cases().to_vec();
            cases[index] = candidate;
            if self.attempt(cases)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs all the `variants` of `case` at once, and returns the lightest that get a wrong line.
    /// Unrelated lighter cases join them, which can lead out of a dead end.
    fn screen(&self, case: &Case, variants: &[Case]) -> Result<Vec<Case>> {
        let grid = self.runner.grid;
        let strangers = self.strangers.iter().filter(|other| grid.weigh(other) < grid.weigh(case));
        let mut crowd: Vec<_> = strangers.chain(variants).cloned().collect();
        crowd.sort_by_cached_key(|other| grid.weigh(other));
        let TestRun { test, run, .. } = self.runner.judge_within(crowd, self.limit)?;
        let differences = compare::differences(&test.expected, &run.output);
        let wrong = differences.filter_map(|difference| test.cases.get(difference.case));
        Ok(wrong.take(MOST_SCREENED).cloned().collect())
    }
}
