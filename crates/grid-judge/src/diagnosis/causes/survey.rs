//! What a program answers on many cases.

use std::time::{Duration, Instant};

use anyhow::Result;
use grid_problems::{Case, ParsedOutput};
use judge_runner::compare;

use super::experiments::Experiments;

const BATCH: usize = 700;

pub struct Observation {
    pub case: Case,
    pub right: String,
    /// Empty if it hung, crashed or gave no single answer.
    pub got: String,
}

impl Observation {
    pub fn fails(&self) -> bool {
        self.got != self.right
    }

    /// The right answer but for its numbers.
    pub fn kind(&self) -> String {
        compare::kind(&self.right)
    }
}

#[derive(Default)]
pub struct Survey {
    pub seen: Vec<Observation>,
    /// The first faults in the form of the output.
    pub form: ParsedOutput,
}

impl Survey {
    /// Many cases to a run, `near` ones among them. It ends at a run that cannot be read.
    pub fn in_batches(experiments: &Experiments, near: &[Case]) -> Result<Self> {
        let mut survey = Self::default();
        let groups = [&experiments.light[..], near, &experiments.cut_short];
        for group in groups {
            for cases in group.chunks(BATCH) {
                let Some(reading) = experiments.read(cases, &experiments.run(cases, 3)?) else {
                    break;
                };
                survey.form.misworded = survey.form.misworded.or(reading.misworded);
                survey.form.extra = survey.form.extra.or(reading.extra);
                survey.seen.extend(
                    cases
                        .iter()
                        .zip(reading.answers)
                        .map(|(case, got)| observe(experiments, case, got)),
                );
            }
        }
        Ok(survey)
    }

    /// One case to a run, so that none can disturb another, for as long as a user will wait.
    pub fn one_by_one(experiments: &Experiments) -> Result<Self> {
        const PATIENCE: Duration = Duration::from_millis(2500);
        const MOST: usize = 1000;
        let (began, mut survey) = (Instant::now(), Self::default());
        for case in experiments.some(MOST).iter().take_while(|_| began.elapsed() < PATIENCE) {
            survey.seen.push(observe(experiments, case, experiments.answer_alone(case)?));
        }
        Ok(survey)
    }
}

pub fn observe(experiments: &Experiments, case: &Case, got: String) -> Observation {
    Observation { case: case.clone(), right: (experiments.runner.problem.answer)(case), got }
}
