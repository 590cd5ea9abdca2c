//! Settles times: by the tuned search if the maze fits a word, and by the engine for large mazes
//! for what that leaves open.

use grid_core::Route;
use grid_routes::{Findings, Ledger, Meter};

use super::solve::refusal;
use crate::tuned::{self, Sought};
use crate::{Budget, Maze, OutOfMemory, Progress};

/// With many times sought, every other cell has a place in the ledger's sets and in the result.
const LEDGER_BYTES_PER_CELL: usize = 24;

impl Maze {
    /// Settles as many of the times `sought` as the `meter` allows. Nearly every case of a judge's
    /// size ends before the meter is made, and so reads no clock and takes no lock.
    #[inline]
    pub(crate) fn settle<'a>(
        &self,
        sought: Sought,
        meter: impl FnOnce() -> Meter<'a>,
    ) -> Result<Findings, OutOfMemory> {
        match tuned::search(self, sought) {
            Some(findings) if findings.undecided.is_empty() => Ok(findings),
            Some(Findings { working, undecided, longest_route }) => {
                let mut findings = self.ask_engine(undecided, sought, meter())?;
                findings.working.extend(working);
                findings.working.sort_unstable();
                let routes = findings.longest_route.into_iter().chain(longest_route);
                findings.longest_route = routes.max_by_key(|route| route.moves().len());
                Ok(findings)
            }
            None => match sought {
                Sought::Time(time) => self.ask_engine([time], sought, meter()),
                _ => self.ask_engine(self.conceivable_times(), sought, meter()),
            },
        }
    }

    #[inline(never)]
    fn ask_engine(
        &self,
        times: impl IntoIterator<Item = usize>,
        sought: Sought,
        meter: Meter,
    ) -> Result<Findings, OutOfMemory> {
        let layout = self.layout();
        let ledger_bytes = match sought {
            Sought::Time(_) => 0,
            _ => self.size() * LEDGER_BYTES_PER_CELL,
        };
        let refuse = |_| refusal(&layout, ledger_bytes);
        let _memory = meter.claim(ledger_bytes).map_err(refuse)?;
        let replay = |route: &Route| self.allows(&self.own_route(route));
        let mut ledger = Ledger::new(times.into_iter().map(|time| time * self.stride()), &replay);
        if sought == Sought::Longest {
            ledger = ledger.longest_only();
        }
        let findings = grid_routes::settle(&layout, ledger, meter).map_err(refuse)?;
        Ok(self.own_findings(findings))
    }

    /// Starts the clock, and tells `observer` of the engine's progress in the maze's own steps.
    pub(crate) fn meter<'a>(&self, budget: &Budget, observer: impl Fn(Progress) + 'a) -> Meter<'a> {
        let stride = self.stride() as u64;
        budget.meter(move |progress: Progress| {
            observer(Progress {
                longest: progress.longest / stride,
                bound: progress.bound / stride,
                ..progress
            });
        })
    }
}
