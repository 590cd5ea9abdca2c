//! A maze as rows of letters.

use std::fmt::{self, Write};
use std::str::FromStr;

use grid_core::Grid;
use grid_core::input::Format;

use super::{Cell, Maze, MazeError};
use crate::JudgeFormat;

impl Cell {
    pub(crate) fn letter(self) -> char {
        JudgeFormat::CELLS[self as usize].into()
    }

    fn from_letter(letter: char) -> Option<Self> {
        let cells = [Self::Start, Self::Door, Self::Wall, Self::Floor];
        cells.into_iter().find(|cell| cell.letter() == letter.to_ascii_uppercase())
    }
}

/// Reads rows of `S`, `D`, `X` and `.`, with no header.
impl FromStr for Maze {
    type Err = MazeError;

    fn from_str(rows: &str) -> Result<Self, MazeError> {
        Self::from_grid(&Grid::parse(rows, Cell::from_letter)?)
    }
}

/// Writes the rows as a judge sends them; or with thin walls, which no judge has, as a map draws them.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_thin_walls() {
            return self.draw_rooms(f);
        }
        (0..self.size()).try_for_each(|index| {
            f.write_char(self.cell_at(index).letter())?;
            if (index + 1) % self.cols == 0 { f.write_char('\n') } else { Ok(()) }
        })
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
