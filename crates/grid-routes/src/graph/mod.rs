//! The maze as a `lattice` of cells, as a planar graph with its corridors `contracted`, and the
//! tools that several methods use on those.

mod checked_route;
mod contracted;
mod cover;
mod cycles;
mod faces;
mod ids;
mod lattice;
mod matching;
mod trails;
mod union_find;
mod walks;

pub(crate) use checked_route::CheckedRoute;
pub(crate) use contracted::Graph;
pub(crate) use cover::{Cover, Flip};
pub(crate) use cycles::Cycles;
pub(crate) use faces::Faces;
pub(crate) use ids::{Cell, Dart, Face, PerCell, PerDart, PerFace, PerVertex, Vertex};
pub(crate) use lattice::Block;
pub use lattice::{Distances, Lattice};
pub(crate) use matching::Matching;
pub(crate) use trails::{Swap, Trails};
pub(crate) use union_find::UnionFind;
pub(crate) use walks::Detours;
pub use walks::Remainders;
