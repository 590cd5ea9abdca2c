//! A route as linear constraints on variables from 0 to 1, in whole numbers throughout.
//!
//! Variable `e` says whether edge `e` is used, and variable `edges + v` whether vertex `v` is.
//! A used vertex has two used edges, or one if it is the start or the door.

use crate::budget::{Meter, Metered};
use crate::graph::{Cover, Dart, Faces, Graph, Matching, PerDart, PerVertex, Vertex};

/// `low ≤ Σ coefficient · variable ≤ high`, which every route satisfies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    pub terms: Vec<(u32, i32)>,
    pub low: i32,
    pub high: i32,
}

impl Row {
    /// `Σ coefficient · variable ≤ high`. Its other bound is the least that the sum can be.
    pub fn at_most(terms: Vec<(u32, i32)>, high: i32) -> Self {
        Self { low: terms.iter().map(|term| term.1.min(0)).sum(), terms, high }
    }

    pub fn sum(&self, values: &[f64]) -> f64 {
        self.terms
            .iter()
            .map(|&(variable, times)| f64::from(times) * values[variable as usize])
            .sum()
    }
}

#[derive(Clone)]
pub(super) struct Model<'a> {
    pub graph: &'a Graph<'a>,
    pub faces: &'a Faces,
    /// Any one route.
    pub route: Cover<'a>,
    /// A dart of each edge.
    pub edges: Vec<Dart>,
    /// The edge of each dart.
    edge_of: PerDart<u32>,
    /// A route's steps are the sum of its variables' gains, less 1.
    pub gains: Vec<i32>,
}

impl<'a> Model<'a> {
    pub fn new(route: &Cover<'a>, faces: &'a Faces) -> Self {
        let graph = route.graph;
        let (edges, mut edge_of): (Vec<_>, _) = (graph.edges().collect(), graph.per_dart(0));
        for (edge, &dart) in edges.iter().enumerate() {
            (edge_of[dart], edge_of[graph.twin(dart)]) = (edge as u32, edge as u32);
        }
        // Each variable gains the cells that it stands for: a corridor's, or the vertex's own.
        let corridors = edges.iter().map(|&dart| graph.weight(dart) as i32 - 1);
        let gains = corridors.chain(std::iter::repeat_n(1, graph.size())).collect();
        Self { graph, faces, route: route.clone(), edges, edge_of, gains }
    }

    #[inline]
    pub fn edge(&self, dart: Dart) -> u32 {
        self.edge_of[dart]
    }

    #[inline]
    pub fn vertex(&self, vertex: Vertex) -> u32 {
        (self.edges.len() + usize::from(vertex)) as u32
    }

    /// Good multipliers for the degree rows: halfway between the two extreme minimum cuts of the
    /// matching, which are those of its flows from either colour.
    pub fn prices(&self, meter: &mut Meter) -> Metered<PerVertex<f64>> {
        let (graph, mut prices) = (self.graph, self.graph.per_vertex(-0.5));
        for from_black in [false, true] {
            let flow = Matching::maximum(graph.lattice, from_black, |_| {}, meter)?;
            for (vertex, cell) in graph.vertices().map(|vertex| (vertex, graph.cell(vertex))) {
                let is_source = graph.lattice.is_black(cell) == from_black;
                prices[vertex] += 0.5 * f64::from(is_source != flow.reaches(cell));
            }
        }
        Ok(prices)
    }

    pub fn degree_rows(&self) -> impl Iterator<Item = Row> {
        self.graph.vertices().map(|vertex| {
            let mut terms: Vec<_> =
                self.graph.darts_of(vertex).map(|dart| (self.edge(dart), 1)).collect();
            let degree = i32::from(self.graph.is_end(vertex));
            if degree == 0 {
                terms.push((self.vertex(vertex), -2));
            }
            Row { terms, low: degree, high: degree }
        })
    }
}
