//! Maps as cases. The page has no options, so it chooses what a map leaves open, and says so.

use anyhow::{Context, Result};
use grid_core::input::{Cause, Format, MapFault, MapText, Note, ReadError};
use tempter::MapReader;

use super::{Case, check_size};

const SLOPES: &str = "<>^v";

/// A format whose problem has maps too.
pub trait Mapped: Format {
    fn read_map(input: &[u8], notes: &mut Vec<String>) -> Result<Case>;
}

impl Mapped for robot_motion::JudgeFormat {
    fn read_map(input: &[u8], notes: &mut Vec<String>) -> Result<Case> {
        let (floor, remarks) = robot_motion::read_map_with_notes(input)?;
        check_size("the map", floor.rows(), floor.cols())?;
        notes.extend(remarks.iter().map(told));
        notes.push("A map gives no entry, so the robot enters at column 1.".into());
        Ok(Case::new(1, floor.to_string().lines().map(Into::into).collect()))
    }
}

impl Mapped for tempter::JudgeFormat {
    fn read_map(input: &[u8], notes: &mut Vec<String>) -> Result<Case> {
        let (mut reader, mut choices) = (MapReader::default(), Vec::new());
        // Each choice is made only once the map has shown that it needs it.
        let maze = loop {
            let error = match reader.read(input) {
                Ok(maze) => break maze,
                Err(error) => error,
            };
            reader.take_notes();
            let ReadError::Syntax(syntax) = &error else { return Err(error.into()) };
            let choice;
            (reader, choice) = match syntax.cause {
                Cause::Map(MapFault::UnknownSymbol { found, .. }) if SLOPES.contains(found) => {
                    (reader.floor(SLOPES), "Slopes (< > ^ v) count as floor, so they go both ways.")
                }
                Cause::Map(MapFault::UnknownSymbol { found: '0' | '1', .. }) => {
                    (reader.floor("0").wall("1"), "0 counts as floor, and 1 as a wall.")
                }
                Cause::Map(MapFault::UnknownSymbol { found: '⬛' | '⬜', .. }) => (
                    reader.floor("⬜").wall("⬛"),
                    "White squares count as floor, and black ones as walls.",
                ),
                Cause::Map(MapFault::MissingEnd { .. }) => {
                    reader = reader.far_ends();
                    let maze =
                        reader.read(input).ok().context("no two open cells can be the ends")?;
                    let (start, door) = (maze.start(), maze.door());
                    choices.push(format!(
                        "The map does not mark both ends, so they are far apart: S at {start}, and D at {door}."
                    ));
                    break maze;
                }
                _ => return Err(error.into()),
            };
            choices.push(choice.into());
        };
        check_size("the map", maze.rows(), maze.cols())?;
        notes.extend(reader.take_notes().iter().map(told).chain(choices));
        let shortest = maze.shortest();
        notes.push(match shortest {
            Some(steps) => format!("A map gives no time, so T is {steps}, the shortest route."),
            None => "A map gives no time, and no route joins its ends, so T is 1.".into(),
        });
        Ok(Case::of_maze(shortest.unwrap_or(1), &maze))
    }
}

/// With no word of the command's options.
pub fn told(note: &Note) -> String {
    match note {
        Note::Choice { line, choice, .. } => format!("Line {line}: {choice}."),
        note => format!("Line {note}."),
    }
}

/// Weighs the symbols that only a grid of arrows is made of against those that only a maze is.
pub fn arrows_against_walls(input: &[u8]) -> std::cmp::Ordering {
    const ARROWS: &str = "NW^V<>↑↓←→ULR";
    const WALLS: &str = "#X█.G@OT+|";
    let mut text = MapText::read::<tempter::JudgeFormat>(input).ok();
    let is_symbol = |letter: char| {
        [ARROWS, WALLS, "SDE"].iter().any(|all| all.contains(letter.to_ascii_uppercase()))
    };
    text.as_mut().map(|text| text.drop_prose(is_symbol));
    let count = |among: &str| {
        let symbols = text.iter().flat_map(MapText::lines).flat_map(str::chars);
        symbols.filter(|symbol| among.contains(symbol.to_ascii_uppercase())).count()
    };
    count(ARROWS).cmp(&count(WALLS))
}
