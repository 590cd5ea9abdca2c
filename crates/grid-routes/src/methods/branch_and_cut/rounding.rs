//! Rounds a fractional solution to a route plus cycles that is close to it.
//!
//! Edges are taken greedily, largest value first, while their ends have room. That leaves some
//! vertices one edge short. Each is mended along a cheapest trail to another such vertex, on which
//! used and unused edges are swapped. This only proposes routes, so it cannot make a wrong answer.

use std::cmp::Reverse;

use fastrand::Rng;

use super::model::Model;
use crate::budget::{Meter, Metered};
use crate::graph::{Cover, Dart, Swap, Trails, Vertex};

/// What it costs to go fully against an edge's value, and to lose a cell. A swap inside an area costs
/// next to nothing, so a trail crosses a whole map before it gives up a cell.
const EDGE: f64 = 300.0;
const CELL: f64 = 20.0 * EDGE;
/// The trails that are tried for one loose end.
const TRIES: usize = 8;

pub(super) fn round<'a>(
    model: &Model<'a>,
    values: &[f64],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Metered<Option<Cover<'a>>> {
    let graph = model.graph;
    // Inside an area, the model's own route stands in for the solution.
    let value_of = |dart| match model.edge(dart) {
        Some(edge) => values[edge as usize],
        None => 0.9 * f64::from(model.route.uses(dart)),
    };
    let likely = graph.edges().filter(|&dart| value_of(dart) > 0.4);
    let mut edges: Vec<_> =
        likely.map(|dart| (Reverse((value_of(dart) * 100.0) as u8), rng.u8(..), dart)).collect();
    edges.sort_unstable();
    meter.spend(8 * edges.len())?;
    let mut cover = Cover::new(graph, []);
    for (_, _, dart) in edges {
        if cover.load(dart.tail()) < 2 && cover.load(graph.head(dart)) < 2 {
            cover.toggle(dart);
        }
    }
    fill_areas(model, values, &mut cover);
    let mut price = |dart: Dart, swap| {
        let value = value_of(dart);
        let corridor = CELL * (graph.weight(dart) - 1) as f64 * value;
        let price = match swap {
            Swap::Add | Swap::Remove if model.edge(dart).is_none() => return Some(rng.u32(1..3)),
            Swap::Add => EDGE * (1.0 - value),
            Swap::Remove => EDGE * value + corridor,
            Swap::RemoveWithVertex => {
                corridor
                    + CELL * model.vertex(dart.tail()).map_or(1.0, |vertex| values[vertex as usize])
            }
        };
        Some((0.1 * EDGE * (1.0 + rng.f64()) + price) as u32)
    };
    let mut trails = Trails::new(graph);
    for mut vertex in graph.vertices() {
        let mut tries = 0..TRIES;
        while cover.load(vertex) == 1
            && !trails.swap_cheapest(&mut cover, vertex, usize::MAX, &mut price, meter)?
        {
            // A trail that crosses itself has mostly gone out of its way to give up a cell. So this
            // cell is given up, and the next trail begins at its neighbour.
            let last = cover.trace(vertex).next().filter(|_| !graph.is_end(vertex));
            let (Some(last), Some(_)) = (last, tries.next()) else { return Ok(None) };
            cover.toggle(last);
            vertex = graph.head(last);
        }
    }
    let is_sound = |vertex| matches!(cover.load(vertex), 0 | 2);
    Ok(graph.vertices().all(is_sound).then_some(cover))
}

/// Gives one edge to each unused vertex of an area, past those that the solution leaves out. Mending
/// gives it the second.
fn fill_areas(model: &Model, values: &[f64], cover: &mut Cover) {
    let graph = model.graph;
    let most = model.variables.iter().map(|variable| f64::from(variable.most));
    let mut left_out: Vec<_> = most.zip(values).map(|(most, value)| most - value).collect();
    let inside = |vertex: Vertex| vertex.darts().filter(|&dart| model.edge(dart).is_none());
    for &vertex in model.areas.iter().flatten() {
        if cover.load(vertex) > 0 {
            continue;
        }
        let left_out = &mut left_out[model.variable_of[vertex] as usize];
        *left_out -= 1.0;
        if *left_out >= -0.5 {
            continue;
        }
        for dart in inside(vertex) {
            // A neighbour that is full gives up an edge, to a vertex that has another.
            let next = graph.head(dart);
            if cover.load(next) == 2 {
                let can_go =
                    |&other: &Dart| cover.uses(other) && cover.load(graph.head(other)) == 2;
                let Some(other) = inside(next).find(can_go) else { continue };
                cover.toggle(other);
            }
            cover.toggle(dart);
            break;
        }
    }
}
