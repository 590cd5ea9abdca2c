//! Subtour elimination: cuts that forbid cycles apart from the route.
//!
//! If a route visits a vertex in a set that holds neither the start nor the door, it must enter
//! and leave the set: `2 · vertex ≤ Σ edges that leave the set`. That is true of every such set,
//! so how they are found does not bear on soundness. They are the minimum cuts between a vertex
//! and the two ends, with the edges' values as capacities. An area counts as one vertex that is used.

use fastrand::Rng;

use super::model::{Model, Row};
use crate::budget::{Meter, Metered};
use crate::graph::{Dart, PerDart, PerVertex, Vertex};

/// A cut must be broken by this much to be worth a row.
const WORTHWHILE: f64 = 0.02;

pub(super) fn find(
    model: &Model,
    values: &[f64],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Metered<Vec<Row>> {
    let graph = model.graph;
    let mut flow = Flow {
        model,
        room: graph.per_dart(f64::INFINITY),
        is_sink: graph.vertices().map(|vertex| graph.is_end(vertex)).collect(),
        came_by: graph.per_vertex(None),
        reached: Vec::new(),
    };
    for (&dart, &value) in model.edges.iter().zip(values) {
        (flow.room[dart], flow.room[graph.twin(dart)]) = (value, value);
    }
    let mut cuts = Vec::new();
    // Each source becomes a sink for those of lower value, since a cut around both would have
    // been found for it already. A random order spreads the sinks, which keeps the searches short.
    for area in &model.areas {
        if !flow.carries(area[0], 2.0 - WORTHWHILE, meter)? {
            cuts.push(Row::at_most(flow.leaving().collect(), -2));
        }
        area.iter().for_each(|&vertex| flow.is_sink[vertex] = true);
    }
    let variables = graph.vertices().filter_map(|vertex| Some((vertex, model.vertex(vertex)?)));
    let mut sources: Vec<_> = variables
        .filter(|&(vertex, variable)| {
            !graph.is_end(vertex) && values[variable as usize] > WORTHWHILE
        })
        .collect();
    rng.shuffle(&mut sources);
    sources.sort_by_key(|&(_, variable)| -((100.0 * values[variable as usize] + 0.5) as i32));
    for (source, variable) in sources {
        if !flow.carries(source, 2.0 * values[variable as usize] - WORTHWHILE, meter)? {
            cuts.push(Row::at_most(flow.leaving().chain([(variable, 2)]).collect(), 0));
        }
        flow.is_sink[source] = true;
    }
    Ok(cuts)
}

struct Flow<'a> {
    model: &'a Model<'a>,
    /// How much more can flow along each dart. Inside an area there is no limit.
    room: PerDart<f64>,
    is_sink: PerVertex<bool>,
    /// The last search: the dart by which it came to each vertex, and those vertices.
    came_by: PerVertex<Option<Dart>>,
    reached: Vec<Vertex>,
}

impl Flow<'_> {
    /// Whether `amount` can flow from `source` to the sinks. If not, `reached` is a minimum cut.
    /// The flow that is left behind runs between sinks from then on, and so crosses no later cut.
    fn carries(&mut self, source: Vertex, mut amount: f64, meter: &mut Meter) -> Metered<bool> {
        let graph = self.model.graph;
        while amount > 0.0 {
            let sink = self.search(source);
            meter.spend(4 * self.reached.len())?;
            let Some(sink) = sink else { return Ok(false) };
            let back = |&dart: &Dart| self.came_by[dart.tail()].filter(|_| dart.tail() != source);
            let path: Vec<_> = std::iter::successors(self.came_by[sink], back).collect();
            let pushed = path.iter().map(|&dart| self.room[dart]).fold(f64::INFINITY, f64::min);
            for dart in path {
                self.room[dart] -= pushed;
                self.room[graph.twin(dart)] += pushed;
            }
            amount -= pushed;
        }
        Ok(true)
    }

    /// A breadth-first search for a sink, along darts with room.
    fn search(&mut self, source: Vertex) -> Option<Vertex> {
        let graph = self.model.graph;
        self.reached.drain(..).for_each(|vertex| self.came_by[vertex] = None);
        self.reach(source, Dart::default());
        let mut done = 0;
        while let Some(&vertex) = self.reached.get(done) {
            done += 1;
            for dart in graph.darts_of(vertex) {
                let next = graph.head(dart);
                if self.came_by[next].is_none() && self.room[dart] > 1e-4 {
                    self.reach(next, dart);
                    if self.is_sink[next] {
                        return Some(next);
                    }
                }
            }
        }
        None
    }

    fn reach(&mut self, vertex: Vertex, dart: Dart) {
        self.came_by[vertex] = Some(dart);
        self.reached.push(vertex);
    }

    /// A term of -1 for each edge that leaves the last search, which takes in all of an area or none.
    fn leaving(&self) -> impl Iterator<Item = (u32, i32)> {
        let (model, graph) = (self.model, self.model.graph);
        let darts = self.reached.iter().flat_map(|&vertex| graph.darts_of(vertex));
        let leaving = darts.filter(|&dart| self.came_by[graph.head(dart)].is_none());
        leaving.filter_map(|dart| model.edge(dart)).map(|edge| (edge, -1))
    }
}
