//! Counts the routes through any narrow block, on the layers of a frontier.
//!
//! The frontier decides the edges one by one, and merges partial routes that have the same future
//! into one *state*. Here each state has a tally of the partial routes that lead to it, and hands
//! it to its two children. Only the states that occur are held, and only one layer of them.
//!
//! For a given time a state has a *window* of tallies, one for each length so far. Those lengths
//! all have one parity. Taking an edge shifts the window by the edge's steps:
//!
//! ```text
//! length so far              4   6   8   10
//! one state                  1   3   2          leaves the edge out
//! another, from 2 up             5   1   1      takes it, with its 4 steps
//! their child                1   8   3   1
//! ```
//!
//! A window loses the lengths from which the time cannot be met, and an empty one's state is
//! dropped. So a time near the shortest or the longest keeps few states.

use num_bigint::BigUint;

use super::lengths::Lengths;
use super::series::{self, Series};
use super::tallies::Tallies;
use crate::budget::{Meter, Metered};
use crate::frontier::{COMPLETE, Children, DEAD, EdgeSweep};
use crate::graph::{Graph, Vertex};

/// Every other length from `least` to `most`, whose tallies begin at `first`.
#[derive(Clone, Copy)]
struct Window {
    least: u32,
    most: u32,
    first: usize,
}

impl Window {
    const EMPTY: Self = Self { least: u32::MAX, most: 0, first: 0 };

    fn len(self) -> usize {
        self.most.checked_sub(self.least).map_or(0, |span| span as usize / 2 + 1)
    }

    fn plus(self, steps: u32) -> Self {
        Self { least: self.least + steps, most: self.most + steps, ..self }
    }

    /// The part from `least` to `most`.
    fn clip(self, least: u32, most: u32) -> Self {
        let skipped = least.saturating_sub(self.least).div_ceil(2);
        let first = self.first + skipped as usize;
        match self.most.checked_sub(self.most.saturating_sub(most).next_multiple_of(2)) {
            Some(most) => Self { least: self.least + 2 * skipped, most, first },
            None => Self::EMPTY,
        }
    }
}

/// A low estimate of the memory for a frontier of `width`. With less, the count is not tried.
pub fn bytes(graph: &Graph, width: usize, lengths: Option<&Lengths>) -> f64 {
    const BYTES_PER_STATE: f64 = 160.0;
    if let Some(detours) = lengths.map(|lengths| *lengths.detours.end())
        && detours < width / 2
    {
        // Each piece of route but one costs a detour, and can lie anywhere along the frontier.
        let places = (0..=detours).map(|piece| (width - piece) as f64 / (piece + 1) as f64);
        return BYTES_PER_STATE * places.product::<f64>();
    }
    // Crossroads allow more states than forks do.
    let crossroads = graph.vertices().filter(|&vertex| graph.darts_of(vertex).count() == 4).count();
    BYTES_PER_STATE * (2.0 + 0.6 * crossroads as f64 / graph.size() as f64).powi(width as i32)
}

/// The routes by detours. Without `lengths` every edge counts as no steps, so all have none.
pub fn count(
    graph: &Graph,
    order: &[Vertex],
    lengths: Option<&Lengths>,
    meter: &mut Meter,
) -> Metered<Series> {
    let (least, most) = lengths.map_or((0, 0), |Lengths { shortest, detours, .. }| {
        ((shortest + 2 * detours.start()) as u32, (shortest + 2 * detours.end()) as u32)
    });
    let wanted = Window { least, most, first: 0 };
    let mut corridor_cells: usize = graph.edges().map(|dart| graph.weight(dart) - 1).sum();

    let lists = 2 * size_of::<Window>() + size_of::<Children>();
    let mut sweep = EdgeSweep::new(graph, order, lists, meter);
    let mut windows = vec![Window { least: 0, most: 0, first: 0 }];
    let mut tallies = Tallies::first(1, meter)?;
    let (mut routes, mut routes_memory) = (Vec::new(), meter.empty_claim());
    while let Some(edge) = sweep.next_edge()? {
        let steps = if lengths.is_some() { graph.weight(edge.dart) as u32 } else { 0 };
        corridor_cells -= graph.weight(edge.dart) - 1;
        let mut children = Vec::with_capacity(windows.len());
        sweep.decide(edge, meter, |_, pair| children.push(pair))?;
        let moves = || {
            windows.iter().zip(&children).flat_map(|(&window, children)| {
                [(window, children.left_out), (window.plus(steps), children.taken)]
            })
        };

        let mut next = vec![Window::EMPTY; sweep.width()];
        for (window, child) in moves().filter(|&(_, child)| child != DEAD && child != COMPLETE) {
            let Window { least, most, .. } = &mut next[child as usize];
            (*least, *most) = (window.least.min(*least), window.most.max(*most));
        }
        let most_to_come = (corridor_cells + sweep.unfinished()) as u32;
        let mut len = 0;
        for (state, window) in next.iter_mut().enumerate() {
            if let Some(lengths) = lengths {
                meter.spend(30)?;
                let room = most.checked_sub(lengths.least_to_come(graph, &sweep, state));
                let least = least.saturating_sub(most_to_come);
                *window = room.map_or(Window::EMPTY, |room| window.clip(least, room));
            }
            window.first = len;
            len += window.len();
        }

        let mut sums = tallies.next(len, meter)?;
        for (window, child) in moves().filter(|&(_, child)| child != DEAD) {
            let target = if child == COMPLETE { wanted } else { next[child as usize] };
            if target.len() == 0 {
                continue;
            }
            let from = window.clip(target.least, target.most);
            meter.spend(2 + from.len() * sums.stride())?;
            if from.len() == 0 {
                continue;
            }
            let to = target.clip(from.least, from.most).first;
            if child == COMPLETE {
                let len = routes.len().max(to + from.len());
                routes_memory.grow_to(series::bytes(2 * len, sums.stride() + 1))?;
                routes.resize(len, BigUint::ZERO);
                (0..from.len()).for_each(|at| routes[to + at] += tallies.get(from.first + at));
            } else {
                (0..from.len()).for_each(|at| sums.add_from(to + at, &tallies, from.first + at));
            }
        }
        tallies = sums;
        sweep.layer.retain(|state| next[state].len() > 0);
        next.retain(|window| window.len() > 0);
        next.shrink_to_fit();
        windows = next;
    }
    Series::new(lengths.map_or(0, |lengths| *lengths.detours.start()), routes, meter)
}
