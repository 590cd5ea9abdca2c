//! Whether a program's results vary, though every run starts from the same state. It may still read
//! the clock, draw random numbers or race its threads.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use anyhow::Result;
use judge_runner::Runnable;

use crate::problem::{Problem, TestRun, reruns};

/// How many reruns are made. A program that is right half of the time hides that in one of 256 gradings.
const RERUNS: usize = 8;

/// Why another run may give a program another mark.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Variation {
    /// The program has done two different things on one input.
    Output,
    /// The program's runs on one input fell on both sides of the time limit.
    Time,
}

/// Some of the runs that a program has failed, to be compared with later ones.
#[derive(Default)]
pub struct FailedRuns {
    /// Each test's index in the problem's set, and the fingerprint of the run on it.
    runs: Vec<(usize, u64)>,
    last_noted: Option<Instant>,
}

impl FailedRuns {
    /// Notes the run of the test at `place`, if it has failed. A timeout is left out, since one that
    /// was near the limit has been run again already.
    pub fn note(&mut self, place: usize, result: &TestRun) {
        if result.has_failed() && !result.run.has_timed_out() && self.runs.len() < RERUNS {
            self.runs.push((place, fingerprint(result)));
            self.last_noted = Some(Instant::now());
        }
    }

    /// Whether the `program` does something else when the noted tests are run again. The reruns stop
    /// once they have taken as long as the time limit.
    pub fn vary(&self, problem: &Problem, program: &dyn Runnable) -> Result<bool> {
        let Some(last_noted) = self.last_noted else { return Ok(false) };
        reruns::wait_for_new_seed(program, last_noted);
        let began = Instant::now();
        for &(place, before) in self.runs.iter().cycle().take(RERUNS) {
            let again = problem.judge(program, problem.test_set.read(place)?)?;
            if fingerprint(&again) != before {
                return Ok(true);
            }
            if began.elapsed() > program.time_limit() {
                break;
            }
        }
        Ok(false)
    }
}

/// A hash of what a run has done. All runs that have not ended get the same one: how much a program has
/// printed when it is stopped is a matter of chance, and so is the limit that it meets first.
fn fingerprint(result: &TestRun) -> u64 {
    let mut hasher = DefaultHasher::new();
    if result.run.has_ended() {
        result.run.output.hash(&mut hasher);
        result.has_failed().hash(&mut hasher);
    }
    hasher.finish()
}
