//! A set of edges that is a route plus, perhaps, some cycles apart from it.
//!
//! *Flipping* a face swaps its used and unused edges. That keeps the parity of every degree, so
//! unless some vertex gets too many edges, the result is again a route plus cycles:
//!
//! ```text
//! one run:  ─a   b─      ─a───b─        two runs:  ─a───b─      ─a   b─
//!            │   │   ⇄                                       ⇄   │   │
//!            c───d        c   d                    ─c───d─      ─c   d─
//! ```
//!
//! With one run of used edges, a flip only reroutes. With two, it may split a cycle off, or join
//! two pieces into one.

use grid_core::Route;

use super::contracted::Graph;
use super::ids::{Dart, PerVertex, Vertex};
use crate::ledger::Ledger;

#[derive(Clone)]
pub struct Cover<'a> {
    pub graph: &'a Graph<'a>,
    /// For each vertex, a bit for each of its darts that is used.
    used: PerVertex<u8>,
    pub length: usize,
}

/// What flipping a face would do.
#[derive(Clone, Copy, Default)]
pub struct Flip {
    pub gain: isize,
    /// How many runs of used edges the face has, up to two, and a vertex of each.
    pub runs: usize,
    pub on_run: [Vertex; 2],
}

impl<'a> Cover<'a> {
    /// The cover with the edges of `darts`, each given once.
    pub fn new(graph: &'a Graph, darts: impl IntoIterator<Item = Dart>) -> Self {
        let mut cover = Self { graph, used: graph.per_vertex(0), length: 0 };
        darts.into_iter().for_each(|dart| cover.toggle(dart));
        cover
    }

    #[inline]
    pub fn uses(&self, dart: Dart) -> bool {
        self.used[dart.tail()] & dart.bit() != 0
    }

    /// The used edges at `vertex`, and one more at the start and the door. It is 0 or 2 everywhere
    /// in a finished cover.
    pub fn load(&self, vertex: Vertex) -> usize {
        self.used[vertex].count_ones() as usize + usize::from(self.graph.is_end(vertex))
    }

    /// Whether any edge at `vertex` is used.
    #[inline]
    pub fn touches(&self, vertex: Vertex) -> bool {
        self.used[vertex] != 0
    }

    #[inline]
    pub fn toggle(&mut self, dart: Dart) {
        let (twin, weight) = (self.graph.twin(dart), self.graph.weight(dart));
        self.length = if self.uses(dart) { self.length - weight } else { self.length + weight };
        self.used[dart.tail()] ^= dart.bit();
        self.used[twin.tail()] ^= twin.bit();
    }

    #[inline]
    pub fn flip(&mut self, ring: &[Dart]) {
        ring.iter().for_each(|&dart| self.toggle(dart));
    }

    /// `None` if the flip would overload a vertex, or the face has more than two runs.
    #[inline]
    pub fn consider(&self, ring: &[Dart]) -> Option<Flip> {
        let (mut flip, mut came_on_used) = (Flip::default(), self.uses(*ring.last()?));
        for &dart in ring {
            let (is_used, weight) = (self.uses(dart), self.graph.weight(dart) as isize);
            if is_used && !came_on_used {
                *flip.on_run.get_mut(flip.runs)? = dart.tail();
                flip.runs += 1;
            } else if !is_used && !came_on_used && self.touches(dart.tail()) {
                return None;
            }
            flip.gain += if is_used { -weight } else { weight };
            came_on_used = is_used;
        }
        Some(flip)
    }

    /// The used darts onward from `vertex`, up to an end of the route or once round a cycle.
    #[inline]
    pub fn trace(&self, vertex: Vertex) -> impl Iterator<Item = Dart> {
        let (mut at, mut ways) = (vertex, self.used[vertex]);
        std::iter::from_fn(move || {
            let dart = at.first_dart(ways)?;
            let back = self.graph.twin(dart);
            at = back.tail();
            ways = if at == vertex { 0 } else { self.used[at] & !back.bit() };
            Some(dart)
        })
    }

    /// Hands the route to the ledger if its length is wanted. There must be no cycles.
    #[inline]
    pub fn offer(&self, ledger: &mut Ledger) -> bool {
        let wanted = ledger.wants(self.length);
        if wanted {
            ledger.record(self.route());
        }
        wanted
    }

    /// The part from the start to the door.
    pub fn route(&self) -> Route {
        self.graph.route(self.trace(self.graph.start))
    }

    pub fn without_cycles(&self) -> Self {
        Self::new(self.graph, self.trace(self.graph.start))
    }
}
