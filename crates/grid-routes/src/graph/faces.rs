//! The faces of the graph's drawing: the rings of darts around a 2×2 of floor or a clump of walls.

use super::contracted::Graph;
use super::ids::{Dart, Face, PerDart, PerFace};
use crate::budget::{Meter, Metered};

const NONE: u32 = u32::MAX;

pub struct Faces {
    /// Face `f` is `darts[bounds[f]..bounds[f + 1]]`, a simple cycle.
    darts: Vec<Dart>,
    bounds: Vec<u32>,
    face_of: PerDart<u32>,
}

impl Faces {
    pub fn new(graph: &Graph, meter: &mut Meter) -> Metered<Self> {
        let face_of = graph.per_dart(NONE);
        let mut faces = Self { darts: Vec::with_capacity(face_of.len()), bounds: vec![0], face_of };
        // The darts walked so far, and for each vertex the place there of the dart that leaves it.
        let (mut walk, mut place) = (Vec::new(), graph.per_vertex(NONE));
        let mut walked = graph.per_dart(false);
        for mut dart in graph.darts() {
            while !std::mem::replace(&mut walked[dart], true) {
                meter.spend(3)?;
                place[dart.tail()] = walk.len() as u32;
                walk.push(dart);
                // Where blocks touch, a face meets a vertex twice, and is cut into simple cycles.
                if let Some(ring) = walk.get(place[graph.head(dart)] as usize..) {
                    ring.iter().for_each(|member| place[member.tail()] = NONE);
                    let is_bridge = graph.twin(ring[0]) == dart;
                    if !is_bridge {
                        faces.push(ring);
                    }
                    walk.truncate(walk.len() - ring.len());
                }
                let back = graph.twin(dart);
                dart = back.others().find(|&next| graph.has(next)).unwrap_or(back);
            }
        }
        Ok(faces)
    }

    fn push(&mut self, ring: &[Dart]) {
        for &dart in ring {
            self.face_of[dart] = self.all().len() as u32;
        }
        self.darts.extend_from_slice(ring);
        self.bounds.push(self.darts.len() as u32);
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = Face> + Clone + use<> {
        (0..self.bounds.len() - 1).map(Face::from)
    }

    pub fn per_face<T: Clone>(&self, value: T) -> PerFace<T> {
        vec![value; self.all().len()].into()
    }

    #[inline]
    pub fn ring(&self, face: Face) -> &[Dart] {
        let face = usize::from(face);
        &self.darts[self.bounds[face] as usize..self.bounds[face + 1] as usize]
    }

    /// The face that `dart` runs along; a bridge has none.
    #[inline]
    pub fn of(&self, dart: Dart) -> Option<Face> {
        (self.face_of[dart] != NONE).then(|| Face::from(self.face_of[dart] as usize))
    }
}
