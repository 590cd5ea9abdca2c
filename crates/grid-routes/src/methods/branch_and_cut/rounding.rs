//! Rounds a fractional solution to a route plus cycles that is close to it.
//!
//! Edges are taken greedily, largest value first, while their ends have room. That leaves some
//! vertices one edge short. Each is mended along a cheapest trail to another such vertex, on which
//! used and unused edges are swapped. This only proposes routes, so it cannot make a wrong answer.

use std::cmp::Reverse;

use fastrand::Rng;

use super::model::Model;
use crate::budget::{Meter, Metered};
use crate::graph::{Cover, Dart, Swap, Trails};

/// What losing a cell costs, beside going against an edge's value, which costs up to 10.
const CELL: f64 = 200.0;

pub(super) fn round<'a>(
    model: &Model<'a>,
    values: &[f64],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Metered<Option<Cover<'a>>> {
    let graph = model.graph;
    let likely = model.edges.iter().zip(values).filter(|(_, value)| **value > 0.4);
    let mut edges: Vec<_> =
        likely.map(|(&dart, value)| (Reverse((value * 100.0) as u8), rng.u8(..), dart)).collect();
    edges.sort_unstable();
    meter.spend(8 * edges.len())?;
    let mut cover = Cover::new(graph, []);
    for (_, _, dart) in edges {
        if cover.load(dart.tail()) < 2 && cover.load(graph.head(dart)) < 2 {
            cover.toggle(dart);
        }
    }
    let price = |dart: Dart, swap| {
        let lost = |variable: u32| {
            CELL * f64::from(model.gains[variable as usize]) * values[variable as usize]
        };
        let (edge, vertex) = (model.edge(dart), model.vertex(dart.tail()));
        let price = match swap {
            Swap::Add => 10.0 * (1.0 - values[edge as usize]),
            Swap::Remove => 10.0 * values[edge as usize] + lost(edge),
            Swap::RemoveWithVertex => lost(edge) + lost(vertex),
        };
        Some((1.0 + price) as u32)
    };
    let mut trails = Trails::new(graph);
    for vertex in graph.vertices() {
        if cover.load(vertex) == 1
            && !trails.swap_cheapest(&mut cover, vertex, usize::MAX, price, meter)?
        {
            return Ok(None);
        }
    }
    let is_sound = |vertex| matches!(cover.load(vertex), 0 | 2);
    Ok(graph.vertices().all(is_sound).then_some(cover))
}
