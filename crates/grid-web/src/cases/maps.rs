//! Maps as cases. The page has no options, so it chooses what a map leaves open, and says so.

use std::cmp::Ordering;

use anyhow::{Context, Result};
use grid_core::input::{Cause, Format, MapFault, MapText, ReadError};
use tempter::MapReader;

use super::{Case, check_size};

const SLOPES: &str = "<>^v";

/// A format whose problem has maps too.
pub trait Mapped: Format {
    /// The map in `input`, or `None` if it is evidently the other problem's.
    fn read_map(input: &[u8], notes: &mut Vec<String>) -> Result<Option<Case>>;
}

impl Mapped for robot_motion::JudgeFormat {
    fn read_map(input: &[u8], notes: &mut Vec<String>) -> Result<Option<Case>> {
        if arrows_against_walls(&MapText::read::<Self>(input)?).is_lt() {
            return Ok(None);
        }
        let floor = robot_motion::read_map(input)?;
        check_size("the map", floor.rows(), floor.cols())?;
        notes.push("A map gives no entry, so the robot enters at column 1.".into());
        Ok(Some(Case::new(1, &floor)))
    }
}

impl Mapped for tempter::JudgeFormat {
    fn read_map(input: &[u8], notes: &mut Vec<String>) -> Result<Option<Case>> {
        let text = MapText::read::<Self>(input)?;
        if arrows_against_walls(&text).is_gt() {
            return Ok(None);
        }
        let mut reader = MapReader::default().floor(SLOPES);
        let grid = reader.read_cells(input)?;
        check_size("the map", grid.rows(), grid.cols())?;
        notes.extend(reader.take_notes().iter().map(|note| format!("Line {note}.")));
        if text.lines().any(|line| line.contains(|symbol| SLOPES.contains(symbol))) {
            notes.push("Slopes (< > ^ v) count as floor.".into());
        }

        let maze = match reader.read(input) {
            Err(ReadError::Syntax(error))
                if matches!(error.cause, Cause::Map(MapFault::MissingEnd { .. })) =>
            {
                let maze = reader
                    .far_ends()
                    .read(input)
                    .ok()
                    .context("no two open cells can be the ends")?;
                let (start, door) = (maze.start(), maze.door());
                notes.push(format!(
                    "The map does not mark both ends, so they are far apart: S at {start}, and D at {door}."
                ));
                maze
            }
            read => read?,
        };
        let shortest = maze.shortest();
        notes.push(match shortest {
            Some(steps) => format!("A map gives no time, so T is {steps}, the shortest route."),
            None => "A map gives no time, and no route joins its ends, so T is 1.".into(),
        });
        Ok(Some(Case::new(shortest.unwrap_or(1) as usize, &maze)))
    }
}

/// Weighs the symbols that only a grid of arrows is made of against those that only a maze is.
fn arrows_against_walls(text: &MapText) -> Ordering {
    let count = |among: &str| {
        let symbols = text.lines().flat_map(str::chars);
        symbols.filter(|symbol| among.contains(symbol.to_ascii_uppercase())).count()
    };
    count("N^V<>↑↓←→ULR").cmp(&count("#X█.G@OT"))
}
