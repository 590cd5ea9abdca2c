//! The faces of the graph's drawing: the rings of darts around a 2×2 of floor or a clump of walls.

use super::graph::Graph;
use crate::meter::{Meter, Metered};

const NONE: u32 = u32::MAX;

pub(super) struct Faces {
    /// Face `f` is `darts[bounds[f]..bounds[f + 1]]`, a simple cycle.
    darts: Vec<u32>,
    bounds: Vec<u32>,
    face_of: Vec<u32>,
}

impl Faces {
    pub fn new(graph: &Graph, meter: &mut Meter) -> Metered<Self> {
        let count = 4 * graph.size();
        let mut faces =
            Self { darts: Vec::with_capacity(count), bounds: vec![0], face_of: vec![NONE; count] };
        // The darts walked so far, and for each vertex the place there of the dart that leaves it.
        let (mut walk, mut place) = (Vec::<u32>::new(), vec![NONE; graph.size()]);
        let mut walked = vec![false; count];
        for mut dart in (0..count).filter(|&dart| graph.has(dart)) {
            while !std::mem::replace(&mut walked[dart], true) {
                meter.spend(3)?;
                place[dart / 4] = walk.len() as u32;
                walk.push(dart as u32);
                // Where blocks touch, a face meets a vertex twice, and is cut into simple cycles.
                if let Some(ring) = walk.get(place[graph.head(dart)] as usize..) {
                    for &member in ring {
                        place[member as usize / 4] = NONE;
                    }
                    let is_bridge = graph.twin(ring[0] as usize) == dart;
                    if !is_bridge {
                        faces.push(ring);
                    }
                    walk.truncate(walk.len() - ring.len());
                }
                let back = graph.twin(dart);
                let mut turns = (1..4).map(|turn| back / 4 * 4 + (back + turn) % 4);
                dart = turns.find(|&next| graph.has(next)).unwrap_or(back);
            }
        }
        Ok(faces)
    }

    fn push(&mut self, ring: &[u32]) {
        for &dart in ring {
            self.face_of[dart as usize] = self.count() as u32;
        }
        self.darts.extend_from_slice(ring);
        self.bounds.push(self.darts.len() as u32);
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn ring(&self, face: usize) -> &[u32] {
        &self.darts[self.bounds[face] as usize..self.bounds[face + 1] as usize]
    }

    /// The face that `dart` runs along; a bridge has none.
    #[inline]
    pub fn of(&self, dart: usize) -> Option<usize> {
        (self.face_of[dart] != NONE).then_some(self.face_of[dart] as usize)
    }
}
