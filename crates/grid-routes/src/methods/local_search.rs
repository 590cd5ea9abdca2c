//! Builds routes of the open times from a shortest one, by `annealing`. It proves nothing.

use super::annealing::{self, Annealer, BRIEF, WARM};
use super::search::{Method, Search};
use crate::budget::Metered;

pub struct LocalSearch<'a> {
    annealer: Annealer<'a>,
    /// The incumbent's length after its last turn.
    last_seen: usize,
}

impl<'a> LocalSearch<'a> {
    pub fn new(search: &Search<'a, '_>) -> Self {
        let annealer = Annealer::new(search.shortest.clone(), search.faces, 1010);
        Self { annealer, last_seen: search.shortest.length }
    }
}

impl<'a> Method<'a> for LocalSearch<'a> {
    /// Anneals once, from warm to cold, in about `work`. The times that were passed over on the way
    /// up are sought on a way down, and as much work again goes on the rest, starting afresh for each.
    fn run(&mut self, search: &mut Search<'a, '_>, work: u64) -> Metered {
        let annealer = &mut self.annealer;
        if search.incumbent.length > self.last_seen {
            annealer.route = search.incumbent.clone();
        }
        annealer.grow(search.ledger.highest(), search)?;
        annealing::shrink(work, &mut annealer.rng, search)?;
        annealer.anneal(search, work, WARM)?;
        annealing::shrink(work, &mut annealer.rng, search)?;

        let (until, size) = (search.meter.work().saturating_add(work), search.graph.size());
        while search.meter.work() < until
            && let Some(&lowest) = search.ledger.open().range(..search.incumbent.length).next()
        {
            // A random choice keeps an impossible time from starving the others.
            let from = annealer.rng.u32(lowest as u32..search.incumbent.length as u32) as usize;
            let time = search.ledger.highest_under(from + 1).unwrap_or(lowest);
            let paused = std::mem::replace(&mut annealer.route, search.shortest.clone());
            search.meter.spend(size)?;
            annealer.grow(time, search)?;
            annealer.anneal(search, BRIEF * size as u64, WARM)?;
            annealer.route = paused;
        }
        self.last_seen = search.incumbent.length;
        Ok(())
    }
}
