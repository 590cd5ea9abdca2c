//! The plain search step by step, and what each cut saves it.

mod record;
pub(crate) mod steps;
mod words;

use std::fmt;

use grid_core::draw::Scene;
use grid_core::{Answer, TraceLimits};
use grid_messages::{padded, tr};
use serde::{Serialize, Serializer};

use crate::plain::{Cuts, TooLargeForMask};
use crate::{Budget, Explanation, Maze, OutOfMemory, Outcome};
use record::Record;
use words::Told;

/// A run of the [plain search](crate::plain). It is displayed as `--trace` prints it, and
/// serialized as that option's JSON.
#[derive(Clone, Debug)]
pub struct Trace<'a> {
    maze: &'a Maze,
    time: u64,
    /// From the tuned solver, which finishes where the plain search may not.
    explanation: Explanation<'a>,
    run: Record,
    /// With no cut, each cut alone, and all.
    comparison: Vec<Record>,
}

/// Why there is no [`Trace`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TraceError {
    /// The maze has over 128 cells.
    #[error(transparent)]
    TooLarge(#[from] TooLargeForMask),
    /// The budget has too little memory.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl Maze {
    /// Runs the plain search with `cuts`, and again with other sets for comparison. They share the
    /// budget's time.
    ///
    /// # Errors
    /// If the maze is too large.
    pub fn trace(
        &self,
        time: u64,
        cuts: Cuts,
        limits: TraceLimits,
        budget: &Budget,
    ) -> Result<Trace<'_>, TraceError> {
        let alone = Cuts::ALL.each().map(|cut| Cuts::NONE.with(cut));
        let sets: Vec<_> = [Cuts::NONE].into_iter().chain(alone).chain([Cuts::ALL]).collect();
        let patience = budget.time.map(|time| time / (sets.len() as u32 + 1));
        let run = Record::new(self, time, cuts, limits, budget.silent_meter(patience))?;
        let count = |other| {
            if other == cuts {
                Ok(Record { steps: Vec::new(), outcome: run.outcome.clone(), ..run })
            } else {
                Record::new(self, time, other, limits.steps(0), budget.silent_meter(patience))
            }
        };
        let comparison = sets.into_iter().map(count).collect::<Result<_, _>>()?;
        let explanation = match &run.outcome {
            Outcome::Unknown => self.explain_within(time, budget, |_| {})?,
            known => Explanation::within(self, time, known.clone(), budget)?,
        };
        Ok(Trace { maze: self, time, explanation, run, comparison })
    }
}

impl Trace<'_> {
    /// Whether the dog gets out. If a limit stopped the plain search, the tuned one has decided it.
    pub fn outcome(&self) -> &Outcome {
        self.explanation.outcome()
    }

    fn steps(&self) -> impl Iterator<Item = Told> {
        self.run.steps.iter().map(|step| Told::new(step, self.maze, self.time))
    }
}

impl Answer for Trace<'_> {
    fn scene(&self) -> Scene<'_> {
        self.explanation.scene()
    }
}

impl fmt::Display for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A longer mask would push the words off the screen.
        const WIDEST_MASK: usize = 48;
        let (Record { cuts, visits, steps, .. }, maze) = (&self.run, self.maze);
        let mask_width = Some(maze.size() + maze.rows() - 1).filter(|&width| width <= WIDEST_MASK);
        let column =
            |text: &str| mask_width.map(|width| padded(text, width.max(7) + 2)).unwrap_or_default();
        writeln!(f, "{}", tr!("trace-title", time = self.time, cuts))?;
        writeln!(
            f,
            "{}{}{}",
            padded(&tr!("heading-second"), 8),
            column(&tr!("heading-visited")),
            tr!("heading-step")
        )?;
        for Told { time, visited, text, .. } in self.steps() {
            let rows: Vec<_> =
                visited.as_bytes().chunks(maze.cols()).map(String::from_utf8_lossy).collect();
            writeln!(f, "{time:>6}  {}{text}", column(&rows.join(" ")))?;
        }
        if self.run.is_cut_short {
            writeln!(f, "{}", tr!("steps-left-out", shown = steps.len()))?;
        }
        let outcome = self.outcome();
        let ending = if self.run.is_stopped() {
            tr!("search-stopped", visits, outcome)
        } else {
            tr!("search-ended", outcome, visits)
        };
        writeln!(f, "{ending}\n\n{}", tr!("heading-comparison"))?;
        self.comparison.iter().try_for_each(|run| {
            let row = format!("{}{:>12}", padded(&tr!("cuts", name = run.cuts), 8), run.visits);
            writeln!(f, "{}", if run.is_stopped() { tr!("and-more-visits", row) } else { row })
        })
    }
}

impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Count {
            cuts: Vec<String>,
            visits: u64,
            stopped: bool,
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            explanation: &'a Explanation<'a>,
            #[serde(flatten)]
            count: Count,
            steps: Vec<Told>,
            truncated: bool,
            comparison: Vec<Count>,
        }
        let count = |run: &Record| Count {
            cuts: run.cuts.each().map(|cut| cut.to_string()).collect(),
            visits: run.visits,
            stopped: run.is_stopped(),
        };
        Fields {
            explanation: &self.explanation,
            count: count(&self.run),
            steps: self.steps().collect(),
            truncated: self.run.is_cut_short,
            comparison: self.comparison.iter().map(count).collect(),
        }
        .serialize(serializer)
    }
}
