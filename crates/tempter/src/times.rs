use std::fmt;

use grid_core::draw::{Scene, Shade, Stroke};
use grid_core::{Answer, Route};
use grid_routes::{Findings, Meter};
use serde::{Serialize, Serializer};

use crate::solve::Sought;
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
        self.all_times_by(self.meter(budget, observer))
    }

    pub(crate) fn all_times_by(&self, meter: Meter) -> Result<Times<'_>, OutOfMemory> {
        Ok(Times::new(self, self.settle(Sought::EveryTime, meter)?))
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
            (0, 0) => "no time works".into(),
            (1, 0) => "1 time works".into(),
            (working, 0) => format!("{working} times work"),
            (working, undecided) => format!("{working} times work, {undecided} undecided"),
        };
        let mut scene = self.maze.scene(headline, |_| Shade::Plain);
        scene.ask("At which times can the dog be on D?");
        if let Some(route) = &self.longest_route {
            let found = if self.undecided.is_empty() { "" } else { " found" };
            scene.trail(route.clone(), Stroke::Path, Some(0));
            scene.say(format!("The dog can be on D at these times: {}.", in_brief(&self.working)));
            scene.say(format!("The longest route{found} takes {} step(s).", route.moves().len()));
        } else if self.undecided.is_empty() {
            scene.say("The door is walled off: no route leads from S to D.");
        }
        if !self.undecided.is_empty() {
            scene.say(format!("The time limit left {} undecided.", in_brief(&self.undecided)));
        }
        scene
    }
}

/// `3, 7, 9, …, 21`, with runs of every other number cut short.
fn in_brief(times: &[u64]) -> String {
    const MOST_RUNS: usize = 30;
    let run = |run: &[u64]| match run {
        [first, second, _, _, _, .., last] => format!("{first}, {second}, …, {last}"),
        _ => run.iter().map(u64::to_string).collect::<Vec<_>>().join(", "),
    };
    let mut runs = times.chunk_by(|a, b| a + 2 == *b);
    let listed = runs.by_ref().take(MOST_RUNS).map(run).collect::<Vec<_>>().join(", ");
    if runs.next().is_some() { listed + " and more" } else { listed }
}

impl fmt::Display for Times<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut working, mut undecided) = (self.working.as_slice(), self.undecided.as_slice());
        let mut gap = "";
        loop {
            let (list, mark) = match (working.first(), undecided.first()) {
                (None, None) => return f.write_str(if gap.is_empty() { "none" } else { "" }),
                (Some(sure), unsure) if unsure.is_none_or(|unsure| sure < unsure) => {
                    (&mut working, "")
                }
                _ => (&mut undecided, "?"),
            };
            write!(f, "{gap}{}{mark}", list[0])?;
            (*list, gap) = (&list[1..], " ");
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
