//! Mazes as people keep them: Moving AI maps, plain rows, tables and lists, and rooms with thin walls.
//!
//! The text is first cut into a [`Sketch`], a grid of symbols. Then the [`Legend`] makes cells of
//! those, and the [`Ends`] are placed.

mod ends;
mod fault;
mod lattice;
mod legend;
mod moving_ai;
mod rooms;
mod sketch;
mod solved;
mod spaces;

use std::io::Read;

use grid_core::input::{MapFault, MapText, Note, ReadError};
use grid_core::{Direction, Grid, Pos};
use grid_messages::phrase;

use crate::{Cell, JudgeFormat, Maze};
use ends::Ends;
pub use fault::{End, MazeFault};
use legend::Legend;
pub(crate) use sketch::Sketch;

/// Reads maps: single mazes with no judge header, in the Moving AI form, as plain rows, as a table
/// or a list, or drawn with thin walls.
///
/// ```
/// use tempter::{MapReader, Pos};
///
/// let trail = "#.###\n#.>.#\n###.#";
/// let mut reader = MapReader::default().floor("<>^v");
/// assert_eq!(reader.read(trail.as_bytes())?.to_string(), "XSXXX\nX...X\nXXXDX\n");
///
/// let mut reader = reader.start(Pos::new(1, 1)).door(Pos::new(1, 3));
/// assert_eq!(reader.read(trail.as_bytes())?.all_times().working(), [2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MapReader {
    legend: Legend,
    ends: Ends,
    chooses_ends: bool,
    notes: Vec<Note>,
}

impl MapReader {
    /// Takes each of `symbols` for a wall, whatever else it would mean.
    #[must_use]
    pub fn wall(mut self, symbols: &str) -> Self {
        self.legend.wall.push_str(symbols);
        self
    }

    /// Takes each of `symbols` for floor, unless [`Self::wall`] names it too.
    #[must_use]
    pub fn floor(mut self, symbols: &str) -> Self {
        self.legend.floor.push_str(symbols);
        self
    }

    /// Puts the start at `pos`. A start that the map marks becomes floor.
    #[must_use]
    pub fn start(mut self, pos: impl Into<Option<Pos>>) -> Self {
        self.ends.start = pos.into();
        self
    }

    /// Puts the door at `pos`. A door that the map marks becomes floor.
    #[must_use]
    pub fn door(mut self, pos: impl Into<Option<Pos>>) -> Self {
        self.ends.door = pos.into();
        self
    }

    /// Chooses each end that is neither given nor marked, as far from the other as it can be.
    #[must_use]
    pub fn far_ends(self) -> Self {
        Self { chooses_ends: true, ..self }
    }

    /// The maze in `input`.
    ///
    /// # Errors
    /// If the input cannot be read, is no map, or does not settle both ends.
    pub fn read(&mut self, input: impl Read) -> Result<Maze, ReadError> {
        self.read_text(&mut MapText::read::<JudgeFormat>(input)?)
    }

    /// The cells in `input` with no ends but those that it marks, for a caller that picks its own.
    ///
    /// # Errors
    /// If the input cannot be read or is no map, or has thin walls.
    pub fn read_cells(&mut self, input: impl Read) -> Result<Grid<Cell>, ReadError> {
        let mut text = MapText::read::<JudgeFormat>(input)?;
        let sketch = self.sketch(&mut text)?;
        if sketch.sides.is_some() {
            return Err(text.fail(text.top(), MazeFault::ThinWalls));
        }
        self.cells(&sketch, &text)
    }

    /// What has been filled in since the last call, which a user should hear of.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    pub(crate) fn read_text(&mut self, text: &mut MapText) -> Result<Maze, ReadError> {
        let sketch = self.sketch(text)?;
        let mut maze = Maze::with_walls(&self.cells(&sketch, text)?);
        let fail = |fault| text.fail(text.top(), fault);
        if sketch.sides.is_some() {
            for pos in (0..maze.size()).map(|index| sketch.pos(index)) {
                for side in [Direction::East, Direction::South] {
                    if sketch.is_shut(pos, side) {
                        maze.add_thin_wall(pos, side).map_err(|_| fail(MazeFault::ThinWalls))?;
                    }
                }
            }
        }
        let mut ends = self.ends.or_drawn(&sketch, &sketch.legend);
        if self.chooses_ends {
            ends = ends.or_far_apart(&maze);
        }
        maze.place_ends([ends.start, ends.door]).map_err(fail)?;
        Ok(maze)
    }

    pub(crate) fn sketch(&mut self, text: &mut MapText) -> Result<Sketch, ReadError> {
        Sketch::read(text, &self.legend, &mut self.notes)
    }

    /// The cell that each symbol stands for, if none is unknown, ambiguous or at odds with the ends.
    fn cells(&mut self, sketch: &Sketch, text: &MapText) -> Result<Grid<Cell>, ReadError> {
        let mut cells = Vec::with_capacity(sketch.symbols.cells().len());
        for &symbol in sketch.symbols.cells() {
            let Some(cell) = sketch.cell(symbol) else {
                let pos = sketch.pos(cells.len());
                return Err(sketch.fail_at(text, pos, sketch.legend.unknown(symbol)));
            };
            cells.push(cell);
        }
        let cells = Grid::new(sketch.symbols.cols(), cells)
            .map_err(|_| text.fail(text.top(), MapFault::Empty))?;
        self.check_second_walls(sketch, text)?;
        if let Some((pos, fault)) = self.ends.first_fault(sketch) {
            return Err(sketch.fail_at(text, pos, fault));
        }
        if has_columns_in_pairs(&cells) {
            self.notes.push(choice(text, phrase!("read-double"), ""));
        }
        Ok(cells)
    }

    /// A second kind of wall gets a note. Beside an end, it is as likely a route, and is refused.
    fn check_second_walls(&mut self, sketch: &Sketch, text: &MapText) -> Result<(), ReadError> {
        for found in solved::second_walls(sketch) {
            let all_ends =
                [solved::drawn_ends(sketch, found), self.ends.or_drawn(sketch, &sketch.legend)];
            let beside = |ends| solved::beside_an_end(sketch, found, ends);
            if let Some(pos) = all_ends.into_iter().find_map(beside) {
                return Err(sketch.fail_at(text, pos, MazeFault::WallOrRoute { found }));
            }
        }
        if solved::second_walls(sketch).next().is_some() {
            let otherwise = phrase!("read-second-wall-otherwise");
            self.notes.push(choice(text, phrase!("read-second-wall"), otherwise));
        }
        Ok(())
    }
}

/// A note on the whole map.
fn choice(text: &MapText, choice: &'static str, otherwise: &'static str) -> Note {
    Note::Choice { line: text.line_of(text.top()), choice, otherwise }
}

/// Programs often print each cell twice, so that it looks square.
fn has_columns_in_pairs(grid: &Grid<Cell>) -> bool {
    grid.cols() >= 6
        && grid.cols().is_multiple_of(2)
        && grid.cells().contains(&Cell::Wall)
        && grid.cells().chunks(2).all(|pair| (pair[0] == Cell::Wall) == (pair[1] == Cell::Wall))
}
