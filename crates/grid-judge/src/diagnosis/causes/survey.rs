//! What a program answers on many cases.

use std::time::{Duration, Instant};

use anyhow::Result;
use grid_problems::{Case, ParsedOutput};
use judge_runner::compare;

use super::experiments::{Experiments, Share};
use crate::problem::TestRun;

/// How many cases go into one run of a survey in batches.
const BATCH: usize = 700;
/// A survey of single cases ends after this long, or after this many.
const PATIENCE: Duration = Duration::from_millis(2500);
const MOST_SINGLES: usize = 1000;

/// One case, with the right answer and the program's.
pub struct Observation {
    pub case: Case,
    pub right: String,
    /// The program's answer. It is empty if the program hung, crashed or gave no single answer.
    pub got: String,
}

impl Observation {
    /// The observation that the program has answered `case` with `got`.
    pub fn new(experiments: &Experiments, case: &Case, got: String) -> Self {
        Self { case: case.clone(), right: (experiments.grid().answer)(case), got }
    }

    /// The case to blame for `failure`, as one that got no answer.
    pub fn unanswered(experiments: &Experiments, failure: &TestRun) -> Option<Self> {
        Some(Self::new(experiments, failure.culprit()?, String::new()))
    }

    /// Whether the program's answer is wrong or missing.
    pub fn fails(&self) -> bool {
        self.got != self.right
    }

    /// The kind of the right answer: its words without its numbers.
    pub fn kind(&self) -> String {
        compare::kind(&self.right)
    }
}

/// A program's answers to many cases.
#[derive(Default)]
pub struct Survey {
    pub seen: Vec<Observation>,
    /// The first faults in the form of the output.
    pub form: ParsedOutput,
}

impl Survey {
    /// Runs the light cases, the `near` ones and those that need cuts, many to a run. Each of the
    /// three groups ends at the first run whose output cannot be read.
    pub fn in_batches(experiments: &Experiments, near: &[Case]) -> Result<Self> {
        let mut survey = Self::default();
        for group in [&experiments.light[..], near, &experiments.cut_short] {
            for cases in group.chunks(BATCH) {
                let Some(reading) = experiments.run_and_read(cases, Share::Third)? else { break };
                survey.form.misworded = survey.form.misworded.or(reading.misworded);
                survey.form.extra = survey.form.extra.or(reading.extra);
                for (case, got) in cases.iter().zip(reading.answers) {
                    survey.seen.push(Observation::new(experiments, case, got));
                }
            }
        }
        Ok(survey)
    }

    /// Runs one case at a time, so that none can disturb another, for as long as a user will wait.
    pub fn one_by_one(experiments: &Experiments) -> Result<Self> {
        let began = Instant::now();
        let mut survey = Self::default();
        for case in experiments.first_light(MOST_SINGLES) {
            if began.elapsed() >= PATIENCE {
                break;
            }
            survey.seen.push(Observation::new(experiments, case, experiments.answer_alone(case)?));
        }
        Ok(survey)
    }
}
