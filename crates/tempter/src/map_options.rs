//! The command's options for maps and for the ends of a maze.

use std::num::NonZeroUsize;

use anyhow::{Context, anyhow};
use grid_core::cli::Translator;
use grid_core::input::MapFault;
use tempter::{MapReader, Maze, Pos};

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct MapOptions {
    /// Read each FILE as one maze with no header: a Moving AI map, or plain rows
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
    pos.context("it must be a row and a column, counted from 1, such as 2,5")
}

impl MapOptions {
    pub fn misuse(&self) -> Option<String> {
        let floor = self.floor.concat();
        let both = self.wall.concat().chars().find(|&symbol| floor.contains(symbol))?;
        Some(format!("--wall and --floor both name {both:?}"))
    }

    pub fn translator(&self) -> Option<Translator> {
        let reader = MapReader::default().wall(&self.wall.concat()).floor(&self.floor.concat());
        let mut reader = reader.start(self.start).door(self.door);
        self.map.then_some(Box::new(move |input| {
            let maze = reader.read(input)?;
            Ok((format!("{} {} 0\n{maze}", maze.rows(), maze.cols()), reader.take_notes()))
        }))
    }

    #[inline]
    pub fn move_ends(&self, maze: &mut Maze) -> anyhow::Result<()> {
        if self.start.is_none() && self.door.is_none() { Ok(()) } else { self.move_given(maze) }
    }

    /// Out of line, so that a judge's cases pay for one test alone.
    #[cold]
    #[inline(never)]
    fn move_given(&self, maze: &mut Maze) -> anyhow::Result<()> {
        maze.move_ends(self.start, self.door)
            .map_err(|fault| anyhow!("{fault}; {}", Self::cure(&fault).unwrap_or_default()))
    }

    pub fn cure(fault: &MapFault) -> Option<String> {
        Some(match fault {
            MapFault::UnknownSymbol { found, .. } => {
                let header =
                    if found.is_ascii_digit() { "; judge input takes no --map" } else { "" };
                format!("say what it is with --floor {found:?} or --wall {found:?}{header}")
            }
            MapFault::StrayBlank | MapFault::Ragged { .. } => {
                "if spaces are floor, --floor ' ' keeps them all and fills short rows".into()
            }
            MapFault::MissingEnd { .. } | MapFault::SameEnds { .. } => {
                "place the ends with --start ROW,COL and --door ROW,COL".into()
            }
            MapFault::RepeatedEnd { end }
            | MapFault::EndInWall { end, .. }
            | MapFault::EndOutside { end, .. } => {
                format!("choose an open cell with --{end} ROW,COL, counted from 1")
            }
            _ => return None,
        })
    }
}
