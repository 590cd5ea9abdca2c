//! Walls that stand between two cells, and take up none.
//!
//! The engine for large mazes knows only walls that fill a cell. So it is given the maze with a cell
//! for each gap between two cells, and each post: there every step takes two.
//!
//! ```text
//! +---+---+        S X D
//! | S | D |   →    . X .
//! +   +   +        . . .
//! |       |
//! +---+---+
//! ```

use std::fmt;

use grid_core::input::Format;
use grid_core::{Direction, Pos, Route};
use grid_routes::{Findings, Layout};

use crate::{Cell, JudgeFormat, Maze, MazeError};

/// For each cell, a bit for each side on which a thin wall stands.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct ThinWalls(Vec<u8>);

impl ThinWalls {
    pub fn block(&self, cell: usize, side: Direction) -> bool {
        self.0[cell] >> side as u8 & 1 == 1
    }
}

impl Maze {
    /// Puts a wall between the cell at `pos` and its neighbour on that `side`. Where either is outside
    /// the maze, nothing changes.
    ///
    /// ```
    /// use tempter::{Direction, Maze, Pos};
    ///
    /// let mut maze: Maze = "SD \n ..".parse()?;
    /// maze.add_thin_wall(Pos::new(0, 0), Direction::East)?;
    /// assert_eq!(maze.all_times().working(), [3]);
    /// # Ok::<(), tempter::MazeError>(())
    /// ```
    ///
    /// # Errors
    /// If the maze has over a quarter of the cells that one with no thin wall may have.
    pub fn add_thin_wall(&mut self, pos: Pos, side: Direction) -> Result<(), MazeError> {
        let size = self.size();
        if 4 * size > JudgeFormat::MAX_CELLS {
            return Err(MazeError::TooLarge);
        }
        if let Some(next) =
            pos.step(side).filter(|&next| self.cell(pos).and(self.cell(next)).is_some())
        {
            let (cell, next) = (self.index(pos), self.index(next));
            let ThinWalls(sides) =
                &mut **self.thin_walls.get_or_insert_with(|| ThinWalls(vec![0; size]).into());
            sides[cell] |= 1 << side as u8;
            sides[next] |= 1 << ((side as u8 + 2) % 4);
        }
        Ok(())
    }

    /// Each thin wall, as the cell to its west or north, and that cell's east or south side.
    pub fn thin_walls(&self) -> impl Iterator<Item = (Pos, Direction)> {
        let cells = 0..self.thin_walls.as_ref().map_or(0, |_| self.size());
        let sides = cells.flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
        sides
            .filter(|&(cell, side)| self.is_shut(cell, side))
            .map(|(cell, side)| (self.pos(cell), side))
    }

    #[inline]
    pub(crate) fn has_thin_walls(&self) -> bool {
        self.thin_walls.is_some()
    }

    /// Whether a thin wall stands on that `side` of `cell`.
    #[inline]
    pub(crate) fn is_shut(&self, cell: usize, side: Direction) -> bool {
        self.thin_walls.as_ref().is_some_and(|walls| walls.block(cell, side))
    }

    /// How many of the engine's steps make one of the maze's.
    pub(crate) fn stride(&self) -> usize {
        1 + usize::from(self.has_thin_walls())
    }

    /// The engine's number for `cell`.
    pub(crate) fn in_layout(&self, cell: usize) -> usize {
        let (Pos { row, col }, stride) = (self.pos(cell), self.stride());
        stride * (row * (stride * (self.cols() - 1) + 1) + col)
    }

    pub(crate) fn subdivided(&self) -> Layout {
        let (rows, cols) = (2 * self.rows() - 1, 2 * self.cols() - 1);
        let mut walls = vec![0; (rows * cols).div_ceil(64)];
        for place in 0..rows * cols {
            let (row, col) = (place / cols, place % cols);
            let cell = self.index(Pos::new(row / 2, col / 2));
            let is_wall = match (row % 2, col % 2) {
                (0, 0) => self.is_wall(cell),
                (0, _) => self.is_shut(cell, Direction::East),
                (_, 0) => self.is_shut(cell, Direction::South),
                _ => true,
            };
            walls[place / 64] |= u64::from(is_wall) << (place % 64);
        }
        Layout {
            rows,
            cols,
            start: self.in_layout(self.start),
            door: self.in_layout(self.door),
            walls,
        }
    }

    /// One of the engine's routes, in the maze's own steps.
    pub(crate) fn own_route(&self, route: &Route) -> Route {
        let (start, stride) = (route.start(), self.stride());
        let moves = route.moves().iter().step_by(stride).copied().collect();
        Route::new(Pos::new(start.row / stride, start.col / stride), moves)
    }

    pub(crate) fn own_findings(&self, mut findings: Findings) -> Findings {
        if self.has_thin_walls() {
            findings.working.iter_mut().chain(&mut findings.undecided).for_each(|time| *time /= 2);
            findings.longest_route = findings.longest_route.map(|route| self.own_route(&route));
        }
        findings
    }

    /// As a map draws it.
    pub(crate) fn draw_rooms(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "+{}", "---+".repeat(self.cols()))?;
        for row in 0..self.rows() {
            let (mut rooms, mut below) = (String::from("|"), String::from("+"));
            for cell in row * self.cols()..(row + 1) * self.cols() {
                match self.cell_at(cell) {
                    Cell::Floor => rooms += "   ",
                    // An `X` in a room could be taken for a part of a drawn route.
                    Cell::Wall => rooms += "###",
                    mark => rooms.extend([' ', mark.letter(), ' ']),
                }
                let is_last = (cell + 1) % self.cols() == 0;
                rooms.push(if is_last || self.is_shut(cell, Direction::East) { '|' } else { ' ' });
                below += if row + 1 == self.rows() || self.is_shut(cell, Direction::South) {
                    "---+"
                } else {
                    "   +"
                };
            }
            writeln!(f, "{rooms}\n{below}")?;
        }
        Ok(())
    }
}
