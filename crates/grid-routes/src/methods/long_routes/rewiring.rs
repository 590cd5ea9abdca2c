//! Builds a very long route from the links of a `matching`.
//!
//! Those links cover nearly every cell, but as many paths and cycles. Their loose ends are mended by
//! `trails`, and neighbouring cycles are joined by flipping faces. What is left needs larger moves,
//! since a room is entered only if two of its doorways open at once:
//!
//! - Force an edge from a cycle, or into an unused corridor, and mend its ends by one trail.
//! - Lead two trails between two unused vertices, however far apart, which takes in both.
//!
//! A move is kept unless it lowers the *score*: the steps of the route and the cycles, less a penalty
//! for each cycle. The penalty rises with time, so that cycles are joined by the cheap moves first.
//! This only proposes routes, so it cannot make an answer wrong.

use fastrand::Rng;

use crate::budget::{Claim, Meter, Metered};
use crate::graph::{Cover, Cycles, Dart, Faces, Swap, Trails, Vertex};

/// What losing a cell costs a trail, where swapping an edge costs 1 or 2.
const CELL: u32 = 60;
/// In 256 moves that lose two steps, this many are kept, to get out of a local optimum.
const LUCK: u8 = 8;
const BYTES_PER_VERTEX: usize = Trails::BYTES_PER_VERTEX + 40;

pub struct Rewiring<'a> {
    faces: &'a Faces,
    cover: Cover<'a>,
    /// The longest route so far.
    pub best: Cover<'a>,
    trails: Trails,
    /// The graph's corridors, which are looked at again after each move.
    corridors: Vec<Dart>,
    cycles: Cycles,
    rng: Rng,
    _memory: Claim,
}

impl<'a> Rewiring<'a> {
    /// Mends `cover` and leaves the edges of `fixed` alone if it can. `None` if that fails.
    pub fn new(
        cover: Cover<'a>,
        faces: &'a Faces,
        fixed: &Cover,
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        /// The prices are a little random, so a trail that crosses itself need not do so again.
        const TRIES: usize = 20;
        let graph = cover.graph;
        let mut rewiring = Self {
            _memory: meter.claim(graph.size() * BYTES_PER_VERTEX)?,
            faces,
            best: Cover::new(graph, []),
            cover,
            trails: Trails::new(graph),
            corridors: graph.corridors().collect(),
            cycles: Cycles::default(),
            rng: Rng::with_seed(1010),
        };
        for vertex in graph.vertices() {
            for tried in 0.. {
                if rewiring.cover.load(vertex) != 1 {
                    break;
                } else if tried == 2 * TRIES {
                    return Ok(None);
                }
                let is_fixed = |dart| tried < TRIES && fixed.uses(dart);
                rewiring.mend(vertex, usize::MAX, is_fixed, meter)?;
            }
        }
        rewiring.join_cycles(meter)?;
        rewiring.keep_if_best();
        Ok(Some(rewiring))
    }

    /// Goes on from `route` if that is longer than all the pieces here.
    pub fn consider(&mut self, route: &Cover<'a>, meter: &mut Meter) -> Metered {
        if route.length > self.cover.length {
            self.cover = route.clone();
            self.join_cycles(meter)?;
        }
        Ok(())
    }

    /// Moves for about `work`, or until the route has `enough` steps.
    pub fn run(&mut self, work: u64, enough: usize, meter: &mut Meter) -> Metered {
        let (began, mut choices) = (meter.work(), self.choices());
        let size = self.cover.graph.size();
        while meter.work() - began < work && self.best.length < enough {
            // From 2 to about 16,000.
            let penalty = 2 << (8 * (meter.work() - began) / work).pow(2).div_ceil(4);
            let (before, score) = (self.cover.clone(), self.score(penalty));
            let is_joining = !choices[0].is_empty() && self.rng.u8(..4) > 0;
            let Some(&dart) = self.rng.choice(&choices[usize::from(!is_joining)]) else { break };
            meter.spend(10 + size / 50)?;
            if !self.try_move(dart, meter)? || self.cover.length + 4 * penalty < before.length {
                self.cover = before;
                continue;
            }
            let cycles = std::mem::take(&mut self.cycles);
            self.join_cycles(meter)?;
            if self.score(penalty) + 2 * usize::from(self.rng.u8(..) < LUCK) < score {
                (self.cover, self.cycles) = (before, cycles);
                continue;
            }
            choices = self.choices();
            meter.spend(size)?;
            self.keep_if_best();
        }
        self.join_cycles(meter)
    }

    fn keep_if_best(&mut self) {
        if self.score(usize::MAX) > self.best.length {
            self.best = self.cover.without_cycles();
        }
    }

    fn score(&self, penalty: usize) -> usize {
        self.cover.length
            - self.cycles.lengths.iter().map(|&steps| steps.min(penalty)).sum::<usize>()
    }

    /// The unused darts that leave a cycle, and those that would take in a cell.
    fn choices(&self) -> [Vec<Dart>; 2] {
        let (graph, cover) = (self.cover.graph, &self.cover);
        let unused = graph.vertices().filter(|&vertex| !cover.touches(vertex));
        let corridors = self.corridors.iter().copied().filter(|&dart| !cover.uses(dart));
        let mut taking_in = Vec::new();
        unused.for_each(|vertex| taking_in.extend(graph.darts_of(vertex)));
        taking_in.extend(corridors);
        [self.cycles.exits(cover), taking_in]
    }

    /// Returns whether the cover is sound again.
    fn try_move(&mut self, dart: Dart, meter: &mut Meter) -> Metered<bool> {
        let (vertex, most_nodes) = (dart.tail(), 50 << self.rng.u8(..10));
        if self.cover.load(vertex) == 0 && self.rng.bool() {
            let has_pair = self.mend(vertex, most_nodes, |_| false, meter)?;
            return Ok(has_pair && self.mend(vertex, 2 * most_nodes, |_| false, meter)?);
        }
        self.cover.toggle(dart);
        let twin = self.cover.graph.twin(dart);
        self.mend(vertex, most_nodes, |other| other == dart || other == twin, meter)
    }

    /// Swaps a trail from `vertex` that loses few cells, and leaves the fixed edges alone.
    fn mend(
        &mut self,
        vertex: Vertex,
        most_nodes: usize,
        is_fixed: impl Fn(Dart) -> bool,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let (graph, rng) = (self.cover.graph, &mut self.rng);
        let cell = CELL >> rng.u8(..3);
        let price = |dart: Dart, swap| {
            let corridor = graph.weight(dart) as u32 - 1;
            let price = match swap {
                Swap::Add if corridor > 0 => 0,
                Swap::Add => 1 + rng.u32(..2),
                Swap::Remove => 1 + cell * corridor.min(100),
                Swap::RemoveWithVertex => 1 + cell * (corridor + 1).min(100),
            };
            (!is_fixed(dart)).then_some(price)
        };
        self.trails.swap_cheapest(&mut self.cover, vertex, most_nodes, price, meter)
    }

    /// Joins what a flip of a small face can join without loss.
    fn join_cycles(&mut self, meter: &mut Meter) -> Metered {
        self.cycles = Cycles::join(&mut self.cover, self.faces, 0, 16, meter)?;
        Ok(())
    }
}
