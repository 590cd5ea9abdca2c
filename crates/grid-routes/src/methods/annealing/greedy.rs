//! Lengthens a route by every flip that gains, spreading outward. This is linear in the maze.

use std::mem;

use crate::budget::Metered;
use crate::graph::{Cover, Dart, Face, Faces, Flip, PerFace};
use crate::methods::search::Search;

/// A larger face would be looked at again after each of its many neighbours' flips.
const MOST_DARTS: usize = 64;

/// Grows `route` up to `target` steps at most, and offers the ledger each length on the way.
pub fn grow(route: &mut Cover, target: usize, search: &mut Search) -> Metered {
    let Search { graph, faces, ledger, meter, .. } = search;
    let mut worklist = Worklist { faces, stack: Vec::new(), is_listed: faces.per_face(false) };
    for dart in route.trace(graph.start) {
        meter.spend(4)?;
        worklist.push_face_of(dart);
        worklist.push_face_of(graph.twin(dart));
    }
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
            if ledger.wants_in_passing(route.length) && route.offer(ledger) {
                meter.spend(4 * route.length)?;
            }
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
