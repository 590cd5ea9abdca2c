//! A lattice with each corridor contracted to one weighted edge.
//!
//! The vertices are the junctions and the two ends. An edge is two *darts*, one leaving each end.
//! A dart keeps its direction in the maze, so the graph keeps its planar drawing and its faces.

use grid_core::{Direction, Route};

use super::ids::{Cell, Dart, PerDart, PerVertex, Vertex};
use super::lattice::{Block, Lattice};
use crate::budget::{Claim, Meter, Metered};

pub struct Graph<'a> {
    pub lattice: &'a Lattice,
    cells: PerVertex<Cell>,
    /// For each dart, the dart that comes back along its edge, and the edge's steps: 0 for no edge.
    darts: PerDart<(Dart, u32)>,
    pub start: Vertex,
    pub door: Vertex,
    _memory: Claim,
}

impl<'a> Graph<'a> {
    pub const BYTES_PER_VERTEX: usize = 40;

    /// The graph of a lattice that has no dead ends.
    pub fn new(lattice: &'a Lattice, meter: &mut Meter) -> Metered<Self> {
        let (_table, mut vertex_at) =
            (meter.claim(4 * lattice.size())?, lattice.per_cell(0.into()));
        let cells = vertices_among(lattice.cells(), lattice, meter)?;
        cells.iter_enumerated().for_each(|(vertex, &cell)| vertex_at[cell] = vertex);
        let ends = [lattice.start, lattice.door];
        Self::on(lattice, cells, ends, |_, cell| Some(vertex_at[cell]), meter)
    }

    /// The graph of one block that is more than a single step, from its entry to its exit.
    pub fn of_block(lattice: &'a Lattice, block: &Block, meter: &mut Meter) -> Metered<Self> {
        let mut cells =
            vertices_among(block.cells.iter().copied().chain([block.entry]), lattice, meter)?;
        cells.sort_unstable();
        let ends = [block.entry, block.exit];
        Self::on(lattice, cells, ends, |cells, cell| cells.binary_search(&cell).ok(), meter)
    }

    /// Joins the vertices at `cells`. A corridor that leads to no vertex is left out.
    fn on(
        lattice: &'a Lattice,
        cells: PerVertex<Cell>,
        ends: [Cell; 2],
        vertex_at: impl Fn(&PerVertex<Cell>, Cell) -> Option<Vertex>,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let memory = meter.claim(cells.len() * Self::BYTES_PER_VERTEX)?;
        let mut darts = PerDart::with_capacity(4 * cells.len());
        for (&cell, first) in cells.iter().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
            let last_step = corridor(lattice, cell, first).zip(1..).last();
            let edge = last_step.and_then(|((last, end), steps)| {
                Some((vertex_at(&cells, end)?.dart(last.opposite()), steps))
            });
            let (twin, steps) = edge.unwrap_or_default();
            meter.spend(1 + steps as usize)?;
            darts.push((twin, steps));
        }
        let [start, door] = ends.map(|end| vertex_at(&cells, end).unwrap_or_default());
        Ok(Self { lattice, cells, darts, start, door, _memory: memory })
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + Clone + use<> {
        (0..self.size()).map(Vertex::from)
    }

    pub fn per_vertex<T: Clone>(&self, value: T) -> PerVertex<T> {
        vec![value; self.size()].into()
    }

    pub fn per_dart<T: Clone>(&self, value: T) -> PerDart<T> {
        vec![value; self.darts.len()].into()
    }

    pub fn is_end(&self, vertex: Vertex) -> bool {
        vertex == self.start || vertex == self.door
    }

    pub fn cell(&self, vertex: Vertex) -> Cell {
        self.cells[vertex]
    }

    #[inline]
    pub fn has(&self, dart: Dart) -> bool {
        self.weight(dart) > 0
    }

    #[inline]
    pub fn darts_of(&self, vertex: Vertex) -> impl Iterator<Item = Dart> + Clone {
        vertex.darts().filter(|&dart| self.has(dart))
    }

    /// The vertex at the far end of each of `vertex`'s edges.
    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.darts_of(vertex).map(|dart| self.head(dart))
    }

    pub fn degrees(&self) -> PerVertex<u8> {
        self.vertices().map(|vertex| self.darts_of(vertex).count() as u8).collect()
    }

    pub fn darts(&self) -> impl Iterator<Item = Dart> {
        self.darts.keys().filter(|&dart| self.has(dart))
    }

    /// One dart of each edge.
    pub fn edges(&self) -> impl Iterator<Item = Dart> {
        self.darts().filter(|&dart| dart < self.twin(dart))
    }

    /// One dart of each edge of more than one step.
    pub fn corridors(&self) -> impl Iterator<Item = Dart> {
        self.edges().filter(|&dart| self.weight(dart) > 1)
    }

    #[inline]
    pub fn twin(&self, dart: Dart) -> Dart {
        self.darts[dart].0
    }

    /// The vertex that `dart` leads to.
    #[inline]
    pub fn head(&self, dart: Dart) -> Vertex {
        self.twin(dart).tail()
    }

    #[inline]
    pub fn weight(&self, dart: Dart) -> usize {
        self.darts[dart].1 as usize
    }

    /// The darts that `route` follows.
    pub fn darts_along(&self, route: &Route) -> impl Iterator<Item = Dart> {
        let (mut vertex, mut done) = (self.start, 0);
        std::iter::from_fn(move || {
            let dart = vertex.dart(*route.moves().get(done)?);
            (vertex, done) = (self.head(dart), done + self.weight(dart));
            Some(dart)
        })
    }

    /// The route that follows `darts` from the start.
    pub fn route(&self, darts: impl Iterator<Item = Dart>) -> Route {
        Route::new(self.lattice.pos(self.cell(self.start)), self.moves(darts).collect())
    }

    /// Each step along `darts`.
    pub fn moves(&self, darts: impl Iterator<Item = Dart>) -> impl Iterator<Item = Direction> {
        let steps = |dart: Dart| corridor(self.lattice, self.cell(dart.tail()), dart.direction());
        darts.flat_map(steps).map(|(direction, _)| direction)
    }
}

fn is_vertex(lattice: &Lattice, cell: Cell) -> bool {
    lattice.degree(cell) > 2 || lattice.is_end(cell)
}

fn vertices_among(
    cells: impl Iterator<Item = Cell>,
    lattice: &Lattice,
    meter: &mut Meter,
) -> Metered<PerVertex<Cell>> {
    cells
        .filter(|&cell| is_vertex(lattice, cell))
        .map(|cell| meter.spend(1).map(|()| cell))
        .collect()
}

/// Each step, with the cell that it enters, from the vertex at `cell` to the next one.
fn corridor(
    lattice: &Lattice,
    cell: Cell,
    first: Direction,
) -> impl Iterator<Item = (Direction, Cell)> {
    let first = lattice.step(cell, first).map(|next| (first, next));
    std::iter::successors(first, |&(came, cell)| {
        if is_vertex(lattice, cell) {
            return None;
        }
        lattice.steps(cell).find(|&(onward, _)| onward != came.opposite())
    })
}
