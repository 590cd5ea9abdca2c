//! What is known about the times in question. A time leaves the ledger in only two ways: with a
//! route that has passed the caller's replay, or with a method's proof that there is none.

use std::collections::BTreeSet;

use grid_core::Route;

/// The times that are still open, and the routes found for the others.
pub struct Ledger<'a> {
    replay: &'a dyn Fn(&Route) -> bool,
    open: BTreeSet<usize>,
    findings: Findings,
    seeks_longest: bool,
}

/// A closed ledger.
#[derive(Default)]
pub struct Findings {
    /// The times that have a route, ascending.
    pub working: Vec<usize>,
    /// The times with neither a route nor a proof, ascending.
    pub undecided: Vec<usize>,
    /// The route of the last working time.
    pub longest_route: Option<Route>,
}

impl<'a> Ledger<'a> {
    /// Asks of each of `times` whether a route takes it. `replay` says whether a route is legal.
    pub fn new(times: impl IntoIterator<Item = usize>, replay: &'a dyn Fn(&Route) -> bool) -> Self {
        let open = times.into_iter().collect();
        Self { replay, open, findings: Findings::default(), seeks_longest: false }
    }

    /// Asks only for the longest route, so that a route settles all shorter times too.
    #[must_use]
    pub fn longest_only(self) -> Self {
        Self { seeks_longest: true, ..self }
    }

    /// The times that are not settled yet.
    pub(crate) fn open(&self) -> &BTreeSet<usize> {
        &self.open
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.open.is_empty()
    }

    pub(crate) fn wants(&self, time: usize) -> bool {
        self.open.contains(&time)
    }

    /// Whether to stop and replay a route of `time` that is still being lengthened.
    pub(crate) fn wants_in_passing(&self, time: usize) -> bool {
        self.wants(time) && (!self.seeks_longest || time == self.highest())
    }

    /// The highest open time, or 0 if there is none.
    pub(crate) fn highest(&self) -> usize {
        self.open.last().copied().unwrap_or(0)
    }

    /// The steps of the longest route that has been recorded, or 0 if there is none.
    pub(crate) fn longest_recorded(&self) -> usize {
        self.findings.longest_route.as_ref().map_or(0, |route| route.moves().len())
    }

    /// The highest open time that is less than `time`.
    pub(crate) fn highest_under(&self, time: usize) -> Option<usize> {
        self.open.range(..time).next_back().copied()
    }

    /// Settles the time that `route` takes, if that is open.
    pub(crate) fn record(&mut self, route: Route) {
        if self.wants(route.moves().len()) {
            self.record_with(route, &[]);
        }
    }

    /// Also settles the `earlier` times, which `route` has had as a [`crate::graph::CheckedRoute`]
    /// on its way to this length. None is longer than both `route` and the longest recorded.
    pub(crate) fn record_with(&mut self, route: Route, earlier: &[usize]) {
        let (time, Findings { working, undecided, longest_route }) =
            (route.moves().len(), &mut self.findings);
        let settled = earlier.iter().chain([&time]).filter(|time| self.open.remove(time));
        // A route that fails its replay would be a bug, and must become neither a YES nor a NO.
        if !(self.replay)(&route) {
            debug_assert!(false, "{route} fails its replay");
            return undecided.extend(settled);
        }
        working.extend(settled);
        if self.seeks_longest {
            self.open = self.open.split_off(&time);
        }
        if longest_route.as_ref().is_none_or(|longest| longest.moves().len() < time) {
            *longest_route = Some(route);
        }
    }

    /// Records a proof that no open time from `time` up has a route.
    pub(crate) fn refute_from(&mut self, time: usize) {
        self.open.split_off(&time);
    }

    /// Records a proof that only the open times that are `possible` can have a route.
    pub(crate) fn refute_unless(&mut self, possible: impl Fn(usize) -> bool) {
        self.open.retain(|&time| possible(time));
    }

    /// Leaves the open times undecided.
    pub(crate) fn close(mut self) -> Findings {
        self.findings.undecided.extend(self.open);
        self.findings.undecided.sort_unstable();
        self.findings.working.sort_unstable();
        self.findings
    }
}
