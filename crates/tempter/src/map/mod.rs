//! Mazes as people keep them: Moving AI maps, plain rows, tables and lists, and rooms with thin walls.

mod ends;
mod legend;
mod moving_ai;
mod rooms;
mod solved;
mod spaces;

use std::io::Read;

use grid_core::input::{Blanks, MapFault, MapText, Note, ReadError};
use grid_core::{Grid, Pos};
use grid_messages::phrase;

use crate::{Cell, JudgeFormat, Maze};
use ends::Ends;
use legend::Legend;
use rooms::Rooms;
use solved::Drawing;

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
        let mut text = MapText::read::<JudgeFormat>(input)?;
        let Rooms { grid, thin_walls, openings } = self.rooms(&mut text)?;
        let fail = |fault| text.fail(text.lines().next().unwrap_or_default(), fault);
        let mut maze = Maze::with_walls(&grid);
        for (pos, side) in thin_walls {
            maze.add_thin_wall(pos, side).map_err(|_| fail(MapFault::ThinWalls))?;
        }
        let mut ends = self.ends.or_marked(&grid).or_openings(&grid, &openings);
        if self.chooses_ends {
            ends = ends.or_far_apart(&maze);
        }
        maze.place_ends([ends.start, ends.door]).map_err(fail)?;
        Ok(maze)
    }

    /// The cells in `input` with no ends but those that it marks, for a caller that picks its own.
    ///
    /// # Errors
    /// If the input cannot be read or is no map, or has thin walls.
    pub fn read_cells(&mut self, input: impl Read) -> Result<Grid<Cell>, ReadError> {
        let mut text = MapText::read::<JudgeFormat>(input)?;
        let Rooms { grid, thin_walls, .. } = self.rooms(&mut text)?;
        let first_line = text.lines().next().unwrap_or_default();
        if thin_walls.is_empty() {
            Ok(grid)
        } else {
            Err(text.fail(first_line, MapFault::ThinWalls))
        }
    }

    /// What has been filled in since the last call, which a user should hear of.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    fn rooms(&mut self, text: &mut MapText) -> Result<Rooms, ReadError> {
        let (legend, notes, mut check) = (&self.legend, &mut self.notes, self.ends.checker());
        if let Some(first_line) = moving_ai::scenario(text) {
            return Err(text.fail(first_line, MapFault::Scenario));
        } else if moving_ai::has_header(text) {
            let grid = moving_ai::grid(text, |symbol, pos| check(legend.moving_ai(symbol)?, pos))?;
            return Ok(Rooms { grid, thin_walls: Vec::new(), openings: Vec::new() });
        }
        notes.extend(
            text.drop_prose(|letter| legend.plain(letter).is_ok() || rooms::is_stroke(letter)),
        );
        if rooms::are_drawn(text, legend) {
            notes.push(choice(text, phrase!("read-rooms"), phrase!("read-rooms-otherwise")));
            return rooms::read(text, legend, check);
        }
        let grid = match solved::read(text, legend, notes, self.ends) {
            Some(Drawing::Route(grid)) => grid,
            drawing => plain_rows(text, legend, notes, |found, pos| {
                match (legend.plain(found)?, &drawing) {
                    (_, Some(Drawing::Unclear(at))) if *at == pos => {
                        Err(MapFault::WallOrRoute { found })
                    }
                    (cell, _) => check(cell, pos),
                }
            })?,
        };
        if is_drawn_double(&grid) {
            notes.push(choice(text, phrase!("read-double"), ""));
        }
        Ok(Rooms { openings: ends::openings(&grid), grid, thin_walls: Vec::new() })
    }
}

/// The grid that `cell` makes of a table, a list or rows of symbols.
fn plain_rows(
    text: &MapText,
    legend: &Legend,
    notes: &mut Vec<Note>,
    mut cell: impl FnMut(char, Pos) -> Result<Cell, MapFault>,
) -> Result<Grid<Cell>, ReadError> {
    match text.table(|symbol| legend.own(symbol).is_some(), notes, &mut cell)? {
        Some(grid) => Ok(grid),
        None if spaces::are_cells(text, legend) => spaces::grid(text, legend, notes, cell),
        None => text.grid(text.lines(), Blanks::Gaps, cell),
    }
}

/// A note on the whole map.
fn choice(text: &MapText, choice: &'static str, otherwise: &'static str) -> Note {
    Note::Choice { line: text.line_of(text.lines().next().unwrap_or_default()), choice, otherwise }
}

/// Programs often print each cell twice, so that it looks square.
fn is_drawn_double(grid: &Grid<Cell>) -> bool {
    grid.cols() >= 6
        && grid.cols().is_multiple_of(2)
        && grid.cells().contains(&Cell::Wall)
        && grid.cells().chunks(2).all(|pair| (pair[0] == Cell::Wall) == (pair[1] == Cell::Wall))
}
