//! Placing the start and the door.

use grid_core::Pos;

use super::Maze;
use crate::{End, MazeFault};

impl Maze {
    /// Moves each end that is given, and leaves floor where it was.
    ///
    /// # Errors
    /// If an end would be outside the maze, in a wall or on the other end. Neither moves then.
    pub fn move_ends(&mut self, start: Option<Pos>, door: Option<Pos>) -> Result<(), MazeFault> {
        self.place_ends([start.or(Some(self.start())), door.or(Some(self.door()))])
    }

    pub(crate) fn place_ends(&mut self, [start, door]: [Option<Pos>; 2]) -> Result<(), MazeFault> {
        let Self { rows, cols, .. } = *self;
        let checked = |end, pos: Option<Pos>| {
            let pos = pos.ok_or(MazeFault::MissingEnd { end })?;
            match self.cell(pos) {
                None => Err(MazeFault::EndOutside { end, pos, rows, cols }),
                Some(_) if self.is_wall(self.index(pos)) => Err(MazeFault::EndInWall { end, pos }),
                Some(_) => Ok(pos),
            }
        };
        let (start, door) = (checked(End::Start, start)?, checked(End::Door, door)?);
        if start == door {
            return Err(MazeFault::SameEnds { pos: start });
        }
        (self.start, self.door) = (self.index(start), self.index(door));
        Ok(())
    }
}
