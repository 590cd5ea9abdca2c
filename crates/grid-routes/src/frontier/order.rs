//! Looks for an order of the vertices that keeps the frontier narrow. Any order gives the right
//! answer; a good one gives it exponentially sooner.

use std::collections::HashSet;

use fastrand::Rng;

use crate::budget::{Claim, Meter, Metered};
use crate::graph::{Cell, Graph, PerVertex, Vertex};

/// About how many times as many states there are for each further vertex on the frontier.
const GROWTH: f64 = 2.4;
/// A broader [`beam`] search seldom finds more.
const MOST_BREADTH: u64 = 128;
/// An order's own list, and those of a sweep that follows it.
const BYTES_PER_VERTEX: usize = 12;

pub struct Order {
    pub vertices: Vec<Vertex>,
    /// An estimate of the states that the order leads to.
    pub states: f64,
    /// The most vertices on the frontier at once.
    pub width: usize,
    _memory: Claim,
}

impl Order {
    /// The better of the sweeps by rows and by columns, which suit long thin mazes.
    pub fn by_rows_or_cols(graph: &Graph, meter: &mut Meter) -> Metered<Self> {
        let by_rows = Self::new(graph, graph.vertices().collect(), meter)?;
        Ok(by_rows.or_cheaper(Self::by_key(graph, |cell| graph.lattice.pos(cell).col, meter)?))
    }

    /// The vertices by the keys of their cells, and then in reading order.
    pub fn by_key(graph: &Graph, key: impl Fn(Cell) -> usize, meter: &mut Meter) -> Metered<Self> {
        // A counting sort, which unlike the library's can stop when the time is up.
        let keys = || graph.vertices().map(|vertex| key(graph.cell(vertex)));
        let (least, most) = (keys().min().unwrap_or(0), keys().max().unwrap_or(0));
        let _memory = meter.claim(4 * (most - least))?;
        let mut places = vec![0_u32; most - least + 2];
        for key in keys() {
            meter.spend(1)?;
            places[key - least + 1] += 1;
        }
        (1..places.len()).for_each(|key| places[key] += places[key - 1]);
        let mut vertices = vec![Vertex::default(); graph.size()];
        for (vertex, key) in graph.vertices().zip(keys()) {
            meter.spend(1)?;
            vertices[places[key - least] as usize] = vertex;
            places[key - least] += 1;
        }
        Self::new(graph, vertices, meter)
    }

    /// This order, or a cheaper one if a beam search of about `work` finds one.
    pub fn improved(
        self,
        graph: &Graph,
        work: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let size = graph.size() as u64;
        let work_per_breadth = size * (60 + 12 * size.isqrt() + size / 64);
        let breadth = (work / work_per_breadth).min(MOST_BREADTH) as usize;
        let bytes = graph.size() * (12 * breadth + 64);
        if breadth == 0 || meter.room() < bytes {
            return Ok(self);
        }
        let vertices = {
            let _memory = meter.claim(bytes)?;
            beam(graph, breadth, rng, meter)?
        };
        Ok(self.or_cheaper(Self::new(graph, vertices, meter)?))
    }

    /// The width decides between estimates that have both overflowed.
    pub fn or_cheaper(self, other: Self) -> Self {
        if (self.states, self.width) <= (other.states, other.width) { self } else { other }
    }

    fn new(graph: &Graph, vertices: Vec<Vertex>, meter: &mut Meter) -> Metered<Self> {
        let memory = meter.claim(graph.size() * BYTES_PER_VERTEX)?;
        let (mut waiting, mut placed) = (graph.degrees(), graph.per_vertex(false));
        let (mut width, mut widest, mut states) = (0, 0, 0.0);
        for &vertex in &vertices {
            meter.spend(8)?;
            for other in graph.neighbours(vertex) {
                waiting[other] -= 1;
                width -= i32::from(placed[other] && waiting[other] == 0);
            }
            placed[vertex] = true;
            width += i32::from(waiting[vertex] > 0);
            states += GROWTH.powi(width);
            widest = widest.max(width);
        }
        Ok(Self { vertices, states, width: widest as usize, _memory: memory })
    }
}

/// The beginning of an order.
#[derive(Clone)]
struct Prefix {
    /// For each vertex, its edges to vertices not yet placed, plus [`PLACED`] once it is placed.
    waiting: PerVertex<u8>,
    frontier: Vec<Vertex>,
    states: f64,
    /// The same for all prefixes that have placed the same vertices.
    hash: u64,
}

const PLACED: u8 = 8;

/// Grows orders a vertex at a time, keeping the `breadth` with the narrowest frontiers.
fn beam(graph: &Graph, breadth: usize, rng: &mut Rng, meter: &mut Meter) -> Metered<Vec<Vertex>> {
    let size = graph.size();
    let keys: PerVertex<_> = (0..size).map(|_| rng.u64(..)).collect();
    let waiting = graph.degrees();
    let mut prefixes = vec![Prefix { waiting, frontier: Vec::new(), states: 0.0, hash: 0 }];
    // For each step and each prefix kept, the prefix that it extends and the vertex that it adds.
    let mut history: Vec<Vec<(u32, Vertex)>> = Vec::with_capacity(size);
    let (mut options, mut seen) = (Vec::new(), HashSet::new());
    for _ in 0..size {
        options.clear();
        for (index, prefix) in prefixes.iter().enumerate() {
            let beside = prefix.frontier.iter().flat_map(|&vertex| graph.neighbours(vertex));
            let anywhere = graph.vertices().take(if prefix.frontier.is_empty() { size } else { 0 });
            for vertex in beside.chain(anywhere).filter(|&vertex| prefix.waiting[vertex] < PLACED) {
                let closed = graph
                    .neighbours(vertex)
                    .filter(|&other| prefix.waiting[other] == PLACED + 1)
                    .count();
                let width =
                    prefix.frontier.len() + usize::from(prefix.waiting[vertex] > 0) - closed;
                // Ties go to the prefix with fewer states, then to the vertex with fewer open edges.
                let rank = (width, prefix.states.to_bits(), prefix.waiting[vertex]);
                options.push((rank, prefix.hash ^ keys[vertex], index as u32, vertex));
            }
        }
        meter.spend(10 * options.len() + prefixes.len() * (30 + size / 64))?;
        if options.len() > 4 * breadth {
            options.select_nth_unstable(4 * breadth);
            options.truncate(4 * breadth);
        }
        options.sort_unstable();
        seen.clear();
        let kept = options.iter().filter(|option| seen.insert(option.1)).take(breadth);
        let (longer, steps) = kept
            .map(|&(_, hash, index, vertex)| {
                let mut prefix = prefixes[index as usize].clone();
                prefix.waiting[vertex] += PLACED;
                graph.neighbours(vertex).for_each(|other| prefix.waiting[other] -= 1);
                prefix.frontier.push(vertex);
                prefix.frontier.retain(|&other| prefix.waiting[other] > PLACED);
                prefix.states += GROWTH.powi(prefix.frontier.len() as i32);
                (Prefix { hash, ..prefix }, (index, vertex))
            })
            .unzip();
        prefixes = longer;
        history.push(steps);
    }
    let (mut vertices, mut index) = (vec![Vertex::default(); size], 0);
    for (vertex, steps) in vertices.iter_mut().zip(&history).rev() {
        (index, *vertex) = steps[index as usize];
    }
    Ok(vertices)
}
