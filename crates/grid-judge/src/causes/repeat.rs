//! The same input twice. Nothing else can be concluded about a program that does not repeat itself.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::lab::Lab;
use crate::case::Case;
use crate::program::Verdict;
use crate::stress::Failure;

/// `srand(time(0))` gives the same numbers for a whole second.
const NEW_SEED: Duration = Duration::from_millis(1050);
const CASES: usize = 1500;

/// The answers in one run, unless it gave none.
pub struct Baseline {
    answers: Option<Vec<String>>,
    taken: Instant,
}

impl Baseline {
    pub fn take(lab: &Lab, found: &Failure) -> Result<Self> {
        let is_wrong = matches!(found.trial.verdict, Verdict::WrongAnswer(_));
        Ok(Self {
            answers: if is_wrong { answers(lab, lab.some(CASES))? } else { None },
            taken: Instant::now(),
        })
    }

    pub fn is_broken(&self, lab: &Lab) -> Result<bool> {
        let Some(first) = &self.answers else { return Ok(false) };
        Ok(answers(lab, lab.some(CASES))?.is_some_and(|second| second != *first))
    }

    /// Asks again in another second, and runs the input that was `found` again too.
    pub fn is_broken_later(&self, lab: &Lab, found: &Failure) -> Result<bool> {
        // Time and memory vary a little on any machine.
        if matches!(found.trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(false);
        }
        thread::sleep(NEW_SEED.saturating_sub(self.taken.elapsed()));
        let again = lab.subject.judge(&found.cases)?;
        let [first, second] = [&found.trial, &again].map(|trial| lab.read(&found.cases, trial));
        let differs =
            first.zip(second).is_some_and(|(first, second)| first.answers != second.answers);
        Ok(again.verdict == Verdict::Accepted || differs || self.is_broken(lab)?)
    }
}

fn answers(lab: &Lab, cases: &[Case]) -> Result<Option<Vec<String>>> {
    Ok(lab.read(cases, &lab.run(cases, 3)?).map(|reading| reading.answers))
}
