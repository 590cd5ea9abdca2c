//! One move of the annealing: flip a face, and keep the result or undo it.
//!
//! A face that the route runs along once is simply rerouted. Any other flip may split off a
//! cycle, and is then kept only together with a second flip that joins the cycle back elsewhere:
//!
//! ```text
//! ─o───o───o      ─o   o───o      ─o   o───o
//!          │  →    │   │   │  →    │   │   │
//! ─o───o───o      ─o   o───o      ─o   o   o
//!                                      │   │
//! ─────o───o─     ─────o───o─     ─────o   o─
//! ```
//!
//! Both flips together hand some cells from one part of the route to another.

use fastrand::Rng;

use crate::graph::{Cover, Dart, Face, Faces, Flip, Graph, PerVertex, Vertex};

/// What a move is judged by.
#[derive(Clone, Copy)]
pub struct Aim {
    pub target: usize,
    /// The inverse temperature, for each step that a move leads away from the target.
    pub coldness: f32,
}

impl Aim {
    /// Metropolis's rule, for a route of `length` that would change by `gain`.
    #[inline]
    fn accepts(self, length: usize, gain: isize, rng: &mut Rng) -> bool {
        let miss = self.target as isize - length as isize;
        let loss = (miss - gain).abs() - miss.abs();
        // A neutral move is sometimes refused, or each sweep would undo the one before.
        // The power stands in for `exp`, whose last digits differ between platforms.
        let odds =
            if loss <= 0 { 0.9 } else { (1.0 + self.coldness * loss as f32 / 16.0).powi(-16) };
        loss < 0 || rng.f32() < odds
    }
}

/// What a flip has made of the route.
#[derive(PartialEq)]
enum Shape {
    OneRoute,
    RouteAndCycle,
    /// Finding out would take too long a walk.
    Unknown,
}

pub struct RandomFlips<'a> {
    faces: &'a Faces,
    /// The darts of the last walk, which are a cycle if it came back.
    walk: Vec<Dart>,
    /// For each vertex; all false between moves.
    on_cycle: PerVertex<bool>,
}

impl<'a> RandomFlips<'a> {
    pub fn new(graph: &Graph, faces: &'a Faces) -> Self {
        Self { faces, walk: Vec::new(), on_cycle: graph.per_vertex(false) }
    }

    /// Perhaps flips `face`, leaving a route with no cycles. Returns the work done.
    #[inline]
    pub fn try_flip(&mut self, route: &mut Cover, face: Face, aim: Aim, rng: &mut Rng) -> usize {
        const REJOINING_WORK: usize = 40;
        let (ring, before) = (self.faces.ring(face), route.length);
        let work = 2 + ring.len();
        let Some(flip) = route.consider(ring) else { return work };
        if flip.runs == 1 {
            if aim.accepts(before, flip.gain, rng) {
                route.flip(ring);
            }
            return 2 * work;
        }
        // The other flips need a walk to check, so one that gains nothing is seldom tried.
        if flip.gain <= 0 && rng.u8(..) >= 64 {
            return work;
        }

        route.flip(ring);
        let suspects = if flip.runs == 0 { &[ring[0].tail()] } else { &flip.on_run[..] };
        let (shape, walked) = self.look_for_cycle(route, suspects, rng);
        let is_kept = match shape {
            Shape::OneRoute => aim.accepts(before, flip.gain, rng),
            Shape::RouteAndCycle => self
                .find_joint(route, face, rng)
                .filter(|(_, second)| aim.accepts(before, flip.gain + second.gain, rng))
                .map(|(joint, _)| route.flip(self.faces.ring(joint)))
                .is_some(),
            Shape::Unknown => false,
        };
        if !is_kept {
            route.flip(ring);
        }
        4 * work + walked + if shape == Shape::RouteAndCycle { REJOINING_WORK } else { 0 }
    }

    /// Walks on from each of `suspects` to see if it is on a cycle. Also returns the darts walked.
    #[inline]
    fn look_for_cycle(
        &mut self,
        route: &Cover,
        suspects: &[Vertex],
        rng: &mut Rng,
    ) -> (Shape, usize) {
        // Most cycles are short, so a long walk is seldom worth it.
        let reach = if rng.u8(..) < 8 { 4000 } else { 40 };
        let (mut shape, mut walked) = (Shape::OneRoute, 0);
        for &vertex in suspects {
            self.walk.clear();
            self.walk.extend(route.trace(vertex).take(reach));
            walked += self.walk.len();
            if self.walk.last().is_some_and(|&last| route.graph.head(last) == vertex) {
                return (Shape::RouteAndCycle, walked);
            }
            if self.walk.len() == reach {
                shape = Shape::Unknown;
            }
        }
        (shape, walked)
    }

    /// A face, other than `split`, whose flip would join the cycle just walked to the route.
    fn find_joint(&mut self, route: &Cover, split: Face, rng: &mut Rng) -> Option<(Face, Flip)> {
        const TRIES: usize = 16;
        let Self { faces, walk: cycle, on_cycle } = self;
        cycle.iter().for_each(|&dart| on_cycle[dart.tail()] = true);
        let joint = (0..cycle.len().min(TRIES)).find_map(|_| {
            let dart = cycle[rng.u32(..cycle.len() as u32) as usize];
            let face = faces.of(if rng.bool() { dart } else { route.graph.twin(dart) })?;
            let flip = route.consider(faces.ring(face))?;
            let joins = flip.runs == 2 && on_cycle[flip.on_run[0]] != on_cycle[flip.on_run[1]];
            (joins && face != split).then_some((face, flip))
        });
        cycle.iter().for_each(|&dart| on_cycle[dart.tail()] = false);
        joint
    }
}
