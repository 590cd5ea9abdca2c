//! An outcome with its reason. `diagnosis` finds the reason, and `picture` words and shows it.

mod diagnosis;
mod picture;
mod reason;

use std::fmt;

use grid_core::draw::Scene;
use grid_core::{Answer, Route};
use serde::{Serialize, Serializer};

use crate::questions::solve;
use crate::{Budget, Maze, OutOfMemory, Outcome, Progress};
use diagnosis::Diagnosis;
pub use reason::Reason;

/// An outcome and why. It is displayed as the judge's line, and serialized as `--json` prints it.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    maze: &'a Maze,
    time: u64,
    outcome: Outcome,
    diagnosis: Option<Diagnosis>,
}

impl Maze {
    /// Like [`Self::solve`], with the reason and a picture.
    pub fn explain(&self, time: u64) -> Explanation<'_> {
        let unknown = Explanation { maze: self, time, outcome: Outcome::Unknown, diagnosis: None };
        self.explain_within(time, &Budget::default(), |_| {}).unwrap_or(unknown)
    }

    /// Like [`Self::explain`], within `budget`, telling `observer` how a slow case is going.
    ///
    /// # Errors
    /// If the maze does not fit the budget's memory.
    pub fn explain_within(
        &self,
        time: u64,
        budget: &Budget,
        observer: impl Fn(Progress),
    ) -> Result<Explanation<'_>, OutOfMemory> {
        Explanation::within(self, time, self.solve_within(time, budget, observer)?, budget)
    }
}

impl<'a> Explanation<'a> {
    pub(crate) fn within(
        maze: &'a Maze,
        time: u64,
        outcome: Outcome,
        budget: &Budget,
    ) -> Result<Self, OutOfMemory> {
        // The answer is known by now, so its reason is sought with no time limit.
        let diagnose = || Diagnosis::new(maze, time, &mut budget.silent_meter(None));
        let diagnosis = (outcome == Outcome::No).then(diagnose).transpose();
        let diagnosis = diagnosis.map_err(|_| solve::refusal(&maze.layout(), 0))?;
        Ok(Self { maze, time, outcome, diagnosis })
    }

    /// Whether the dog gets out, and by which route.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The reason, if the outcome is NO.
    pub fn reason(&self) -> Option<Reason> {
        self.diagnosis.as_ref().map(Diagnosis::reason)
    }
}

impl Answer for Explanation<'_> {
    fn scene(&self) -> Scene<'_> {
        picture::scene(self.maze, self.time, &self.outcome, self.diagnosis.as_ref())
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcome.fmt(f)
    }
}

impl Serialize for Explanation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            rows: usize,
            cols: usize,
            time: u64,
            answer: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            route: Option<&'a Route>,
            #[serde(flatten)]
            reason: Option<Reason>,
            #[serde(skip_serializing_if = "Option::is_none")]
            period: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            remainders: Option<Vec<usize>>,
        }
        let remainders = self.diagnosis.as_ref().and_then(Diagnosis::remainders);
        Fields {
            rows: self.maze.rows(),
            cols: self.maze.cols(),
            time: self.time,
            answer: self.outcome.as_str(),
            route: if let Outcome::Yes(route) = &self.outcome { Some(route) } else { None },
            reason: self.reason(),
            period: remainders.map(|remainders| remainders.period),
            remainders: remainders.map(|remainders| remainders.iter().collect()),
        }
        .serialize(serializer)
    }
}
