//! The plain walk, step by step.

use std::fmt;

use grid_core::draw::Scene;
use grid_core::{Answer, TraceLimits};
use grid_messages::tr;
use serde::{Serialize, Serializer};

use crate::plain::{self, Step};
use crate::{Error, Explanation, Floor, Outcome};

/// A run of the [plain walk](crate::plain). It is displayed as `--trace` prints it, and serialized
/// as that option's JSON.
#[derive(Clone, Debug)]
pub struct Trace<'a> {
    explanation: Explanation<'a>,
    outcome: Outcome,
    /// The first steps, and always the last.
    steps: Vec<Step>,
    visits: usize,
}

impl Floor<'_> {
    /// Runs the plain walk to its end, which comes within a step for each cell.
    ///
    /// # Errors
    /// If there is no such column.
    pub fn trace(&self, entry: usize, limits: TraceLimits) -> Result<Trace<'_>, Error> {
        let (mut steps, mut visits) = (Vec::new(), 0);
        let outcome = plain::walk(self, entry, |step| {
            steps.truncate(limits.steps);
            steps.push(step);
            visits += 1;
        })?;
        Ok(Trace { explanation: self.explain(entry)?, outcome, steps, visits })
    }
}

impl Trace<'_> {
    fn words(&self, &Step { cell, arrow, steps, stamp }: &Step) -> String {
        if stamp < steps {
            tr!("meets-stamp", cell, stamp, steps, length = steps - stamp)
        } else if self.outcome == (Outcome::Exit { steps: steps + 1 }) {
            tr!("stamps-and-leaves", cell, stamp, arrow)
        } else {
            tr!("stamps", cell, stamp, arrow)
        }
    }
}

impl Answer for Trace<'_> {
    fn scene(&self) -> Scene<'_> {
        self.explanation.scene()
    }
}

impl fmt::Display for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, " {}", tr!("trace-heading"))?;
        for (index, step) in self.steps.iter().enumerate() {
            if step.steps > index {
                writeln!(f, "{}", tr!("steps-left-out", shown = index, all = self.visits))?;
            }
            writeln!(f, "{:>6}  {}", step.steps, self.words(step))?;
        }
        writeln!(f, "{}", self.outcome)
    }
}

impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Told {
            event: &'static str,
            row: usize,
            col: usize,
            time: usize,
            arrow: char,
            stamp: usize,
            text: String,
        }
        #[derive(Serialize)]
        struct Fields {
            rows: usize,
            cols: usize,
            entry: usize,
            answer: String,
            visits: usize,
            steps: Vec<Told>,
            truncated: bool,
        }
        let tell = |step: &Step| Told {
            event: if step.stamp < step.steps { "meet" } else { "stamp" },
            row: step.cell.row + 1,
            col: step.cell.col + 1,
            time: step.steps,
            arrow: step.arrow.letter(),
            stamp: step.stamp,
            text: self.words(step),
        };
        Fields {
            rows: self.explanation.floor.rows(),
            cols: self.explanation.floor.cols(),
            entry: self.explanation.route().start().col + 1,
            answer: self.outcome.to_string(),
            visits: self.visits,
            steps: self.steps.iter().map(tell).collect(),
            truncated: self.steps.len() < self.visits,
        }
        .serialize(serializer)
    }
}
