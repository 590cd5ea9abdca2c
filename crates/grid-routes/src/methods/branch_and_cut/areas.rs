//! Finds the open *areas* of a maze, whose insides the linear program leaves out.
//!
//! What limits the longest route lies along the walls: nooks, doorways and narrow passages. Far from
//! them a route can cover every cell in countless ways, and the simplex would spend its time on
//! choosing between those. So the `model` keeps only two facts about an area:
//!
//! ```text
//! # # # # # # # #     Each edge inside joins a black cell to a white one. So the edges that come
//! # . . . . . . #     in fix how many more black cells are used than white.
//! # . a a a a . .
//! # . a a a a . #     The area has more cells than the incumbent leaves out, so any longer route
//! # . . . . . . #     enters it.
//! ```
//!
//! Both hold for every route that is sought, so a bound on the smaller program is a true bound. Its
//! solution may be no route, though. Then the search begins again with a wider margin between the
//! areas and the walls, and in the end with no areas.

use crate::budget::{Meter, Metered};
use crate::graph::{Cover, Dart, Faces, PerVertex, UnionFind, Vertex};

/// An area has a core that is this many margins from the walls.
const NECK: u32 = 4;

/// The vertices of each area, which leaves a `margin` of cells along the walls and round the ends. An
/// area also ends where the `prices` change, so that the matching's bound is not lost.
pub(super) fn find(
    incumbent: &Cover,
    faces: &Faces,
    prices: &PerVertex<f64>,
    margin: u32,
    meter: &mut Meter,
) -> Metered<Vec<Vec<Vertex>>> {
    let graph = incumbent.graph;
    let is_square =
        |ring: &[Dart]| ring.iter().all(|&dart| graph.weight(dart) == 1) && ring.len() == 4;
    let is_clear =
        |dart| graph.has(dart) && faces.of(dart).is_some_and(|face| is_square(faces.ring(face)));
    let mut is_deep: PerVertex<bool> = graph
        .vertices()
        .map(|vertex| !graph.is_end(vertex) && vertex.darts().all(is_clear))
        .collect();
    // Shrinking the areas further than they grow back cuts their narrow necks, through which a route
    // could not carry all that the model allows.
    for _ in 1..margin * NECK {
        meter.spend(2 * graph.size())?;
        let stays = |vertex| is_deep[vertex] && graph.neighbours(vertex).all(|next| is_deep[next]);
        is_deep = graph.vertices().map(stays).collect();
    }
    for _ in margin..margin * NECK {
        meter.spend(2 * graph.size())?;
        let joins = |vertex| is_deep[vertex] || graph.neighbours(vertex).any(|next| is_deep[next]);
        is_deep = graph.vertices().map(joins).collect();
    }

    let mut joined = UnionFind::new(graph.size());
    for [one, other] in graph.edges().map(|dart| [dart.tail(), graph.head(dart)]) {
        if is_deep[one] && is_deep[other] && prices[one] + prices[other] == 0.0 {
            joined.unite(one.into(), other.into());
        }
    }
    let deep = graph.vertices().filter(|&vertex| is_deep[vertex]);
    let mut deep: Vec<_> = deep.map(|vertex| (joined.root(vertex.into()), vertex)).collect();
    deep.sort_unstable();

    let cells = graph.size() + graph.edges().map(|dart| graph.weight(dart) - 1).sum::<usize>();
    let left_out = cells - (incumbent.length + 1);
    let areas = deep.chunk_by(|one, other| one.0 == other.0).filter(|area| area.len() > left_out);
    Ok(areas.map(|area| area.iter().map(|&(_, vertex)| vertex).collect()).collect())
}
