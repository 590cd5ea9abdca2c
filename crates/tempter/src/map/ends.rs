//! Where a maze starts and ends: where the user says, else at its marks, else at its openings.

use grid_core::input::MapFault;
use grid_core::{Grid, Pos};

use crate::maze::distances::Flood;
use crate::{Cell, Maze};

/// The ends that are known so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    pub start: Option<Pos>,
    pub door: Option<Pos>,
}

impl Ends {
    /// Checks each cell as it is read, so that a fault is shown at its own place in the text.
    pub fn checker(self) -> impl FnMut(Cell, Pos) -> Result<Cell, MapFault> {
        let mut ends =
            [("start", Cell::Start, self.start, false), ("door", Cell::Door, self.door, false)];
        move |cell, pos| {
            for (end, mark, given, seen) in &mut ends {
                if cell == Cell::Wall && *given == Some(pos) {
                    return Err(MapFault::EndInWall { end, pos });
                } else if cell == *mark && given.is_none() && std::mem::replace(seen, true) {
                    return Err(MapFault::RepeatedEnd { end });
                }
            }
            Ok(cell)
        }
    }

    pub fn or_marked(self, grid: &Grid<Cell>) -> Self {
        let marked = |mark| places(grid).find(|&(_, cell)| cell == mark).map(|(pos, _)| pos);
        Self {
            start: self.start.or_else(|| marked(Cell::Start)),
            door: self.door.or_else(|| marked(Cell::Door)),
        }
    }

    /// Takes the ends from a maze with no marks and just two openings in its border.
    pub fn or_openings(self, grid: &Grid<Cell>, openings: &[Pos]) -> Self {
        let has_marks = grid.cells().iter().any(|cell| matches!(cell, Cell::Start | Cell::Door));
        let (&[first, second], false) = (openings, has_marks) else { return self };
        let (first, second) = (Some(first), Some(second));
        let agrees = |ends: &Self| {
            self.start.or(ends.start) == ends.start && self.door.or(ends.door) == ends.door
        };
        let both_ways = [Self { start: first, door: second }, Self { start: second, door: first }];
        both_ways.into_iter().find(agrees).unwrap_or(self)
    }

    /// Puts each missing end as far from the other as it can be. With neither known, the first is
    /// the farthest cell from the corner of the largest region.
    pub fn or_far_apart(self, maze: &Maze) -> Self {
        let farthest = |from| Flood::new(maze).spread(from).last().map(|&(pos, _)| pos);
        match (self.start, self.door) {
            (Some(start), None) => Self { door: farthest(start), ..self },
            (None, Some(door)) => Self { start: farthest(door), ..self },
            (None, None) => {
                let mut flood = Flood::new(maze);
                let largest =
                    (0..maze.size()).map(|cell| flood.spread(maze.pos(cell))).max_by_key(Vec::len);
                let one = largest.and_then(|region| region.last().map(|&(pos, _)| pos));
                let other = one.and_then(farthest);
                Self { start: one.min(other), door: one.max(other) }
            }
            (Some(_), Some(_)) => self,
        }
    }
}

/// The first few open cells of the border.
pub(super) fn openings(grid: &Grid<Cell>) -> Vec<Pos> {
    let on_border =
        |Pos { row, col }| row == 0 || col == 0 || row + 1 == grid.rows() || col + 1 == grid.cols();
    places(grid)
        .filter(|&(pos, cell)| cell != Cell::Wall && on_border(pos))
        .map(|(pos, _)| pos)
        .take(3)
        .collect()
}

fn places(grid: &Grid<Cell>) -> impl Iterator<Item = (Pos, Cell)> {
    let pos = |index| Pos::new(index / grid.cols(), index % grid.cols());
    grid.cells().iter().enumerate().map(move |(index, &cell)| (pos(index), cell))
}
