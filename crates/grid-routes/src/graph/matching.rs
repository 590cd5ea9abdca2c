//! A maximum 2-matching: the most links with at most two at each cell, and one at each end.
//!
//! A route is such a choice, so that number bounds its steps. Each link joins the two colours of
//! the chessboard, so it is a maximum flow from the cells of one colour, the *sources*, to the
//! others. The links chosen are mostly long paths and cycles, which is a good start for a route.
//!
//! The bound does not rest on the flow being right. For *any* set of cells, each link touches a
//! source outside it, touches a sink inside it, or joins a source inside to a sink outside.
//! Counting those three kinds bounds every choice, and the flow only picks the set.

use grid_core::Direction;

use super::ids::{Cell, PerCell};
use super::lattice::Lattice;
use crate::budget::{Claim, Meter, Metered};

const BYTES_PER_CELL: usize = 20;

pub struct Matching<'a> {
    lattice: &'a Lattice,
    sources: Vec<Cell>,
    /// The most links at each cell.
    capacities: PerCell<u8>,
    /// For each cell, a bit for each direction whose link is chosen.
    chosen: PerCell<u8>,
    /// The last search: the step that reached each cell, if any, and the source that it came from.
    came: PerCell<Option<Direction>>,
    root: PerCell<Cell>,
    _memory: Claim,
}

impl<'a> Matching<'a> {
    /// The flow from the black cells, or from the white. `adjust` may lower the capacities.
    pub fn maximum(
        lattice: &'a Lattice,
        from_black: bool,
        adjust: impl FnOnce(&mut PerCell<u8>),
        meter: &mut Meter,
    ) -> Metered<Self> {
        let memory = meter.claim(lattice.size() * BYTES_PER_CELL)?;
        let is_source =
            |&cell: &Cell| lattice.degree(cell) > 0 && lattice.is_black(cell) == from_black;
        let mut matching = Self {
            lattice,
            sources: lattice.cells().filter(is_source).collect(),
            capacities: lattice.cells().map(|cell| 2 - u8::from(lattice.is_end(cell))).collect(),
            chosen: lattice.per_cell(0),
            came: lattice.per_cell(None),
            root: lattice.per_cell(Cell::default()),
            _memory: memory,
        };
        adjust(&mut matching.capacities);
        // Cells with few links have the least choice, so they choose first.
        for most_links in [2, 4] {
            for cell in lattice.cells().filter(|&cell| lattice.degree(cell) <= most_links) {
                meter.spend(4)?;
                for (direction, next) in lattice.steps(cell) {
                    if matching.has_room(cell)
                        && matching.has_room(next)
                        && !matching.has(cell, direction)
                    {
                        matching.toggle(cell, direction);
                    }
                }
            }
        }
        while matching.augment(meter)? {}
        Ok(matching)
    }

    /// Whether `cell` is on the sources' side of the minimum cut.
    pub fn reaches(&self, cell: Cell) -> bool {
        self.came[cell].is_some()
    }

    pub fn has(&self, cell: Cell, direction: Direction) -> bool {
        self.chosen[cell] >> direction as u8 & 1 == 1
    }

    /// Searches for alternating paths from all sources with room at once, and swaps one from each
    /// source that finds a sink with room. Returns whether any did.
    fn augment(&mut self, meter: &mut Meter) -> Metered<bool> {
        self.came.fill(None);
        let mut queue: Vec<_> =
            self.sources.iter().copied().filter(|&cell| self.has_room(cell)).collect();
        for &cell in &queue {
            (self.came[cell], self.root[cell]) = (Some(Direction::North), cell);
        }
        meter.spend(self.lattice.size())?;
        let (mut is_served, mut has_grown, mut done) = (self.lattice.per_cell(false), false, 0);
        let mut is_sink = vec![false; queue.len()];
        while let Some(&cell) = queue.get(done) {
            let (root, from_sink) = (self.root[cell], is_sink[done]);
            done += 1;
            meter.spend(5)?;
            for (direction, next) in self.lattice.steps(cell) {
                if is_served[root] || self.reaches(next) || self.has(cell, direction) != from_sink {
                    continue;
                }
                (self.came[next], self.root[next]) = (Some(direction), root);
                if !from_sink && self.has_room(next) {
                    self.swap_path_to(next);
                    (is_served[root], has_grown) = (true, true);
                } else {
                    queue.push(next);
                    is_sink.push(!from_sink);
                }
            }
        }
        Ok(has_grown)
    }

    /// No route has more steps.
    pub fn bound(&self) -> usize {
        let mut is_source = self.lattice.per_cell(false);
        self.sources.iter().for_each(|&cell| is_source[cell] = true);
        let links = |cell: Cell| match (is_source[cell], self.reaches(cell)) {
            (true, true) => self.lattice.steps(cell).filter(|step| !self.reaches(step.1)).count(),
            (false, false) => 0,
            _ => self.capacities[cell].into(),
        };
        self.lattice.cells().map(links).sum()
    }

    fn has_room(&self, cell: Cell) -> bool {
        self.chosen[cell].count_ones() < self.capacities[cell].into()
    }

    /// Returns the cell at the link's other end.
    fn toggle(&mut self, cell: Cell, direction: Direction) -> Cell {
        let next = self.lattice.step(cell, direction).unwrap_or(cell);
        self.chosen[cell] ^= 1 << direction as u8;
        self.chosen[next] ^= 1 << direction.opposite() as u8;
        next
    }

    fn swap_path_to(&mut self, mut cell: Cell) {
        while let Some(came) = self.came[cell].filter(|_| cell != self.root[cell]) {
            cell = self.toggle(cell, came.opposite());
        }
    }
}
