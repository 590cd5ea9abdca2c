//! Mazes as people keep them: Moving AI maps, and plain rows of walls and floor.

mod ends;
mod legend;
mod moving_ai;
mod spaces;

use std::io::Read;

use grid_core::input::{Blanks, MapFault, MapText, Note, ReadError};
use grid_core::{Grid, Pos};

use crate::{Cell, JudgeFormat, Maze};
use ends::Ends;
use legend::Legend;

/// Reads maps: single mazes with no judge header, in the Moving AI form or as plain rows.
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
        let text = MapText::read::<JudgeFormat>(input)?;
        let grid = self.cells(&text)?;
        let mut ends = self.ends.or_marked(&grid);
        if !moving_ai::has_header(&text) {
            ends = ends.or_openings(&grid);
        }
        if self.chooses_ends {
            ends = ends.or_far_apart(&grid);
        }
        let first_line = text.lines().next().unwrap_or_default();
        Maze::with_walls(&grid, [ends.start, ends.door])
            .map_err(|fault| text.fail(first_line, fault))
    }

    /// The cells in `input` with no ends but those that it marks, for a caller that picks its own.
    ///
    /// # Errors
    /// If the input cannot be read or is no map.
    pub fn read_cells(&mut self, input: impl Read) -> Result<Grid<Cell>, ReadError> {
        self.cells(&MapText::read::<JudgeFormat>(input)?)
    }

    /// What has been filled in since the last call, which a user should hear of.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    fn cells(&mut self, text: &MapText) -> Result<Grid<Cell>, ReadError> {
        let (legend, mut check) = (&self.legend, self.ends.checker());
        if moving_ai::has_header(text) {
            return moving_ai::grid(text, |symbol, pos| check(legend.moving_ai(symbol)?, pos));
        }
        let cell = |symbol, pos| -> Result<Cell, MapFault> { check(legend.plain(symbol)?, pos) };
        if spaces::are_cells(text, legend) {
            spaces::grid(text, legend, &mut self.notes, cell)
        } else {
            text.grid(text.lines(), Blanks::Gaps, cell)
        }
    }
}
