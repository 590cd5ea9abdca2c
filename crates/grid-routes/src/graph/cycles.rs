//! Joins the cycles of a cover to each other and to its route, by flipping faces between them.

use super::cover::Cover;
use super::faces::Faces;
use super::ids::{Dart, PerVertex};
use super::union_find::UnionFind;
use crate::budget::{Meter, Metered};

const ROUTE: u32 = 0;
const UNUSED: u32 = u32::MAX;

/// The cycles that are left in a cover.
#[derive(Default)]
pub struct Cycles {
    /// For each vertex: [`ROUTE`], a cycle from 1 on, or [`UNUSED`].
    component: PerVertex<u32>,
    /// A dart that leaves each vertex of each cycle.
    darts: Vec<Dart>,
    /// The steps of each cycle.
    pub lengths: Vec<usize>,
}

impl Cycles {
    /// Makes each join that gains at least `least_gain` steps, across faces of up to `most_darts`.
    pub fn join(
        cover: &mut Cover,
        faces: &Faces,
        least_gain: isize,
        most_darts: usize,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let graph = cover.graph;
        let Self { mut component, mut darts, mut lengths } = Self::label(cover);
        meter.spend(2 * graph.size() + 10 * darts.len())?;
        let (mut joined, mut last_faces) = (UnionFind::new(lengths.len()), [None; 2]);
        for &dart in &darts {
            for (side, last_face) in [dart, graph.twin(dart)].into_iter().zip(&mut last_faces) {
                // A cycle may run along one long face for many darts.
                let face = faces.of(side).filter(|&face| last_face.replace(face) != Some(face));
                let ring =
                    face.map(|face| faces.ring(face)).filter(|ring| ring.len() <= most_darts);
                let Some((ring, flip)) = ring.and_then(|ring| Some((ring, cover.consider(ring)?)))
                else {
                    continue;
                };
                if flip.runs < 2 || flip.gain < least_gain {
                    continue;
                }
                let [one, other] =
                    flip.on_run.map(|vertex| joined.root(component[vertex] as usize));
                if one != other {
                    let root = joined.unite(one, other);
                    lengths[root] =
                        (lengths[one] + lengths[other]).saturating_add_signed(flip.gain);
                    cover.flip(ring);
                    for vertex in ring.iter().map(|dart| dart.tail()) {
                        component[vertex] =
                            if cover.load(vertex) == 0 { UNUSED } else { root as u32 };
                    }
                }
            }
        }
        darts.retain(|dart| {
            let own = &mut component[dart.tail()];
            *own = if *own == UNUSED { UNUSED } else { joined.root(*own as usize) as u32 };
            ![ROUTE, UNUSED].contains(own)
        });
        let roots = (1..lengths.len()).filter(|&cycle| joined.root(cycle) == cycle);
        Ok(Self { component, darts, lengths: roots.map(|cycle| lengths[cycle]).collect() })
    }

    /// Numbers the cycles. The lengths begin with a place for the route.
    fn label(cover: &Cover) -> Self {
        let graph = cover.graph;
        let (mut component, mut darts, mut lengths) =
            (graph.per_vertex(UNUSED), Vec::new(), vec![0]);
        component[graph.start] = ROUTE;
        cover.trace(graph.start).for_each(|dart| component[graph.head(dart)] = ROUTE);
        for first in graph.vertices() {
            if component[first] == UNUSED && cover.touches(first) {
                let mut length = 0;
                for dart in cover.trace(first) {
                    component[dart.tail()] = lengths.len() as u32;
                    darts.push(dart);
                    length += graph.weight(dart);
                }
                lengths.push(length);
            }
        }
        Self { component, darts, lengths }
    }

    /// The unused darts that lead from a cycle to any vertex off it.
    pub fn exits(&self, cover: &Cover) -> Vec<Dart> {
        let (graph, component) = (cover.graph, &self.component);
        let leaves = |&dart: &Dart| {
            !cover.uses(dart) && component[graph.head(dart)] != component[dart.tail()]
        };
        self.darts.iter().flat_map(|dart| graph.darts_of(dart.tail())).filter(leaves).collect()
    }
}
