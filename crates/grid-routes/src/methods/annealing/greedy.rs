//! Changes a route by flips that only reroute it, and so can be checked one at a time. Both walks
//! here settle every time that they pass, in work that is linear in the maze.

use std::collections::BTreeSet;
use std::mem;

use fastrand::Rng;
use grid_core::Direction;

use crate::budget::Metered;
use crate::graph::{CheckedRoute, Cover, Dart, Face, Faces, PerFace};
use crate::methods::search::Search;

/// A larger face would be looked at again after each of its many neighbours' flips.
const MOST_DARTS: usize = 64;
/// [`shrink`] passes over open times once this many possible flips in a row have met none of them.
const PATIENCE: u32 = 40;

/// Lengthens `route` by every flip that gains, spreading outward, up to `target` steps at most. A
/// flip may pass over some times, so with an `rng` it begins elsewhere, and meets others.
pub fn grow<'a>(
    route: &mut Cover<'a>,
    target: usize,
    rng: Option<&mut Rng>,
    search: &mut Search<'a, '_>,
) -> Metered {
    let (graph, faces) = (search.graph, search.faces);
    let mut worklist = Worklist::new(faces);
    for dart in route.trace(graph.start) {
        search.meter.spend(4)?;
        worklist.push_face_of(dart);
        worklist.push_face_of(graph.twin(dart));
    }
    if let Some(rng) = rng {
        rng.shuffle(&mut worklist.stack);
    }
    Walk::take(route, search, |walk, search| {
        // A flip that would pass over an open time is put off until no other is left.
        let mut put_off = Vec::new();
        while walk.route.length < target {
            let is_last_resort = worklist.stack.is_empty();
            let Some(face) = worklist.pop().or_else(|| put_off.pop()) else { break };
            let (ring, before) = (faces.ring(face), walk.route.length);
            search.meter.spend(3 * ring.len())?;
            let Some(after) = walk.length_after(ring) else { continue };
            if after <= before || after > target {
                continue;
            }
            if after > before + 2 && !is_last_resort && search.ledger.wants_in_passing(before + 2) {
                put_off.push(face);
                continue;
            }
            walk.flip(ring);
            ring.iter().for_each(|&dart| worklist.push_face_of(graph.twin(dart)));
            if search.ledger.wants_in_passing(after) {
                walk.note_length(search)?;
            }
        }
        Ok(())
    })
}

/// Takes copies of the incumbent down through the open times under it, each in another order. It goes
/// on while they meet any, and once `work` is spent, while each meets a fair share.
pub fn shrink(work: u64, rng: &mut Rng, search: &mut Search) -> Metered {
    const FAIR_SHARE: usize = 8;
    let until = search.meter.work().saturating_add(work);
    let gaps = |search: &Search| search.ledger.open().range(..search.incumbent.length).count();
    while let before @ 1.. = gaps(search) {
        Walk::take(&mut search.incumbent.clone(), search, |walk, search| {
            descend(walk, rng, search)
        })?;
        let too_few = if search.meter.work() < until { 0 } else { before / FAIR_SHARE };
        if before - gaps(search) <= too_few {
            break;
        }
    }
    Ok(())
}

/// Takes any flip to an open time, and otherwise those that shorten the route.
fn descend(walk: &mut Walk, rng: &mut Rng, search: &mut Search) -> Metered {
    let (graph, faces) = (search.graph, search.faces);
    let mut wanted: BTreeSet<_> =
        search.ledger.open().range(..walk.route.length).copied().collect();
    search.meter.spend(4 * wanted.len())?;
    let first = rng.u32(..=faces.all().len() as u32) as usize;
    let (mut laps, mut worklist) = (faces.all().cycle().skip(first), Worklist::new(faces));
    let (mut idle_faces, mut misses) = (0, 0);
    while let Some(&lowest) = wanted.first() {
        let next_down =
            wanted.range(..walk.route.length).next_back().map_or(usize::MAX, |&time| time);
        // Each flip brings up the faces beside it, so a long detour is drawn in all at once.
        let (ring, is_wanted) = loop {
            let Some(face) = worklist.pop().or_else(|| laps.next()) else { return Ok(()) };
            let ring = faces.ring(face);
            search.meter.spend(2 + ring.len())?;
            idle_faces += 1;
            if idle_faces > 2 * faces.all().len() {
                return Ok(());
            }
            let Some(length) = walk.length_after(ring) else { continue };
            if wanted.remove(&length) {
                break (ring, true);
            }
            misses += 1;
            let is_shorter = length < walk.route.length;
            if is_shorter && (length > next_down || misses > PATIENCE && length > lowest) {
                break (ring, false);
            }
        };
        walk.flip(ring);
        search.meter.spend(4 * ring.len())?;
        ring.iter().for_each(|&dart| worklist.push_face_of(graph.twin(dart)));
        idle_faces = 0;
        if is_wanted {
            walk.note_length(search)?;
            while wanted.last() > Some(&search.ledger.longest_recorded()) {
                wanted.pop_last();
            }
            misses = 0;
        }
    }
    Ok(())
}

/// A route that is being rerouted. To replay all of it for each time would be quadratic, so it is
/// checked in full at the first time that is noted, and from there each flip is checked alone.
struct Walk<'a, 'r> {
    route: &'r mut Cover<'a>,
    checked: Option<CheckedRoute<'a>>,
    /// The lengths that `checked` has had when they were noted.
    noted: Vec<usize>,
    /// Kept for its allocation.
    moves: Vec<Direction>,
}

impl<'a, 'r> Walk<'a, 'r> {
    /// Lets `steps` reroute `route`, and settles the times that it notes, even if it is halted.
    fn take<'b>(
        route: &'r mut Cover<'a>,
        search: &mut Search<'a, 'b>,
        steps: impl FnOnce(&mut Self, &mut Search<'a, 'b>) -> Metered,
    ) -> Metered {
        let mut walk = Self { route, checked: None, noted: Vec::new(), moves: Vec::new() };
        let outcome = steps(&mut walk, search);
        if !walk.noted.is_empty() {
            search.ledger.record_with(walk.route.route(), &walk.noted);
        }
        outcome
    }

    /// The route's length after a flip of `ring`, if that would only reroute it.
    #[inline]
    fn length_after(&self, ring: &[Dart]) -> Option<usize> {
        let flip = self.route.consider(ring)?;
        (flip.runs == 1).then(|| self.route.length.wrapping_add_signed(flip.gain))
    }

    #[inline]
    fn flip(&mut self, ring: &[Dart]) {
        let graph = self.route.graph;
        self.route.flip(ring);
        if let Some(checked) = self.checked.take() {
            self.moves.clear();
            self.moves.extend(graph.moves(ring.iter().copied()));
            self.checked = checked.rerouted(graph.cell(ring[0].tail()), &mut self.moves);
        }
    }

    fn note_length(&mut self, search: &mut Search) -> Metered {
        if let Some(checked) = &self.checked {
            self.noted.push(checked.length());
            return Ok(());
        }
        let route = self.route.route();
        self.checked = CheckedRoute::new(self.route.graph.lattice, &route);
        search.ledger.record(route);
        search.meter.spend(4 * self.route.length)
    }
}

/// The faces to look at, none of them twice.
struct Worklist<'a> {
    faces: &'a Faces,
    stack: Vec<Face>,
    is_listed: PerFace<bool>,
}

impl<'a> Worklist<'a> {
    fn new(faces: &'a Faces) -> Self {
        Self { faces, stack: Vec::new(), is_listed: faces.per_face(false) }
    }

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
