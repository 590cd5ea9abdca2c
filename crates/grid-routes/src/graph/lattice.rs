//! A maze as cells and the links between them, from which useless cells can be removed.

use grid_core::{Direction, Pos, Route};

use super::ids::{Cell, PerCell};
use crate::budget::{Claim, Meter, Metered};
use crate::layout::Layout;

/// The distance to a cell that cannot be reached.
const FAR: u32 = u32::MAX;

/// The cells of a maze, and the steps that are possible between them.
pub struct Lattice {
    /// For each cell, a bit for each direction in which a step is possible.
    links: PerCell<u8>,
    offsets: [isize; 4],
    open_cells: usize,
    pub(crate) cols: usize,
    pub(crate) start: Cell,
    pub(crate) door: Cell,
    _memory: Claim,
}

/// The fewest steps between one end of a lattice and each cell. As on a route, the other end can
/// be reached but not passed.
pub struct Distances {
    steps: PerCell<u32>,
    _memory: Claim,
}

impl Distances {
    /// The steps to the cell of this number, if it can be reached.
    pub fn get(&self, cell: usize) -> Option<usize> {
        Some(self.steps.raw[cell]).filter(|&steps| steps != FAR).map(|steps| steps as usize)
    }

    /// Like [`Self::get`], but a cell that cannot be reached is just very far away.
    #[inline]
    pub(crate) fn of(&self, cell: Cell) -> u32 {
        self.steps[cell]
    }
}

/// A biconnected block: a piece of the maze that no single cell's removal splits.
#[derive(Clone)]
pub struct Block {
    /// The ends of its part of a route.
    pub entry: Cell,
    pub exit: Cell,
    /// Its cells but the entry, which belongs to the block before.
    pub cells: Vec<Cell>,
}

impl Lattice {
    /// The most memory for a lattice of `layout`, the distances from both ends and its blocks.
    pub fn memory(layout: &Layout) -> usize {
        14 * layout.size() + 20 * layout.open_cells()
    }

    /// Links each open cell to its open neighbours.
    pub fn new(layout: &Layout, meter: &mut Meter) -> Metered<Self> {
        let (memory, cols) = (meter.claim(layout.size())?, layout.cols);
        let mut links = vec![0; layout.size()];
        let bit = |direction: Direction| 1 << direction as u8;
        for row in 0..layout.rows {
            meter.spend(cols)?;
            for cell in (row * cols..(row + 1) * cols).filter(|&cell| layout.is_open(cell)) {
                if cell > row * cols && layout.is_open(cell - 1) {
                    links[cell] |= bit(Direction::West);
                    links[cell - 1] |= bit(Direction::East);
                }
                if row > 0 && layout.is_open(cell - cols) {
                    links[cell] |= bit(Direction::North);
                    links[cell - cols] |= bit(Direction::South);
                }
            }
        }
        Ok(Self {
            links: links.into(),
            offsets: [-(cols as isize), 1, cols as isize, -1],
            open_cells: layout.open_cells(),
            cols,
            start: layout.start.into(),
            door: layout.door.into(),
            _memory: memory,
        })
    }

