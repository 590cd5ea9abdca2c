//! A type for each thing that is numbered, and a vector that only that type can index.

use grid_core::Direction;
use typed_index_collections::TiVec;

macro_rules! id {
    ($(#[$doc:meta])* $id:ident, $vector:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $id(u32);

        pub type $vector<T> = TiVec<$id, T>;

        impl From<usize> for $id {
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl From<$id> for usize {
            fn from(id: $id) -> Self {
                id.0 as Self
            }
        }
    };
}

id! {
    /// A cell of the maze, in reading order.
    Cell, PerCell
}
id! {
    /// A junction or an end of a graph, in reading order.
    Vertex, PerVertex
}
id! {
    /// A half-edge: a vertex, and the direction in which an edge leaves it.
    Dart, PerDart
}
id! {
    /// A face of a graph's drawing.
    Face, PerFace
}

impl Vertex {
    pub fn dart(self, direction: Direction) -> Dart {
        Dart(4 * self.0 + direction as u32)
    }

    /// Its four darts, whether or not they have edges.
    pub fn darts(self) -> impl Iterator<Item = Dart> + Clone {
        (4 * self.0..4 * self.0 + 4).map(Dart)
    }

    /// The first of its darts whose [`Dart::bit`] is in `bits`.
    pub fn first_dart(self, bits: u8) -> Option<Dart> {
        (bits != 0).then(|| Dart(4 * self.0 + bits.trailing_zeros()))
    }
}

impl Dart {
    /// The vertex that it leaves.
    pub fn tail(self) -> Vertex {
        Vertex(self.0 / 4)
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[self.0 as usize % 4]
    }

    /// Its bit in a set of its tail's darts.
    pub fn bit(self) -> u8 {
        1 << (self.0 % 4)
    }

    /// The other three darts of its tail, clockwise from it.
    pub fn others(self) -> impl Iterator<Item = Self> {
        (1..4).map(move |turn| Self(self.0 / 4 * 4 + (self.0 + turn) % 4))
    }
}
