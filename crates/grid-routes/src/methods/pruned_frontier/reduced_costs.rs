//! A Lagrangian bound that tells early when a partial route can no longer become long enough.
//!
//! Give each vertex *any* price that is not negative, and let an edge's *profit* be its steps less
//! the prices of its ends. A route's steps are then its edges' profits, plus each vertex's price for
//! each edge that it has there. That is at most the `bound`, in which every vertex is full and just
//! the profitable edges are taken. Each departure from that ideal has a *reduced cost*, and a
//! route's steps are the bound less its reduced costs. Good prices only make the pruning earlier.

use crate::budget::{Claim, Meter, Metered};
use crate::graph::{Dart, Graph, Matching, PerVertex, Vertex};

/// Prices are in parts of a step.
const STEP: i64 = 64;
const SWEEPS: usize = 40;

pub struct ReducedCosts<'a> {
    graph: &'a Graph<'a>,
    prices: PerVertex<i64>,
    bound: i64,
    _memory: Claim,
}

impl<'a> ReducedCosts<'a> {
    pub fn new(graph: &'a Graph, meter: &mut Meter) -> Metered<Self> {
        let (memory, mut prices) =
            (meter.claim(graph.size() * size_of::<i64>())?, graph.per_vertex(0));
        // The minimum cuts of the flows from either colour are two extreme optimal sets of prices.
        for from_black in [false, true] {
            let flow = Matching::maximum(graph.lattice, from_black, |_| {}, meter)?;
            for (vertex, cell) in graph.vertices().map(|vertex| (vertex, graph.cell(vertex))) {
                let is_source = graph.lattice.is_black(cell) == from_black;
                prices[vertex] += STEP / 2 * i64::from(is_source != flow.reaches(cell));
            }
        }
        let mut costs = Self { graph, prices, bound: 0, _memory: memory };
        for vertex in (0..SWEEPS).flat_map(|_| graph.vertices()) {
            meter.spend(6)?;
            costs.reprice(vertex);
        }
        let full = graph.vertices().map(|vertex| costs.of_skipping(vertex));
        costs.bound = full.chain(graph.edges().map(|dart| costs.profit(dart).max(0))).sum();
        Ok(costs)
    }

    /// Moves a price to the middle of those at which the vertex has just enough profitable edges.
    fn reprice(&mut self, vertex: Vertex) {
        let mut worth = [0; 4];
        for (worth, dart) in worth.iter_mut().zip(self.graph.darts_of(vertex)) {
            *worth = (self.profit(dart) + self.prices[vertex]).max(0);
        }
        worth.sort_unstable();
        let spare = 4 - self.capacity(vertex);
        self.prices[vertex] = worth[spare - 1].midpoint(worth[spare]);
    }

    /// The most that a route of at least `time` steps costs in all.
    pub fn most_for(&self, time: usize) -> i64 {
        self.bound - time as i64 * STEP
    }

    pub fn of_skipping(&self, vertex: Vertex) -> i64 {
        self.capacity(vertex) as i64 * self.prices[vertex]
    }

    /// The costs of leaving an edge out, and of taking it.
    pub fn of_edge(&self, dart: Dart) -> [i64; 2] {
        [self.profit(dart).max(0), (-self.profit(dart)).max(0)]
    }

    fn profit(&self, dart: Dart) -> i64 {
        let prices = self.prices[dart.tail()] + self.prices[self.graph.head(dart)];
        self.graph.weight(dart) as i64 * STEP - prices
    }

    fn capacity(&self, vertex: Vertex) -> usize {
        if self.graph.is_end(vertex) { 1 } else { 2 }
    }
}
