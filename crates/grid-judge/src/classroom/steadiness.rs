//! Whether a program's results vary, though every run starts from the same state. It may still read
//! the clock, draw random numbers or race its threads.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use anyhow::Result;
use judge_runner::{Code, Run, Runnable};

use crate::problem::{Problem, TestRun};

/// A program that is right half of the time hides that in one of 256 gradings.
const RERUNS: usize = 8;

/// Why another run may give a program another mark.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Variation {
    Output,
    /// Its runs on one test fell on both sides of the time limit.
    Time,
}

/// Some of the runs that a program has failed, to be compared with later ones.
#[derive(Default)]
pub struct FailedRuns {
    /// Each test's place, and the run's fingerprint.
    runs: Vec<(usize, u64)>,
    last_noted: Option<Instant>,
}

impl FailedRuns {
    /// Notes the run of the test at `place`. A timeout has been run again already, if it was near.
    pub fn note(&mut self, place: usize, result: &TestRun) {
        if result.has_failed()
            && result.run.verdict.code() != Code::TimeLimit
            && self.runs.len() < RERUNS
        {
            self.runs.push((place, fingerprint(&result.run)));
            self.last_noted = Some(Instant::now());
        }
    }

    /// Whether the `program` does something else when they are run again, for as long as one time limit.
    pub fn vary(
        &self,
        problem: &Problem,
        program: &dyn Runnable,
        may_read_clock: bool,
    ) -> Result<bool> {
        if let Some(time) = self.last_noted
            && may_read_clock
        {
            // `srand(time(0))` gives the same numbers for a whole second.
            program.wait(Duration::from_secs(1).saturating_sub(time.elapsed()));
        }
        let began = Instant::now();
        for &(place, before) in self.runs.iter().cycle().take(RERUNS) {
            let run = problem.judge(program, problem.test_set.read(place)?)?.run;
            if fingerprint(&run) != before {
                return Ok(true);
            }
            if began.elapsed() > program.time_limit() {
                break;
            }
        }
        Ok(false)
    }
}

/// How much a program has printed when it is stopped is a matter of chance, and so is the limit that
/// it meets first.
fn fingerprint(run: &Run) -> u64 {
    let mut hasher = DefaultHasher::new();
    run.has_ended()
        .then_some((&run.output, run.verdict.code() == Code::Accepted))
        .hash(&mut hasher);
    hasher.finish()
}
