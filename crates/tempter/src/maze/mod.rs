//! The maze: walls as bits, a start and a door.

pub(crate) mod distances;
mod ends;
mod scene;
mod text;
pub(crate) mod thin_walls;

use grid_core::input::Format;
use grid_core::{Grid, GridError, Pos};
use grid_messages::tr;
use grid_routes::Layout;

use crate::JudgeFormat;
use crate::maze::thin_walls::ThinWalls;

/// What a maze holds at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// `S`, where the dog starts.
    Start,
    /// `D`, which can only be the last cell of a route.
    Door,
    /// `X`.
    Wall,
    /// `.`.
    Floor,
}

/// Why some cells make no [`Maze`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// The text is no grid of cells.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The grid is past the limit of 4,194,304 cells.
    #[error("{}", tr!("too-large", limit = JudgeFormat::MAX_CELLS))]
    TooLarge,
    /// The start or the door is missing or repeated.
    #[error("{}", tr!("not-exactly-one", letter = _0.letter()))]
    NotExactlyOne(Cell),
}

/// Walls, a start and a door.
#[derive(Clone, PartialEq, Eq)]
pub struct Maze {
    rows: usize,
    cols: usize,
    pub(crate) start: usize,
    pub(crate) door: usize,
    /// A bit for each cell, row by row. The first word stands apart, so that a maze of a judge's
    /// size allocates nothing.
    first_walls: u64,
    later_walls: Vec<u64>,
    pub(crate) thin_walls: Option<Box<ThinWalls>>,
}

impl Maze {
    /// The maze with these cells.
    ///
    /// # Errors
    /// If the grid is too large, or does not hold exactly one start and one door.
    pub fn from_grid(grid: &Grid<Cell>) -> Result<Self, MazeError> {
        let cells = grid.cells();
        if cells.len() > JudgeFormat::MAX_CELLS {
            return Err(MazeError::TooLarge);
        }
        let only = |wanted| {
            let mut places = (0..cells.len()).filter(|&index| cells[index] == wanted);
            places
                .next()
                .filter(|_| places.next().is_none())
                .ok_or(MazeError::NotExactlyOne(wanted))
        };
        let (start, door) = (only(Cell::Start)?, only(Cell::Door)?);
        Ok(Self::new((grid.rows(), grid.cols()), start, door, wall_words(cells)))
    }

    /// The maze with the walls of `grid`, which is within the size limit. Its ends are yet to be placed.
    pub(crate) fn with_walls(grid: &Grid<Cell>) -> Self {
        Self::new((grid.rows(), grid.cols()), 0, 0, wall_words(grid.cells()))
    }

    #[inline]
    pub(crate) fn new(
        (rows, cols): (usize, usize),
        start: usize,
        door: usize,
        mut walls: impl ExactSizeIterator<Item = u64>,
    ) -> Self {
        let first_walls = walls.next().unwrap_or(0);
        let later_walls = if walls.len() == 0 { Vec::new() } else { walls.collect() };
        Self { rows, cols, start, door, first_walls, later_walls, thin_walls: None }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Where the dog starts.
    #[inline]
    pub fn start(&self) -> Pos {
        self.pos(self.start)
    }

    /// Where the door is.
    #[inline]
    pub fn door(&self) -> Pos {
        self.pos(self.door)
    }

    /// The cell at `pos`, if that is inside the maze.
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        (pos.row < self.rows && pos.col < self.cols).then(|| self.cell_at(self.index(pos)))
    }

    /// A bit for each cell, row by row, set for a wall.
    pub(crate) fn walls(&self) -> Vec<u64> {
        [&[self.first_walls], &self.later_walls[..]].concat()
    }

    /// What the engine for large mazes needs to know.
    pub(crate) fn layout(&self) -> Layout {
        if self.has_thin_walls() {
            return self.subdivided();
        }
        let Self { rows, cols, start, door, .. } = *self;
        Layout { rows, cols, start, door, walls: self.walls() }
    }

    /// The times that the chessboard colours of the ends and the size of the maze allow.
    pub(crate) fn conceivable_times(&self) -> impl Iterator<Item = usize> + use<> {
        (self.manhattan_distance()..self.size()).step_by(2)
    }

    pub(crate) fn size(&self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn index(&self, pos: Pos) -> usize {
        pos.row * self.cols + pos.col
    }

    #[inline]
    pub(crate) fn pos(&self, index: usize) -> Pos {
        // Dividing 32 bits is much quicker on older processors.
        let (index, cols) = (index as u32, self.cols as u32);
        Pos::new((index / cols) as usize, (index % cols) as usize)
    }

    /// The walls among the cells from `64 * word` on.
    #[inline]
    pub(crate) fn wall_word(&self, word: usize) -> u64 {
        let later = |later| self.later_walls.get(later).copied().unwrap_or(0);
        word.checked_sub(1).map_or(self.first_walls, later)
    }

    pub(crate) fn is_wall(&self, index: usize) -> bool {
        self.wall_word(index / 64) >> (index % 64) & 1 == 1
    }

    /// The cell's colour on a chessboard whose first cell is white.
    pub(crate) fn is_black(&self, index: usize) -> bool {
        let Pos { row, col } = self.pos(index);
        (row + col) % 2 == 1
    }

    /// The length of a route if there were no walls. Every route's length has its parity.
    #[inline]
    pub(crate) fn manhattan_distance(&self) -> usize {
        let (start, door) = (self.start(), self.door());
        start.row.abs_diff(door.row) + start.col.abs_diff(door.col)
    }

    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        match index {
            _ if index == self.start => Cell::Start,
            _ if index == self.door => Cell::Door,
            _ if self.is_wall(index) => Cell::Wall,
            _ => Cell::Floor,
        }
    }
}

fn wall_words(cells: &[Cell]) -> impl ExactSizeIterator<Item = u64> {
    cells.chunks(64).map(|cells| {
        cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell == Cell::Wall))
    })
}
