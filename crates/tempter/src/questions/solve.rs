//! Picks the method: the small search first, and the engine for large mazes for what that leaves open.

use grid_core::{Direction, Route};
use grid_routes::{Findings, Layout, Ledger, Meter, most_memory};

use crate::tuned::{self, Glance, Mask};
use crate::{Budget, Maze, OutOfMemory, Outcome, Progress};

/// The small search hands over after this many nodes, about what the engine's set-up costs.
const SMALL_NODES: u32 = 3000;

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
                let moves = links.moves(time as usize).collect();
                Ok(self.checked(Route::new(self.start(), moves), time))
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

    #[inline(never)]
    pub(crate) fn search_within(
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
        // Nearly every other case of a judge's size ends here, with no ledger and no clock.
        if self.size() <= u64::BITS as usize && !self.has_thin_walls() {
            match tuned::solve(self, time as u32, SMALL_NODES) {
                Outcome::No => return Ok(Outcome::No),
                Outcome::Yes(route) => return Ok(self.checked(route, time)),
                Outcome::Unknown => {}
            }
        }
        self.solve_slowly(time as usize, self.meter(budget, observer))
    }

    /// `route` begins at the start.
    #[inline]
    fn checked(&self, route: Route, time: u64) -> Outcome {
        let passes = self.passes(route.moves().iter().copied(), time);
        if passes { Outcome::Yes(route) } else { Outcome::Unknown }
    }

    /// A route that fails its replay would be a bug, and must become neither a YES nor a NO.
    #[inline]
    fn passes(&self, moves: impl Iterator<Item = Direction>, time: u64) -> bool {
        let is_right = self.replay(moves) == Some(time);
        debug_assert!(is_right, "a wrong route of {time} steps was found through {self:?}");
        is_right
    }

    #[inline(never)]
    pub(crate) fn solve_slowly(&self, time: usize, meter: Meter) -> Result<Outcome, OutOfMemory> {
        let replay = |route: &Route| self.allows(&self.own_route(route));
        let mut ledger = Ledger::new([time * self.stride()], &replay);
        if self.size() > u64::BITS as usize {
            self.search_if_small(&mut ledger);
        }
        let findings = self.own_findings(hand_over(&self.layout(), ledger, meter, 0)?);
        Ok(match findings.longest_route {
            Some(route) => Outcome::Yes(route),
            None if findings.undecided.is_empty() => Outcome::No,
            None => Outcome::Unknown,
        })
    }

    /// Settles as many times as the meter allows.
    pub(crate) fn settle(&self, sought: Sought, meter: Meter) -> Result<Findings, OutOfMemory> {
        /// A place in the ledger's sets and in the result, for every other time.
        const BYTES_PER_CELL: usize = 24;
        let (layout, bytes) = (self.layout(), self.size() * BYTES_PER_CELL);
        let _memory = meter.claim(bytes).map_err(|_| refusal(&layout, bytes))?;
        let replay = |route: &Route| self.allows(&self.own_route(route));
        let mut ledger =
            Ledger::new(self.conceivable_times().map(|time| time * self.stride()), &replay);
        if sought == Sought::Longest {
            ledger = ledger.longest_only();
        }
        self.search_if_small(&mut ledger);
        hand_over(&layout, ledger, meter, bytes).map(|findings| self.own_findings(findings))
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

    fn search_if_small(&self, ledger: &mut Ledger) {
        fn search<M: Mask>(maze: &Maze, ledger: &mut Ledger) {
            let wanted =
                ledger.open().iter().fold(M::EMPTY, |set, &time| set | M::bit(time as u32));
            let open = tuned::search(maze, wanted, SMALL_NODES, |route| ledger.record(route));
            ledger.refute_unless(|time| open.meets(M::bit(time as u32)));
        }
        match self.size() {
            _ if self.has_thin_walls() => {}
            size if size <= u64::BITS as usize => search::<u64>(self, ledger),
            size if size <= tuned::MOST_CELLS => search::<u128>(self, ledger),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sought {
    EveryTime,
    /// The last working time is then the longest found, and only longer ones are undecided.
    Longest,
}

/// `claimed` is the memory that the meter holds already.
fn hand_over<'a>(
    layout: &Layout,
    ledger: Ledger<'a>,
    meter: Meter<'a>,
    claimed: usize,
) -> Result<Findings, OutOfMemory> {
    grid_routes::settle(layout, ledger, meter).map_err(|_| refusal(layout, claimed))
}

/// Names a limit that is enough for the engine at any time, beside `claimed` bytes.
pub(crate) fn refusal(layout: &Layout, claimed: usize) -> OutOfMemory {
    OutOfMemory::needing(claimed + most_memory(layout))
}
