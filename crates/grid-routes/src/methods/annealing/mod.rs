//! Changes the length of a route by flipping faces. Several methods use this.
//!
//! First `greedy` takes every flip that lengthens the route without overshooting. Then simulated
//! annealing moves it towards an open time by random `flips`: while it is warm, it often accepts a
//! flip that leads away, which lets it out of a route that no single flip improves.
//!
//! It only proposes routes, which the ledger has replayed, so it cannot make an answer wrong.

mod flips;
mod greedy;

use fastrand::Rng;

use super::search::Search;
use crate::budget::Metered;
use crate::graph::{Cover, Cycles, Faces};
use flips::{Aim, RandomFlips};
pub use greedy::shrink;

/// Inverse temperatures, for each typical edge that a flip loses.
pub const WARM: f32 = 0.8;
const COOL: f32 = 3.0;
const COLD: f32 = 5.0;
/// The work of a brief annealing, for each vertex.
pub const BRIEF: u64 = 100;

/// Lengthens the incumbent greedily.
pub fn grow_incumbent(search: &mut Search) -> Metered {
    let mut route = search.incumbent.clone();
    greedy::grow(&mut route, search.ledger.highest(), None, search)?;
    search.offer(&route);
    Ok(())
}

/// Makes a route of `cover`, joining its cycles by the flips that lose least and dropping those
/// that are left. Then anneals that briefly, with little heat.
pub fn polish<'a>(mut cover: Cover<'a>, search: &mut Search<'a, '_>) -> Metered {
    for least_gain in [0, 0, -2, -6, isize::MIN] {
        if Cycles::join(&mut cover, search.faces, least_gain, usize::MAX, search.meter)?
            .lengths
            .is_empty()
        {
            break;
        }
    }
    search.meter.spend(30 * search.graph.size())?;
    let mut annealer = Annealer::new(cover.without_cycles(), search.faces, search.meter.work());
    annealer.seeks_gaps = false;
    annealer.grow(search.ledger.highest(), search)?;
    annealer.anneal(search, BRIEF * search.graph.size() as u64, COOL)
}

pub struct Annealer<'a> {
    /// Always a route, with no cycles, between moves.
    pub route: Cover<'a>,
    pub rng: Rng,
    /// The open time that the route is drawn to.
    target: usize,
    /// Whether an open time under the incumbent can be the target. If not, the highest is.
    seeks_gaps: bool,
    /// The steps of a typical edge, which set the scale of the temperature.
    mean_weight: f32,
    flips: RandomFlips<'a>,
}

impl<'a> Annealer<'a> {
    pub fn new(route: Cover<'a>, faces: &'a Faces, seed: u64) -> Self {
        let graph = route.graph;
        let (darts, steps) = graph
            .darts()
            .fold((0, 0), |(darts, steps), dart| (darts + 1, steps + graph.weight(dart)));
        let (mean_weight, flips) = (steps as f32 / darts as f32, RandomFlips::new(graph, faces));
        Self { route, rng: Rng::with_seed(seed), target: 0, seeks_gaps: true, mean_weight, flips }
    }

    /// Lengthens the route greedily, up to `most_steps`.
    pub fn grow(&mut self, most_steps: usize, search: &mut Search<'a, '_>) -> Metered {
        self.offer_and_aim(search);
        let fills_gaps =
            search.ledger.highest_under(most_steps.min(search.incumbent.length)).is_some();
        greedy::grow(&mut self.route, most_steps, fills_gaps.then_some(&mut self.rng), search)?;
        self.offer_and_aim(search);
        Ok(())
    }

    /// Cools from the inverse temperature `warmest`, in about `work`.
    pub fn anneal(&mut self, search: &mut Search<'a, '_>, work: u64, warmest: f32) -> Metered {
        let (began, has_faces) = (search.meter.work(), search.faces.all().len() > 0);
        // Stops to replay the route get at most half the work, as `shrink` finds the times passed over.
        let mut next_stop = began;
        while search.meter.work() - began < work && has_faces && !search.ledger.is_settled() {
            let done = (search.meter.work() - began) as f32 / work as f32;
            let coldness = (warmest + (COLD - warmest) * done * done) / self.mean_weight;
            for face in search.faces.all() {
                let before = self.route.length;
                let aim = Aim { target: self.target, coldness };
                search.meter.spend(self.flips.try_flip(
                    &mut self.route,
                    face,
                    aim,
                    &mut self.rng,
                ))?;
                let length = self.route.length;
                let may_stop =
                    search.meter.work() >= next_stop || length == search.ledger.highest();
                if length != before && may_stop && search.ledger.wants_in_passing(length) {
                    self.offer_and_aim(search);
                    search.meter.spend(4 * length)?;
                    next_stop = search.meter.work() + 4 * length as u64;
                    if search.ledger.is_settled() {
                        break;
                    }
                }
            }
            self.offer_and_aim(search);
        }
        Ok(())
    }

    fn offer_and_aim(&mut self, search: &mut Search<'a, '_>) {
        search.offer(&self.route);
        let (length, ledger) = (self.route.length, &search.ledger);
        let above = ledger.open().range(length..).next().copied();
        let nearest = ledger
            .highest_under(length)
            .into_iter()
            .chain(above)
            .min_by_key(|time| time.abs_diff(length));
        self.target = match nearest {
            Some(gap) if self.seeks_gaps && gap < search.incumbent.length => gap,
            _ => ledger.highest(),
        };
    }
}
