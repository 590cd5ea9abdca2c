//! One turn of a tree, with a ledger and a meter of its own, so that any thread can take it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grid_core::Route;

use super::tree::Tree;
use crate::budget::{Clock, Meter, Metered, Standing};
use crate::graph::{Cover, Distances, Faces};
use crate::ledger::{Findings, Ledger};
use crate::methods::search::Search;

pub(super) struct Errand<'a> {
    faces: &'a Faces,
    to_door: &'a Distances,
    shortest: &'a Cover<'a>,
    incumbent: Cover<'a>,
    /// The lowest open time of all, and those that are longer than the incumbent.
    lowest: usize,
    longer: Vec<usize>,
    work: u64,
    /// The turn ends early if the simplex outgrows this.
    pub most_entries: usize,
    pub clock: Clock,
    standing: Standing,
    has_refuted_all: AtomicBool,
}

pub(super) struct Report {
    /// Not yet replayed.
    routes: Vec<Route>,
    /// No route of an open time has more steps.
    bound: usize,
    work: u64,
}

impl<'a> Errand<'a> {
    pub fn new(search: &Search<'a, '_>, work: u64, most_entries: usize) -> Self {
        let open = search.ledger.open();
        Self {
            faces: search.faces,
            to_door: search.to_door,
            shortest: search.shortest,
            incumbent: search.incumbent.clone(),
            lowest: open.first().copied().unwrap_or(0),
            longer: open.range(search.incumbent.length + 1..).copied().collect(),
            work,
            most_entries,
            clock: search.meter.clock(),
            standing: search.meter.standing,
            has_refuted_all: false.into(),
        }
    }

    /// If this refutes every open time, it calls the whole search off.
    pub fn run(&self, tree: &mut Tree<'a>, observer: impl FnMut(Duration, Standing)) -> Report {
        let mut ledger = Ledger::new(self.longer.iter().copied(), &|_| true).longest_only();
        let mut meter = Meter::aside(self.clock.clone(), observer);
        meter.standing = self.standing;
        let mut search =
            Search::new(self.shortest, self.faces, self.to_door, &mut ledger, &mut meter);
        search.incumbent = self.incumbent.clone();
        while let Some(goal) = search.goal()
            && search.meter.work() < self.work
            && !tree.is_stuck
            && tree.simplex.entries() <= self.most_entries
            && tree.step(goal, &mut search, self.work).is_ok()
        {}
        let (incumbent, work) = (search.incumbent.route(), meter.work());
        let Findings { working, undecided, longest_route } = ledger.close();
        let bound = working.last().max(undecided.last()).map_or(self.incumbent.length, |&top| top);
        if bound < self.lowest {
            self.has_refuted_all.store(true, Ordering::SeqCst);
            self.clock.call_off();
        }
        Report { routes: longest_route.into_iter().chain([incumbent]).collect(), bound, work }
    }

    pub fn has_refuted_all(&self) -> bool {
        self.has_refuted_all.load(Ordering::SeqCst)
    }
}

impl Report {
    pub fn hand_in(self, search: &mut Search) -> Metered {
        for route in &self.routes {
            search.offer(&Cover::new(search.graph, search.graph.darts_along(route)));
        }
        search.bound(self.bound);
        search.meter.spend(self.work as usize)
    }
}
