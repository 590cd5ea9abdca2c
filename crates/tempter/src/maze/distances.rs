//! Distances through open cells, by breadth-first search.

use std::mem;

use grid_core::{Direction, Pos};

use crate::Maze;

impl Maze {
    /// Each cell that the dog could walk to from `from`, with its fewest steps, nearest first. The
    /// start and the door count as floor. There are none if `from` is no open cell.
    pub fn distances(&self, from: Pos) -> Vec<(Pos, u64)> {
        Flood::new(self).spread(from)
    }

    /// The steps of a shortest route, unless the door is walled off.
    pub fn shortest(&self) -> Option<u64> {
        let (door, reached) = (self.door(), self.distances(self.start()));
        reached.into_iter().find(|&(pos, _)| pos == door).map(|(_, steps)| steps)
    }
}

/// Breadth-first searches that share one visited table, so no cell is entered twice.
pub(crate) struct Flood<'a> {
    maze: &'a Maze,
    is_free: Vec<bool>,
}

impl<'a> Flood<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, is_free: (0..maze.size()).map(|cell| !maze.is_wall(cell)).collect() }
    }

    /// The region of `from`, nearest first. It is empty if that is a wall or was entered before.
    pub fn spread(&mut self, from: Pos) -> Vec<(Pos, u64)> {
        let mut region = Vec::from_iter(self.enter(from).then_some((from, 0)));
        let mut next = 0;
        while let Some(&(pos, steps)) = region.get(next) {
            let maze = self.maze;
            let ways =
                Direction::ALL.into_iter().filter(|&way| !maze.is_shut(maze.index(pos), way));
            let around = ways.filter_map(|direction| pos.step(direction));
            region.extend(around.filter(|&pos| self.enter(pos)).map(|pos| (pos, steps + 1)));
            next += 1;
        }
        region
    }

    fn enter(&mut self, Pos { row, col }: Pos) -> bool {
        let index = row.saturating_mul(self.maze.cols()).saturating_add(col);
        col < self.maze.cols() && self.is_free.get_mut(index).is_some_and(mem::take)
    }
}
