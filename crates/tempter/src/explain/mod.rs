//! An outcome with its reason. `diagnosis` finds the reason, and `story` words and pictures it.

mod diagnosis;
mod story;

use std::fmt;

use grid_core::draw::Scene;
use grid_core::{Answer, Route};
use serde::{Serialize, Serializer};

use crate::meter::{Halt, Meter};
use crate::{Budget, Maze, OutOfMemory, Outcome};
use diagnosis::Diagnosis;

/// The simplest reason for a NO: the first of these that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The door is walled off.
    Unreachable,
    /// Even the shortest route takes longer.
    TooFar {
        /// Its steps.
        shortest: u64,
    },
    /// Every route's length is odd and the time is even, or the other way round.
    Parity,
    /// A route of T steps stands on T + 1 cells, and there are not that many to use.
    TooFewCells {
        /// The most cells that a route could hold, the start and the door included.
        usable: u64,
    },
    /// Only search shows it.
    NoRoute,
}

/// An outcome and why. It is displayed as the judge's line, and serialized as `--json` prints it.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    maze: &'a Maze,
    time: u64,
    outcome: Outcome,
    diagnosis: Option<Diagnosis>,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(maze: &'a Maze, time: u64, outcome: Outcome) -> Self {
        let unknown = Self { maze, time, outcome: Outcome::Unknown, diagnosis: None };
        Self::within(maze, time, outcome, &Budget::default()).unwrap_or(unknown)
    }

    pub(crate) fn within(
        maze: &'a Maze,
        time: u64,
        outcome: Outcome,
        budget: &Budget,
    ) -> Result<Self, OutOfMemory> {
        // The answer is known by now, so the clock must not take it back.
        let diagnose = || Diagnosis::new(maze, time, &mut Meter::new(budget, None).untimed());
        let diagnosis = match (outcome == Outcome::No).then(diagnose) {
            Some(Err(Halt::OutOfMemory(refusal))) => return Err(refusal),
            other => other.and_then(Result::ok),
        };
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
        story::tell(self)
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
        }
        Fields {
            rows: self.maze.rows(),
            cols: self.maze.cols(),
            time: self.time,
            answer: self.outcome.as_str(),
            route: if let Outcome::Yes(route) = &self.outcome { Some(route) } else { None },
            reason: self.reason(),
        }
        .serialize(serializer)
    }
}
