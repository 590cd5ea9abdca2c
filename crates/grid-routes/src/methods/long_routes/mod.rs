//! For the very longest times, at any size. A maximum matching and the colours of the `rooms` bound
//! them, and `rewiring` turns the matching into a route near that bound.

mod rewiring;
pub(super) mod rooms;

use super::ablation::{ROOMS, WITHOUT};
use super::annealing;
use super::search::{Method, Search};
use crate::budget::{Halt, Metered};
use crate::graph::{Cover, Dart, Matching, PerCell};
use rewiring::Rewiring;
use rooms::Doorway;

#[derive(Default)]
pub struct LongRoutes<'a> {
    has_begun: bool,
    /// `None` if the matching could not be mended.
    rewiring: Option<Rewiring<'a>>,
}

impl<'a> Method<'a> for LongRoutes<'a> {
    fn run(&mut self, search: &mut Search<'a, '_>, work: u64) -> Metered {
        if search.goal().is_some() && !std::mem::replace(&mut self.has_begun, true) {
            self.rewiring = begin(search)?;
        }
        let (Some(rewiring), Some(_)) = (&mut self.rewiring, search.goal()) else { return Ok(()) };
        rewiring.consider(&search.incumbent, search.meter)?;
        // The time may run out in the middle, and what was found by then must count.
        let outcome = rewiring.run(work, search.ledger.highest(), search.meter);
        let is_longer = rewiring.best.length > search.incumbent.length;
        search.offer(&rewiring.best);
        outcome?;
        if is_longer && search.goal().is_some() {
            annealing::polish(rewiring.best.clone(), search)?;
        }
        Ok(())
    }
}

/// Makes a route of `cover` by about `work` of rewiring, or less if it reaches the goal.
pub fn rewire<'a>(cover: Cover<'a>, work: u64, search: &mut Search<'a, '_>) -> Metered {
    let fixed = Cover::new(search.graph, []);
    let rewiring = Rewiring::new(cover, search.faces, &fixed, search.meter)?;
    let (Some(mut rewiring), Some(goal)) = (rewiring, search.goal()) else { return Ok(()) };
    let outcome = rewiring.run(work, goal, search.meter);
    search.offer(&rewiring.best);
    outcome
}

/// Refutes what the two bounds can, and begins a route unless that settles everything.
fn begin<'a>(search: &mut Search<'a, '_>) -> Metered<Option<Rewiring<'a>>> {
    // A greedy route costs less than the matching, and in an open maze it is often long enough.
    annealing::grow_incumbent(search)?;
    if search.goal().is_none() {
        return Ok(None);
    }
    let (graph, lattice) = (search.graph, search.graph.lattice);
    let mut matching = Matching::maximum(lattice, true, |_| {}, search.meter)?;
    search.bound(matching.bound());
    let mut doorways = Vec::new();
    if !search.ledger.is_settled() && WITHOUT != Some(ROOMS) {
        match rooms::plan(graph, search.meter) {
            Ok(Some(plan)) => {
                search.bound(plan.bound);
                doorways = plan.doorways;
            }
            Ok(None) | Err(Halt::Memory) => {}
            Err(halt) => return Err(halt),
        }
    }
    if search.ledger.is_settled() {
        return Ok(None);
    }
    if !doorways.is_empty() {
        // The doorways are settled, and the rooms are filled around them.
        let around_doorways = |capacities: &mut PerCell<u8>| {
            for &Doorway { dart, is_used } in &doorways {
                for side in [dart, graph.twin(dart)] {
                    let cell = graph.cell(side.tail());
                    capacities[cell] = capacities[cell].saturating_sub(is_used.into());
                    lattice.step(cell, side.direction()).inspect(|&inside| capacities[inside] = 0);
                }
            }
        };
        drop(matching);
        matching = Matching::maximum(lattice, true, around_doorways, search.meter)?;
    }
    let is_chosen = |dart: Dart| matching.has(graph.cell(dart.tail()), dart.direction());
    let chosen = graph.edges().filter(|&dart| is_chosen(dart) && is_chosen(graph.twin(dart)));
    let used = doorways.iter().filter(|doorway| doorway.is_used).map(|doorway| doorway.dart);
    let fixed = Cover::new(graph, doorways.iter().map(|doorway| doorway.dart));
    Rewiring::new(Cover::new(graph, chosen.chain(used)), search.faces, &fixed, search.meter)
}
