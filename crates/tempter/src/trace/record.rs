//! Runs the plain search, keeping its first steps and counting its visits.

use grid_core::TraceLimits;
use grid_routes::Meter;

use crate::plain::{self, Cuts, Event, Step, TooLargeForMask};
use crate::{Maze, Outcome};

#[derive(Clone, Debug)]
pub(super) struct Record {
    pub cuts: Cuts,
    /// Unknown if a limit stopped it.
    pub outcome: Outcome,
    pub visits: u64,
    pub steps: Vec<Step>,
    /// Whether there were more steps than those.
    pub is_cut_short: bool,
}

impl Record {
    pub fn new(
        maze: &Maze,
        time: u64,
        cuts: Cuts,
        limits: TraceLimits,
        mut meter: Meter,
    ) -> Result<Self, TooLargeForMask> {
        const WORK_PER_VISIT: usize = 4;
        let (mut visits, mut steps, mut is_cut_short) = (0, Vec::new(), false);
        let outcome = plain::search(maze, time, cuts, |step| {
            if step.event == Event::Visit {
                if visits == limits.visits || meter.spend(WORK_PER_VISIT).is_err() {
                    is_cut_short = true;
                    return false;
                }
                visits += 1;
            }
            if steps.len() < limits.steps {
                steps.push(step);
            } else {
                is_cut_short = true;
            }
            true
        })?;
        Ok(Self { cuts, outcome, visits, steps, is_cut_short })
    }

    pub fn is_stopped(&self) -> bool {
        self.outcome == Outcome::Unknown
    }
}
