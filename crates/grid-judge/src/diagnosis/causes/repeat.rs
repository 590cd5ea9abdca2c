//! The same input twice. Nothing else can be concluded about a program that does not repeat itself.

use std::time::{Duration, Instant};

use anyhow::Result;
use grid_problems::Case;
use judge_runner::Verdict;

use super::experiments::Experiments;
use crate::problem::TestRun;

/// `srand(time(0))` gives the same numbers for a whole second.
const NEW_SEED: Duration = Duration::from_millis(1050);
const CASES: usize = 1500;

/// The answers in one run, unless it gave none.
pub struct Baseline {
    answers: Option<Vec<String>>,
    taken: Instant,
}

impl Baseline {
    pub fn take(experiments: &Experiments, found: &TestRun) -> Result<Self> {
        let is_wrong = matches!(found.run.verdict, Verdict::WrongAnswer(_));
        Ok(Self {
            answers: if is_wrong { answers(experiments, experiments.some(CASES))? } else { None },
            taken: Instant::now(),
        })
    }

    pub fn is_broken(&self, experiments: &Experiments) -> Result<bool> {
        let Some(first) = &self.answers else { return Ok(false) };
        Ok(answers(experiments, experiments.some(CASES))?.is_some_and(|second| second != *first))
    }

    /// Asks again in another second, and runs the input that was `found` again too.
    pub fn is_broken_later(&self, experiments: &Experiments, found: &TestRun) -> Result<bool> {
        // Time and memory vary a little on any machine.
        if matches!(found.run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(false);
        }
        experiments.runner.program.wait(NEW_SEED.saturating_sub(self.taken.elapsed()));
        let again = experiments.runner.judge(&found.test.cases)?;
        let [first, second] =
            [&found.run, &again].map(|run| experiments.read(&found.test.cases, run));
        let differs =
            first.zip(second).is_some_and(|(first, second)| first.answers != second.answers);
        Ok(again.verdict == Verdict::Accepted || differs || self.is_broken(experiments)?)
    }
}

fn answers(experiments: &Experiments, cases: &[Case]) -> Result<Option<Vec<String>>> {
    Ok(experiments.read(cases, &experiments.run(cases, 3)?).map(|reading| reading.answers))
}
