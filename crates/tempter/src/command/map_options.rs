//! The command's options for maps and for the ends of a maze.

use std::io::Read;
use std::num::NonZeroUsize;

use anyhow::{Context, anyhow};
use grid_core::cli::BadMap;
use grid_core::input::{MapText, Note};
use grid_messages::tr;

use super::map_hints;
use crate::{JudgeFormat, MapReader, Maze, Pos};

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct MapOptions {
    /// Read each FILE as one maze with no header: a Moving AI map, plain rows, a table, or rooms with thin walls
    #[arg(long, conflicts_with = "validate")]
    pub map: bool,

    /// With --map: more symbols that are walls
    #[arg(long, value_name = "CHARS", requires = "map", allow_hyphen_values = true)]
    wall: Vec<String>,

    /// With --map: more symbols that are floor
    #[arg(long, value_name = "CHARS", requires = "map", allow_hyphen_values = true)]
    floor: Vec<String>,

    /// Start at this cell, counted from 1
    #[arg(long, value_name = "ROW,COL", value_parser = place, conflicts_with = "validate")]
    start: Option<Pos>,

    /// Put the door at this cell, counted from 1
    #[arg(long, value_name = "ROW,COL", value_parser = place, conflicts_with = "validate")]
    door: Option<Pos>,
}

fn place(text: &str) -> anyhow::Result<Pos> {
    let index = |digits: &str| Some(digits.trim().parse::<NonZeroUsize>().ok()?.get() - 1);
    let pos = text.split_once(',').and_then(|(row, col)| Some(Pos::new(index(row)?, index(col)?)));
    pos.with_context(|| tr!("not-a-place"))
}

impl MapOptions {
    pub fn misuse(&self) -> Option<String> {
        let floor = self.floor.concat();
        // A variation selector is a part of the symbol before it.
        let both =
            self.wall.concat().chars().find(|&symbol| {
                floor.contains(symbol) && !matches!(symbol, '\u{fe0e}' | '\u{fe0f}')
            })?;
        Some(tr!("wall-and-floor", symbol = format!("{both:?}")))
    }

    pub fn read_map(&self, input: &mut dyn Read) -> Result<(Maze, Vec<Note>), BadMap> {
        let reader = MapReader::default().wall(&self.wall.concat()).floor(&self.floor.concat());
        let mut reader = reader.start(self.start).door(self.door);
        let mut text =
            MapText::read::<JudgeFormat>(input).map_err(|error| BadMap { error, hint: None })?;
        match reader.read_text(&mut text) {
            Ok(maze) => Ok((maze, reader.take_notes())),
            Err(error) => {
                Err(BadMap { hint: map_hints::for_error(&error, &reader, &mut text), error })
            }
        }
    }

    /// Whether `--start` or `--door` is given.
    #[inline]
    pub fn moves_ends(&self) -> bool {
        self.start.is_some() || self.door.is_some()
    }

    /// Applies `--start` and `--door` to a case of judge input.
    pub fn move_ends(&self, maze: &mut Maze) -> anyhow::Result<()> {
        maze.move_ends(self.start, self.door).map_err(|fault| {
            anyhow!(tr!(
                "fault-and-cure",
                fault,
                cure = map_hints::for_fault(&fault).unwrap_or_default()
            ))
        })
    }
}
