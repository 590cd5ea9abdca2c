//! Lengthens a route by every flip that gains, spreading outward. This is linear in the maze.

use std::mem;

use fastrand::Rng;

use crate::budget::Metered;
use crate::graph::{CheckedRoute, Cover, Dart, Face, Faces, Flip, PerFace};
use crate::methods::search::Search;

/// A larger face would be looked at again after each of its many neighbours' flips.
const MOST_DARTS: usize = 64;

/// Grows `route` up to `target` steps at most, and offers the ledger each length on the way. A flip
/// may pass over some, so with an `rng` it begins elsewhere, and meets others.
pub fn grow(
    route: &mut Cover,
    target: usize,
    rng: Option<&mut Rng>,
    search: &mut Search,
) -> Metered {
    let Search { graph, faces, meter, .. } = search;
    let mut worklist = Worklist { faces, stack: Vec::new(), is_listed: faces.per_face(false) };
    for dart in route.trace(graph.start) {
        meter.spend(4)?;
        worklist.push_face_of(dart);
        worklist.push_face_of(graph.twin(dart));
    }
    if let Some(rng) = rng {
        rng.shuffle(&mut worklist.stack);
    }
    let mut passed = Vec::new();
    let grown = flip_faces(route, target, worklist, search, &mut passed);
    if !passed.is_empty() {
        search.ledger.record_with(route.route(), &passed);
    }
    grown
}

/// To replay a whole route for each time would be quadratic. So the first wanted route is checked,
/// and from there each flip alone; `passed` gets the wanted lengths.
fn flip_faces(
    route: &mut Cover,
    target: usize,
    mut worklist: Worklist,
    search: &mut Search,
    passed: &mut Vec<usize>,
) -> Metered {
    let Search { graph, faces, ledger, meter, .. } = search;
    let (mut checked, mut moves) = (None::<CheckedRoute>, Vec::new());
    while route.length < target
        && let Some(face) = worklist.pop()
    {
        let ring = faces.ring(face);
        meter.spend(3 * ring.len())?;
        let room = (target - route.length) as isize;
        let gains = |flip: Flip| flip.runs == 1 && (1..=room).contains(&flip.gain);
        if route.consider(ring).is_some_and(gains) {
            route.flip(ring);
            for &dart in ring {
                worklist.push_face_of(graph.twin(dart));
            }
            let is_wanted = ledger.wants_in_passing(route.length);
            checked = match checked {
                Some(checked) => {
                    moves.clear();
                    moves.extend(graph.moves(ring.iter().copied()));
                    checked.rerouted(graph.cell(ring[0].tail()), &mut moves)
                }
                None if is_wanted => {
                    meter.spend(4 * route.length)?;
                    CheckedRoute::new(graph.lattice, &route.route())
                }
                None => None,
            };
            passed.extend(checked.as_ref().map(CheckedRoute::length).filter(|_| is_wanted));
        }
    }
    Ok(())
}

/// The faces to look at, none of them twice.
struct Worklist<'a> {
    faces: &'a Faces,
    stack: Vec<Face>,
    is_listed: PerFace<bool>,
}

impl Worklist<'_> {
    #[inline]
    fn push_face_of(&mut self, dart: Dart) {
        if let Some(face) = self.faces.of(dart)
            && self.faces.ring(face).len() <= MOST_DARTS
            && !mem::replace(&mut self.is_listed[face], true)
        {
            self.stack.push(face);
        }
    }

    fn pop(&mut self) -> Option<Face> {
        let face = self.stack.pop()?;
        self.is_listed[face] = false;
        Some(face)
    }
}
