//! Branch and cut: is there any route as long as the *goal*, the lowest open time that is longer
//! than the incumbent?
//!
//! The linear relaxation of the `model` bounds the longest route. The `connectivity_cuts` and
//! `parity_cuts` tighten it, and the `tree` splits what they leave. A branch is closed only by a
//! `certificate` in integers, so when all are closed, no time from the goal up has a route.
//! Solutions on the way are rounded and polished, which is how the very longest routes are found.

mod certificate;
mod connectivity_cuts;
mod lu;
mod model;
mod parity_cuts;
mod rounding;
mod simplex;
mod tree;

use super::annealing;
use super::search::{Method, Search};
use crate::budget::{Claim, Metered};
use tree::{Step, Tree};

/// Beyond this many vertices a single solve would take minutes.
const MOST_VERTICES: usize = 50_000;
/// Memory for each vertex, and for each number that the simplex stores, with room to grow.
const BYTES_PER_VERTEX: usize = 1200;
const BYTES_PER_ENTRY: usize = 72;

pub struct BranchAndCut<'a> {
    tree: Option<Tree<'a>>,
    /// The lowest bound proved so far on the steps of a route that is still wanted.
    bound: usize,
    /// `None` once it has left the maze, and the memory, to the other methods.
    memory: Option<Claim>,
}

impl BranchAndCut<'_> {
    pub fn new(search: &Search) -> Self {
        let memory = (search.graph.size() <= MOST_VERTICES).then(|| search.meter.empty_claim());
        Self { tree: None, bound: search.colour_bound, memory }
    }
}

impl<'a> Method<'a> for BranchAndCut<'a> {
    fn run(&mut self, search: &mut Search<'a, '_>, work: u64) -> Metered {
        let until = search.meter.work().saturating_add(work);
        while let (Some(goal), Some(memory)) = (search.goal(), &mut self.memory)
            && search.meter.work() < until
        {
            let entries = self.tree.as_ref().map_or(0, |tree| tree.simplex.entries());
            let bytes = search.graph.size() * BYTES_PER_VERTEX + entries * BYTES_PER_ENTRY;
            let step = if memory.grow_to(bytes).is_ok() {
                let tree = self.tree.get_or_insert_with(|| Tree::new(&search.incumbent));
                tree.step(goal, self.bound, search.meter, until)?
            } else {
                Step::Stuck
            };
            match step {
                Step::Going => {}
                Step::Bound(most) => {
                    search.bound(most);
                    self.bound = self.bound.min(most);
                }
                Step::Cover(cover) => annealing::polish(cover, search)?,
                Step::Stuck => (self.tree, self.memory) = (None, None),
            }
        }
        Ok(())
    }
}
