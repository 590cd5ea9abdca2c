//! Every time that works.

use std::fmt;

use grid_core::draw::{Scene, Shade, Stroke};
use grid_core::{Answer, Route};
use grid_messages::{listed, tr};
use grid_routes::{Findings, Meter};
use serde::{Serialize, Serializer};

use crate::tuned::Sought;
use crate::{Budget, Maze, OutOfMemory, Progress};

/// The times at which the dog can be on the door. It is displayed as `--all-times` prints it, and
/// serialized as that option's JSON.
#[derive(Clone, Debug)]
pub struct Times<'a> {
    maze: &'a Maze,
    working: Vec<u64>,
    undecided: Vec<u64>,
    longest_route: Option<Route>,
}

impl Maze {
    /// Every time that works, from one shared search.
    pub fn all_times(&self) -> Times<'_> {
        let undecided = |_| {
            let undecided = self.conceivable_times().collect();
            Times::new(self, Findings { undecided, ..Findings::default() })
        };
        self.all_times_within(&Budget::default(), |_| {}).unwrap_or_else(undecided)
    }

    /// Like [`Self::all_times`], within `budget`, telling `observer` how a slow case is going.
    ///
    /// # Errors
    /// If the maze does not fit the budget's memory.
    pub fn all_times_within(
        &self,
        budget: &Budget,
        observer: impl Fn(Progress),
    ) -> Result<Times<'_>, OutOfMemory> {
        Ok(Times::new(self, self.settle(Sought::EveryTime, || self.meter(budget, observer))?))
    }

    /// Like [`Self::all_times_within`], with a meter that may limit the work.
    pub(crate) fn all_times_by(&self, meter: Meter) -> Result<Times<'_>, OutOfMemory> {
        Ok(Times::new(self, self.settle(Sought::EveryTime, || meter)?))
    }
}

impl<'a> Times<'a> {
    fn new(maze: &'a Maze, findings: Findings) -> Self {
        let Findings { working, undecided, longest_route } = findings;
        let [working, undecided] =
            [working, undecided].map(|times| times.into_iter().map(|time| time as u64).collect());
        Self { maze, working, undecided, longest_route }
    }

    /// The times for which a route was found and replayed, ascending.
    pub fn working(&self) -> &[u64] {
        &self.working
    }

    /// The times that the time limit left open, ascending. All others are impossible.
    pub fn undecided(&self) -> &[u64] {
        &self.undecided
    }
}

impl Answer for Times<'_> {
    fn scene(&self) -> Scene<'_> {
        let headline = match (self.working.len(), self.undecided.len()) {
            (working, 0) => tr!("times-headline", working),
            (working, undecided) => tr!("times-headline-undecided", working, undecided),
        };
        let mut scene = self.maze.scene(headline, |_| Shade::Plain);
        scene.ask(tr!("times-question"));
        if let Some(route) = &self.longest_route {
            let steps = route.moves().len();
            scene.trail(route.clone(), Stroke::Path, Some(0));
            scene.say(tr!("times", times = in_brief(&self.working)));
            scene.say(if self.undecided.is_empty() {
                tr!("longest-takes", steps)
            } else {
                tr!("longest-found-takes", steps)
            });
        } else if self.undecided.is_empty() {
            scene.say(tr!("walled-off"));
        }
        if !self.undecided.is_empty() {
            scene.say(tr!("times-undecided", times = in_brief(&self.undecided)));
        }
        scene
    }
}

/// `3, 7, 9, …, 21`, with runs of every other number cut short.
fn in_brief(times: &[u64]) -> String {
    const MOST_RUNS: usize = 30;
    let run = |run: &[u64]| match run {
        [first, second, _, _, _, .., last] => {
            listed([first.to_string(), second.to_string(), "…".into(), last.to_string()])
        }
        _ => listed(run),
    };
    let mut runs = times.chunk_by(|a, b| a + 2 == *b);
    let times = listed(runs.by_ref().take(MOST_RUNS).map(run));
    if runs.next().is_some() { tr!("and-more-times", times) } else { times }
}

impl fmt::Display for Times<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut working = self.working.iter().peekable();
        let mut undecided = self.undecided.iter().peekable();
        let mut gap = "";
        loop {
            let first_undecided = undecided.peek().copied();
            if let Some(time) =
                working.next_if(|&time| first_undecided.is_none_or(|open| time < open))
            {
                write!(f, "{gap}{time}")?;
            } else if let Some(time) = undecided.next() {
                write!(f, "{gap}{time}?")?;
            } else {
                return if gap.is_empty() { f.write_str("none") } else { Ok(()) };
            }
            gap = " ";
        }
    }
}

impl Serialize for Times<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            rows: usize,
            cols: usize,
            times: &'a [u64],
            #[serde(skip_serializing_if = "<[u64]>::is_empty")]
            undecided: &'a [u64],
        }
        let Self { maze, working: times, undecided, .. } = self;
        Fields { rows: maze.rows(), cols: maze.cols(), times, undecided }.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undecided_times_stand_in_order_with_a_mark() {
        let maze = "SD".parse().unwrap();
        let findings =
            Findings { working: vec![5, 9], undecided: vec![7, 11], longest_route: None };
        assert_eq!(Times::new(&maze, findings).to_string(), "5 7? 9 11?");
    }
}
