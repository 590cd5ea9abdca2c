//! Branch and cut: is there any route as long as the *goal*, the lowest open time that is longer
//! than the incumbent?
//!
//! The linear relaxation of the `model` bounds the longest route. It leaves out the insides of open
//! `areas`, and the `simplex` solves it. The `connectivity_cuts` and `face_cuts` tighten it, and the
//! `tree` splits what they leave. A branch is closed only by a `certificate` in integers, so when all
//! are closed, no time from the goal up has a route.
//! Solutions on the way are rounded and polished, which is how the very longest routes are found.
//!
//! # Threads
//!
//! Each turn is an `errand` on a copy of what was known when the round began, and it reports when
//! the round ends. So it finds the same beside the other methods as after them. Any further threads
//! run *rivals*: copies of the tree that branch differently. A rival counts only if it refutes every
//! open time, which no search could have answered otherwise.

mod areas;
mod certificate;
mod connectivity_cuts;
mod elimination;
mod errand;
mod face_cuts;
mod lu;
mod model;
mod rounding;
mod simplex;
mod sparse;
mod tree;

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::search::Search;
use crate::budget::{Claim, Metered};
use errand::Errand;
use tree::Tree;

/// Beyond this many vertices a single solve would take minutes.
const MOST_VERTICES: usize = 50_000;
/// Memory for each vertex, and for each number that the simplex stores, with room to grow.
const BYTES_PER_VERTEX: usize = 1200;
const BYTES_PER_ENTRY: usize = 72;

pub struct BranchAndCut<'a> {
    tree: Option<Tree<'a>>,
    /// How far the areas of the next tree keep from the walls.
    margin: u32,
    /// `None` once it has left the maze, and the memory, to the other methods.
    memory: Option<Claim>,
}

impl<'a> BranchAndCut<'a> {
    pub fn new(search: &Search) -> Self {
        let memory = (search.graph.size() <= MOST_VERTICES).then(|| search.meter.empty_claim());
        Self { tree: None, margin: 1, memory }
    }

    /// Goes on for about `work`, on this thread.
    pub fn run(&mut self, search: &mut Search<'a, '_>, work: u64) -> Metered {
        let Some((tree, errand)) = self.prepare(search, work) else { return Ok(()) };
        errand.run(tree, &mut search.meter.observer).hand_in(search)
    }

    /// Goes on for about `work` while the `others` take their turns, if a thread is spare, and
    /// after them if not.
    pub fn run_beside(
        &mut self,
        search: &mut Search<'a, '_>,
        work: u64,
        others: impl FnOnce(&mut Search<'a, '_>) -> Metered,
    ) -> Metered {
        let Some((tree, errand)) = self.prepare(search, work) else { return others(search) };
        let (errand, bytes) = (&errand, bytes_for(search, errand.most_entries));
        let spare = search.meter.spare_thread(0);
        let rivals: Vec<_> = (1..)
            .map_while(|seed| Some((search.meter.spare_thread(bytes)?, tree.rival(seed))))
            .collect();
        // A thread that fails to start must leave the tree behind.
        let tree = Mutex::new(tree);
        let tree = || tree.lock().unwrap_or_else(PoisonError::into_inner);
        thread::scope(|scope| {
            let helper = spare.as_ref().and_then(|_| {
                let run = || errand.run(&mut tree(), |_, _| {});
                thread::Builder::new().spawn_scoped(scope, run).ok()
            });
            for (spare, mut rival) in rivals {
                let run = move || (errand.run(&mut rival, |_, _| {}), drop(rival), drop(spare));
                let _ = thread::Builder::new().spawn_scoped(scope, run);
            }
            let mut outcome = others(search);
            if outcome.is_err() || search.ledger.is_settled() {
                errand.clock.call_off();
            }
            while helper.as_ref().is_some_and(|helper| !helper.is_finished()) {
                thread::sleep(Duration::from_micros(200));
                outcome = outcome.and(search.meter.check_limits());
            }
            if errand.has_refuted_all() {
                search.ledger.refute_from(0);
            }
            if search.ledger.is_settled() {
                return Ok(());
            }
            let report = match helper.and_then(|helper| helper.join().ok()) {
                Some(report) => report,
                None => errand.run(&mut tree(), &mut search.meter.observer),
            };
            report.hand_in(search).and(outcome)
        })
    }

    /// Claims the memory for a turn. `None` if there is no goal, or no more that this can do.
    fn prepare(
        &mut self,
        search: &mut Search<'a, '_>,
        work: u64,
    ) -> Option<(&mut Tree<'a>, Errand<'a>)> {
        search.goal()?;
        // A solution that is no route may be the fault of the areas, so those are made smaller.
        if self.tree.take_if(|tree| tree.is_stuck && tree.has_areas()).is_some() {
            self.margin *= 2;
        }
        let entries = self.tree.as_ref().map_or(0, |tree| tree.simplex.entries());
        let (memory, size) = (self.memory.as_mut()?, search.graph.size());
        let wishes = [entries * 3 / 2 + 12 * size, entries + 8 * size];
        let granted =
            wishes.into_iter().find(|&most| memory.grow_to(bytes_for(search, most)).is_ok());
        let is_stuck = self.tree.as_ref().is_some_and(|tree| tree.is_stuck);
        let Some(most_entries) = granted.filter(|_| !is_stuck) else {
            (self.tree, self.memory) = (None, None);
            return None;
        };
        if self.tree.is_none() {
            self.tree = Tree::new(search, self.margin).ok();
        }
        Some((self.tree.as_mut()?, Errand::new(search, work, most_entries)))
    }
}

fn bytes_for(search: &Search, entries: usize) -> usize {
    search.graph.size() * BYTES_PER_VERTEX + entries * BYTES_PER_ENTRY
}
