//! Cuts from the faces: the odd-cycle inequalities of the dual graph.
//!
//! Draw a closed curve from face to face. Every route crosses it an odd number of times if it parts
//! the start from the door, and an even number if not, so all routes agree with any one of them.
//! Now guess for each edge on the curve whether it is used, with a count of the wrong parity. Every
//! route proves one guess wrong:
//!
//! ```text
//! Σ (1 - edge) over the edges guessed used + Σ edge over the others ≥ 1
//! ```
//!
//! The left side is the length of a path in two copies of the dual graph, where a guess against the
//! known route changes copy. So Dijkstra's search finds the broken ones.
//!
//! The solution slips past most of them at no cost, by changing an edge that it is indifferent to. So
//! the search prefers to cross *firm* edges, which cannot change without lowering the objective.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use super::model::{Model, Row};
use super::simplex::TOLERANCE;
use crate::budget::{Meter, Metered};
use crate::graph::{Face, PerFace};

/// Lengths are whole numbers, in which this stands for 1.
const UNIT: f64 = 1000.0;
/// What each edge adds to the length, since a short row is cheaper for the simplex.
const FIRM_TOLL: u32 = 3;
const LOOSE_TOLL: u32 = 24;
/// A curve must be shorter than this to be worth a row.
const LONGEST: u32 = 950;
/// A round ends after this much work for each edge. The next takes the faces in another order.
const WORK_PER_EDGE: u64 = 80;

/// Twice a face's number, plus the copy that it is in.
type Node = usize;

#[derive(Clone, Copy)]
struct Visit {
    length: u32,
    /// The node before, the edge crossed from there, and whether that was guessed used.
    came_by: Option<(Node, u32, bool)>,
}

const UNSEEN: Visit = Visit { length: LONGEST, came_by: None };

pub(super) fn find(
    model: &Model,
    values: &[f64],
    is_firm: &[bool],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Metered<Vec<Row>> {
    let faces = model.faces;
    let mut curves = Curves {
        model,
        values,
        is_firm,
        is_done: faces.per_face(false),
        visits: vec![UNSEEN; 2 * faces.all().len()],
        seen: Vec::new(),
    };
    // A whole solution has the right parities already, so a broken cut crosses a fractional edge.
    let fractional = model
        .edges
        .iter()
        .zip(values)
        .filter(|(_, value)| (TOLERANCE..1.0 - TOLERANCE).contains(value));
    let sides = fractional.flat_map(|(&dart, _)| [dart, model.graph.twin(dart)]);
    let mut sources: Vec<_> = sides.filter_map(|dart| faces.of(dart)).collect();
    sources.sort_unstable();
    sources.dedup();
    rng.shuffle(&mut sources);
    meter.spend(4 * model.edges.len())?;
    let (mut cuts, until) = (Vec::new(), meter.work() + WORK_PER_EDGE * model.edges.len() as u64);
    while let Some(source) = sources.pop()
        && meter.work() < until
    {
        cuts.extend(curves.shortest_through(source).and_then(|meeting| curves.cut(meeting)));
        meter.spend(30 * curves.seen.len())?;
    }
    Ok(cuts)
}

struct Curves<'a> {
    model: &'a Model<'a>,
    values: &'a [f64],
    is_firm: &'a [bool],
    /// The faces that have had their search. Later curves keep clear of them, and so are new.
    is_done: PerFace<bool>,
    /// The last search: how it came to each node, and the nodes that it has come to.
    visits: Vec<Visit>,
    seen: Vec<Node>,
}

impl Curves<'_> {
    /// Where the two halves of the shortest curve meet: at a face that is reached in both copies.
    fn shortest_through(&mut self, source: Face) -> Option<Node> {
        let (Model { graph, faces, route, .. }, first) = (self.model, 2 * usize::from(source));
        self.seen.drain(..).for_each(|node| self.visits[node] = UNSEEN);
        self.visit(first, Visit { length: 0, came_by: None });
        let (mut queue, mut shortest, mut meeting) =
            (BinaryHeap::from([Reverse((0, first))]), LONGEST, None);
        while let Some(Reverse((length, node))) = queue.pop()
            && 2 * length < shortest
        {
            if length > self.visits[node].length {
                continue;
            }
            for &dart in faces.ring(Face::from(node / 2)) {
                let across = faces.of(graph.twin(dart)).filter(|&face| !self.is_done[face]);
                let (Some(across), Some(edge)) = (across, self.model.edge(dart)) else { continue };
                let value = self.values[edge as usize];
                let toll = if self.is_firm[edge as usize] { FIRM_TOLL } else { LOOSE_TOLL };
                for (is_used, doubt) in [(false, value), (true, 1.0 - value)] {
                    let next = 2 * usize::from(across)
                        + (node + usize::from(is_used != route.uses(dart))) % 2;
                    let length = length + toll + (doubt.min(1.0) * UNIT) as u32;
                    if length < shortest.min(self.visits[next].length) {
                        self.visit(next, Visit { length, came_by: Some((node, edge, is_used)) });
                        queue.push(Reverse((length, next)));
                        let around = length + self.visits[next ^ 1].length;
                        if around < shortest {
                            (shortest, meeting) = (around, Some(next));
                        }
                    }
                }
            }
        }
        self.is_done[source] = true;
        meeting
    }

    fn visit(&mut self, node: Node, visit: Visit) {
        self.visits[node] = visit;
        self.seen.push(node);
    }

    /// An edge that both halves cross on the same guess adds nothing to the parity, and is left out.
    fn cut(&self, meeting: Node) -> Option<Row> {
        let back = |node: Node| self.visits[node].came_by;
        let half = |node| std::iter::successors(back(node), move |step| back(step.0));
        let term = |(_, edge, is_used)| (edge, if is_used { 1 } else { -1 });
        let mut guesses: Vec<_> = half(meeting).chain(half(meeting ^ 1)).map(term).collect();
        guesses.sort_unstable();
        let mut terms = Vec::new();
        for same_edge in guesses.chunk_by(|one, other| one.0 == other.0) {
            match same_edge {
                [term] => terms.push(*term),
                [one, other] if one == other => {}
                _ => return None,
            }
        }
        let used = terms.iter().filter(|term| term.1 > 0).count() as i32;
        Some(Row::at_most(terms, used - 1))
    }
}
