//! Mends a set of edges in which some vertices have one edge too few or too many.
//!
//! Along an alternating *trail* from such a vertex, used and unused edges are swapped. Each swap puts the last
//! vertex right and upsets the next, until the trail meets another that was wrong:
//!
//! ```text
//! ─a   b───c   d─   →   ─a───b   c───d─
//!      │   │                 │   │
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::contracted::Graph;
use super::cover::Cover;
use super::ids::{Dart, Vertex};
use crate::budget::{Meter, Metered};

/// What a trail does to an edge.
#[derive(Clone, Copy)]
pub enum Swap {
    Add,
    Remove,
    /// Removes the last edge at the vertex that it leaves.
    RemoveWithVertex,
}

/// A node of the search: twice the number of a vertex, plus 1 if it is reached by a removal.
type Node = usize;

pub struct Trails {
    /// For each node that was reached: the dart that led there, and the node that it came from.
    came: Vec<Option<(Dart, u32)>>,
    seen: Vec<u32>,
    queue: BinaryHeap<Reverse<(u32, Dart, u32)>>,
}

impl Trails {
    pub const BYTES_PER_VERTEX: usize = 56;

    pub fn new(graph: &Graph) -> Self {
        Self { came: vec![None; 2 * graph.size()], seen: Vec::new(), queue: BinaryHeap::new() }
    }

    /// Swaps the cheapest trail from `from` to another vertex that it puts right, or if `from` is
    /// unused, to another unused one. `price` may forbid a swap. Fails if Dijkstra's search finds
    /// none among `most_nodes`, or if the trail crosses itself badly.
    pub fn swap_cheapest(
        &mut self,
        cover: &mut Cover,
        from: Vertex,
        most_nodes: usize,
        mut price: impl FnMut(Dart, Swap) -> Option<u32>,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let (graph, seeks_unused) = (cover.graph, cover.load(from) == 0);
        self.seen.drain(..).for_each(|node| self.came[node as usize] = None);
        self.queue.clear();
        let (mut node, mut vertex, mut back) = (2 * usize::from(from), from, None);
        let (mut cost, mut load) = (0, cover.load(from).max(1));
        while self.seen.len() < most_nodes {
            meter.spend(30)?;
            // The vertex now has 1 or 3 edges, and the next swap must leave it 0 or 2.
            let is_onward = |&dart: &Dart| Some(dart) != back && graph.head(dart) != from;
            for dart in graph.darts_of(vertex).filter(is_onward) {
                let swap = match (cover.uses(dart), load) {
                    (false, 1) if cover.load(graph.head(dart)) < 3 => Swap::Add,
                    (true, 3) => Swap::Remove,
                    (true, 1) if !graph.is_end(vertex) => Swap::RemoveWithVertex,
                    _ => continue,
                };
                if self.came[arrival(cover, dart)].is_none()
                    && let Some(price) = price(dart, swap)
                {
                    self.queue.push(Reverse((price.saturating_add(cost), dart, node as u32)));
                }
            }
            let mut offers = std::iter::from_fn(|| self.queue.pop()).map(|offer| offer.0);
            let Some((total, dart, before)) =
                offers.find(|offer| self.came[arrival(cover, offer.1)].is_none())
            else {
                break;
            };
            (node, cost) = (arrival(cover, dart), total);
            (vertex, back) = (graph.head(dart), Some(graph.twin(dart)));
            self.came[node] = Some((dart, before));
            self.seen.push(node as u32);
            let own = cover.load(vertex);
            load = if cover.uses(dart) { own - 1 } else { own + 1 };
            if load % 2 == 0 || seeks_unused && own == 0 {
                return Ok(self.swap(cover, node));
            }
        }
        Ok(false)
    }

    /// A trail may pass a vertex twice, and is undone if that overloads it.
    fn swap(&self, cover: &mut Cover, end: Node) -> bool {
        let steps = std::iter::successors(self.came[end], |step| self.came[step.1 as usize]);
        let darts = steps.map(|(dart, _)| dart);
        darts.clone().for_each(|dart| cover.toggle(dart));
        let is_sound = darts.clone().all(|dart| cover.load(cover.graph.head(dart)) <= 2);
        if !is_sound {
            darts.for_each(|dart| cover.toggle(dart));
        }
        is_sound
    }
}

fn arrival(cover: &Cover, dart: Dart) -> Node {
    2 * usize::from(cover.graph.head(dart)) + usize::from(cover.uses(dart))
}
