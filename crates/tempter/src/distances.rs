//! Distances through open cells, by breadth-first search.

use std::mem;

use grid_core::{Direction, Grid, Pos};

use crate::{Cell, Maze};

impl Maze {
    /// Each cell that the dog could walk to from `from`, with its fewest steps, nearest first. The
    /// start and the door count as floor. There are none if `from` is no open cell.
    pub fn distances(&self, from: Pos) -> Vec<(Pos, u64)> {
        Flood::new(self.cols(), (0..self.size()).map(|cell| !self.is_wall(cell))).spread(from)
    }

    /// The steps of a shortest route, unless the door is walled off.
    pub fn shortest(&self) -> Option<u64> {
        let (door, reached) = (self.door(), self.distances(self.start()));
        reached.into_iter().find(|&(pos, _)| pos == door).map(|(_, steps)| steps)
    }
}

/// Searches that enter each open cell once between them.
pub(crate) struct Flood {
    cols: usize,
    is_free: Vec<bool>,
}

impl Flood {
    fn new(cols: usize, is_open: impl Iterator<Item = bool>) -> Self {
        Self { cols, is_free: is_open.collect() }
    }

    pub fn of_grid(grid: &Grid<Cell>) -> Self {
        Self::new(grid.cols(), grid.cells().iter().map(|&cell| cell != Cell::Wall))
    }

    /// The region of `from`, nearest first. It is empty if that is a wall or was entered before.
    pub fn spread(&mut self, from: Pos) -> Vec<(Pos, u64)> {
        let mut region = Vec::from_iter(self.enter(from).then_some((from, 0)));
        let mut next = 0;
        while let Some(&(pos, steps)) = region.get(next) {
            let around = Direction::ALL.into_iter().filter_map(|direction| pos.step(direction));
            region.extend(around.filter(|&pos| self.enter(pos)).map(|pos| (pos, steps + 1)));
            next += 1;
        }
        region
    }

    fn enter(&mut self, Pos { row, col }: Pos) -> bool {
        let index = row.saturating_mul(self.cols).saturating_add(col);
        col < self.cols && self.is_free.get_mut(index).is_some_and(mem::take)
    }
}