    pub(crate) fn size(&self) -> usize {
        self.links.len()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.size()).map(Cell::from)
    }

    pub(crate) fn per_cell<T: Clone>(&self, value: T) -> PerCell<T> {
        vec![value; self.size()].into()
    }

    pub(crate) fn pos(&self, cell: Cell) -> Pos {
        // Dividing 32 bits is much quicker on older processors.
        let (index, cols) = (usize::from(cell) as u32, self.cols as u32);
        Pos::new((index / cols) as usize, (index % cols) as usize)
    }

    /// The cell's colour on a chessboard whose first cell is white.
    pub(crate) fn is_black(&self, cell: Cell) -> bool {
        let Pos { row, col } = self.pos(cell);
        (row + col) % 2 == 1
    }

    pub(crate) fn is_end(&self, cell: Cell) -> bool {
        cell == self.start || cell == self.door
    }

    pub(crate) fn degree(&self, cell: Cell) -> usize {
        self.links[cell].count_ones() as usize
    }

    /// For each cell, whether it has any link left.
    pub fn linked_cells(&self) -> Vec<bool> {
        self.links.iter().map(|&links| links != 0).collect()
    }

    #[inline]
    pub(crate) fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let offset = self.offsets[direction as usize];
        let linked = self.links[cell] >> direction as u8 & 1 == 1;
        linked.then(|| usize::from(cell).wrapping_add_signed(offset).into())
    }

    #[inline]
    pub(crate) fn steps(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> + use<> {
        let (mut links, offsets) = (self.links[cell], self.offsets);
        std::iter::from_fn(move || {
            let index = links.trailing_zeros() as usize;
            links &= links.checked_sub(1)?;
            let next = usize::from(cell).wrapping_add_signed(offsets[index]);
            Some((Direction::ALL[index], next.into()))
        })
    }

    /// The distances from the start.
    pub fn out_from_start(&self, meter: &mut Meter) -> Metered<Distances> {
        self.distances(self.start, self.door, meter)
    }

    /// The distances to the door.
    pub fn to_door(&self, meter: &mut Meter) -> Metered<Distances> {
        self.distances(self.door, self.start, meter)
    }

    fn distances(&self, end: Cell, other_end: Cell, meter: &mut Meter) -> Metered<Distances> {
        let (memory, _queue) = (meter.claim(4 * self.size())?, meter.claim(4 * self.open_cells)?);
        let (mut steps, mut queue) = (self.per_cell(FAR), Vec::with_capacity(self.open_cells));
        steps[end] = 0;
        queue.push(end);
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            meter.spend(3)?;
            done += 1;
            for (_, next) in self.steps(cell).filter(|_| cell != other_end) {
                if steps[next] == FAR {
                    steps[next] = steps[cell] + 1;
                    queue.push(next);
                }
            }
        }
        Ok(Distances { steps, _memory: memory })
    }

    /// A shortest route, given the distances to a door that can be reached.
    pub fn shortest_route(&self, to_door: &Distances) -> Route {
        let mut cell = self.start;
        let downhill = || {
            let (direction, next) =
                self.steps(cell).find(|step| to_door.of(step.1) < to_door.of(cell))?;
            cell = next;
            Some(direction)
        };
        Route::new(self.pos(self.start), std::iter::from_fn(downhill).collect())
    }

    /// Removes the cells that are too far from the two ends for a route of at most `time` steps.
    pub(crate) fn keep_within(
        &mut self,
        time: usize,
        [out, back]: [&Distances; 2],
        meter: &mut Meter,
    ) -> Metered {
        self.retain(|cell| out.of(cell).saturating_add(back.of(cell)) as usize <= time, meter)
    }

    /// Removes the cells that a route could enter but not come back from.
    pub fn drop_dead_ends(&mut self, meter: &mut Meter) -> Metered {
        self.keep_chain(meter, |_, _| {})
    }

    /// Visits the chain of blocks from the door to the start, and removes all other cells.
    ///
    /// This is Hopcroft and Tarjan's search for biconnected components, with its own stack.
    pub(crate) fn keep_chain(
        &mut self,
        meter: &mut Meter,
        mut visit: impl FnMut(&Self, &Block),
    ) -> Metered {
        /// A cell on the search's path. `low` is the earliest cell that its subtree links to.
        struct Frame {
            cell: Cell,
            low: u32,
            tried: u8,
        }
        let _memory = meter.claim(5 * self.size() + 20 * self.open_cells)?;
        // Cells are numbered from 1 by their place on `pending`, where they wait for their block.
        let (mut number, mut kept) = (self.per_cell(0_u32), self.per_cell(false));
        let mut pending = vec![self.start];
        let mut path = vec![Frame { cell: self.start, low: 1, tried: 0 }];
        let mut block = Block { entry: self.door, exit: self.door, cells: Vec::new() };
        number[self.start] = 1;
        while let Some(top) = path.last_mut() {
            meter.spend(2)?;
            if let Some(&direction) = Direction::ALL.get(usize::from(top.tried)) {
                top.tried += 1;
                match self.step(top.cell, direction) {
                    Some(next) if number[next] == 0 => {
                        pending.push(next);
                        number[next] = pending.len() as u32;
                        path.push(Frame { cell: next, low: number[next], tried: 0 });
                    }
                    Some(next) => top.low = top.low.min(number[next]),
                    None => {}
                }
                continue;
            }
            let (low, first) = (top.low, number[top.cell] as usize - 1);
            path.pop();
            let Some(parent) = path.last_mut() else { break };
            parent.low = parent.low.min(low);
            if low >= number[parent.cell] {
                if number[block.entry] as usize > first {
                    (block.entry, block.exit) = (parent.cell, block.entry);
                    block.cells.clear();
                    block.cells.extend_from_slice(&pending[first..]);
                    block.cells.iter().for_each(|&cell| kept[cell] = true);
                    visit(self, &block);
                }
                pending.truncate(first);
            }
        }
        kept[self.start] = true;
        self.retain(|cell| kept[cell], meter)
    }

    fn retain(&mut self, keep: impl Fn(Cell) -> bool, meter: &mut Meter) -> Metered {
        for cell in self.cells() {
            meter.spend(1)?;
            if self.links[cell] != 0 && !keep(cell) {
                for (direction, neighbour) in self.steps(cell) {
                    self.links[neighbour] &= !(1 << direction.opposite() as u8);
                }
                self.links[cell] = 0;
            }
        }
        Ok(())
    }
}
