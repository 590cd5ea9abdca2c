//! The command's options for maps and for the ends of a maze.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use crate::{JudgeFormat, MapReader, Maze, Pos};
use anyhow::{Context, anyhow};
use grid_core::cli::Translator;
use grid_core::input::{MapFault, Record};
use grid_messages::tr;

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

    /// Judge input cannot hold thin walls. So such a maze waits here, under the number that stands
    /// for the time in its header.
    #[arg(skip)]
    waiting: Arc<Mutex<BTreeMap<u64, Maze>>>,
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

    pub fn translator(&self) -> Option<Translator> {
        let reader = MapReader::default().wall(&self.wall.concat()).floor(&self.floor.concat());
        let mut reader = reader.start(self.start).door(self.door);
        let (waiting, mut count) = (self.waiting.clone(), 0);
        self.map.then_some(Box::new(move |input| {
            let maze = reader.read(input)?;
            if maze.thin_walls().next().is_none() {
                return Ok((
                    format!("{} {} 0\n{maze}", maze.rows(), maze.cols()),
                    reader.take_notes(),
                ));
            }
            count += 1;
            // The cells give the case its size, by which the threads share their work.
            let cells = format!("SD{}", ".".repeat(maze.rows() * maze.cols() - 2));
            let text = format!("1 {} {count}\n{cells}\n", cells.len());
            waiting.lock().unwrap_or_else(PoisonError::into_inner).insert(count, maze);
            Ok((text, reader.take_notes()))
        }))
    }

    /// Makes `maze`, which is that of `record`, what these options ask for.
    #[inline]
    pub fn adjust(&self, record: &Record<JudgeFormat>, maze: &mut Maze) -> anyhow::Result<()> {
        if self.change_nothing() { Ok(()) } else { self.adjust_slowly(record.number(), maze) }
    }

    #[inline]
    pub fn change_nothing(&self) -> bool {
        self.start.is_none() && self.door.is_none() && !self.map
    }

    /// Out of line, so that a judge's cases pay for one test alone.
    #[cold]
    #[inline(never)]
    fn adjust_slowly(&self, number: u64, maze: &mut Maze) -> anyhow::Result<()> {
        if let Some(whole) =
            self.waiting.lock().unwrap_or_else(PoisonError::into_inner).remove(&number)
        {
            *maze = whole;
        }
        maze.move_ends(self.start, self.door).map_err(|fault| {
            anyhow!(tr!("fault-and-cure", fault, cure = Self::cure(&fault).unwrap_or_default()))
        })
    }

    pub fn cure(fault: &MapFault) -> Option<String> {
        Some(match fault {
            MapFault::UnknownSymbol { found, .. } | MapFault::WallOrRoute { found } => {
                let symbol = format!("{found:?}");
                match found {
                    '<' | '>' | '^' | 'v' => tr!("cure-slope", symbol),
                    ',' | ';' | '\t' | '[' | ']' | '"' | '\'' => tr!("cure-separator"),
                    '+' | '-' | '|' | '_' | '─'..='╿' => tr!("cure-stroke", symbol),
                    '0'..='9' => tr!("cure-digit", symbol),
                    _ => tr!("cure-symbol", symbol),
                }
            }
            MapFault::Scenario => tr!("cure-scenario"),
            MapFault::StrayBlank | MapFault::Ragged { .. } => tr!("cure-spaces"),
            MapFault::MissingEnd { .. } | MapFault::SameEnds { .. } => tr!("cure-ends"),
            MapFault::RepeatedEnd { end }
            | MapFault::EndInWall { end, .. }
            | MapFault::EndOutside { end, .. } => tr!("cure-end", option = end),
            _ => return None,
        })
    }
}
