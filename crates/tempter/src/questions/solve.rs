//! Whether a route takes one given time. A glance settles most small cases.

use grid_core::Route;
use grid_routes::{Layout, most_memory};

use crate::tuned::{self, Glance, Sought};
use crate::{Budget, Maze, OutOfMemory, Outcome, Progress};

impl Maze {
    /// Whether a route takes exactly `time` steps. Given time, this always finds out.
    #[inline]
    pub fn solve(&self, time: u64) -> Outcome {
        self.solve_within(time, &Budget::default(), |_| {}).unwrap_or(Outcome::Unknown)
    }

    /// Like [`Self::solve`], within `budget`, telling `observer` how a slow case is going.
    ///
    /// # Errors
    /// If the maze does not fit the budget's memory.
    #[inline]
    pub fn solve_within(
        &self,
        time: u64,
        budget: &Budget,
        observer: impl Fn(Progress),
    ) -> Result<Outcome, OutOfMemory> {
        match tuned::glance(self, time) {
            Glance::Yes(links) => {
                let route = Route::new(self.start(), links.moves(time as usize).collect());
                let passes = self.passes(route.moves().iter().copied(), time);
                Ok(if passes { Outcome::Yes(route) } else { Outcome::Unknown })
            }
            Glance::No => Ok(Outcome::No),
            Glance::Unsure => self.search_within(time, budget, &observer),
        }
    }

    /// Like [`Self::solve_within`], and quicker on small mazes because the route is replayed but
    /// not kept. `None` stands for [`Outcome::Unknown`].
    ///
    /// # Errors
    /// If the maze does not fit the budget's memory.
    #[inline]
    pub fn has_route_within(
        &self,
        time: u64,
        budget: &Budget,
        observer: impl Fn(Progress),
    ) -> Result<Option<bool>, OutOfMemory> {
        Ok(match tuned::glance(self, time) {
            Glance::Yes(links) => self.passes(links.moves(time as usize), time).then_some(true),
            Glance::No => Some(false),
            Glance::Unsure => self.search_within(time, budget, &observer)?.has_route(),
        })
    }

    /// Answers what a glance has left open.
    #[inline(never)]
    fn search_within(
        &self,
        time: u64,
        budget: &Budget,
        observer: &dyn Fn(Progress),
    ) -> Result<Outcome, OutOfMemory> {
        let manhattan_distance = self.manhattan_distance() as u64;
        if time % 2 != manhattan_distance % 2
            || !(manhattan_distance..self.size() as u64).contains(&time)
        {
            return Ok(Outcome::No);
        }
        let findings = self.settle(Sought::Time(time as usize), || self.meter(budget, observer))?;
        Ok(match findings.longest_route {
            Some(route) => Outcome::Yes(route),
            None if findings.undecided.is_empty() => Outcome::No,
            None => Outcome::Unknown,
        })
    }
}

/// Names a limit that is enough for the engine at any time, beside `claimed` bytes.
pub(crate) fn refusal(layout: &Layout, claimed: usize) -> OutOfMemory {
    OutOfMemory::needing(claimed + most_memory(layout))
}
