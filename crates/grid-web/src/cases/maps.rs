//! Maps as cases. The page has no options, so it chooses what a map leaves open, and says so.

use anyhow::{Context, Result, ensure};
use grid_core::input::{Cause, Format, MapFault, MapText, Note, ReadError};
use grid_messages::tr;
use tempter::{MapReader, MazeFault};

use super::{Case, MOST_SIDE};

const SLOPES: &str = "<>^v";

/// A format whose problem has maps too.
pub trait Mapped: Format {
    fn read_map(input: &[u8], notes: &mut Vec<String>) -> Result<Case>;
}

impl Mapped for robot_motion::JudgeFormat {
    fn read_map(input: &[u8], notes: &mut Vec<String>) -> Result<Case> {
        let (floor, remarks) = robot_motion::read_map_with_notes(input)?;
        check_size(floor.rows(), floor.cols())?;
        notes.extend(remarks.iter().map(told));
        notes.push(tr!("map-entry"));
        Ok(Case::new(1, floor.to_string().lines().map(Into::into).collect()))
    }
}

impl Mapped for tempter::JudgeFormat {
    fn read_map(input: &[u8], notes: &mut Vec<String>) -> Result<Case> {
        let (input, time) = without_command(input);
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
                    (reader.floor(SLOPES), tr!("map-slopes"))
                }
                Cause::Map(MapFault::UnknownSymbol { found: '0' | '1', .. }) => {
                    (reader.floor("0").wall("1"), tr!("map-digits"))
                }
                Cause::Map(MapFault::UnknownSymbol { found: '⬛' | '⬜', .. }) => {
                    (reader.floor("⬜").wall("⬛"), tr!("map-squares"))
                }
                _ if matches!(MazeFault::of(&error), Some(MazeFault::MissingEnd { .. })) => {
                    reader = reader.far_ends();
                    let maze = reader.read(input).ok().with_context(|| tr!("map-no-ends"))?;
                    choices.push(tr!("map-far-ends", start = maze.start(), door = maze.door()));
                    break maze;
                }
                _ => return Err(error.into()),
            };
            choices.push(choice);
        };
        check_size(maze.rows(), maze.cols())?;
        notes.extend(reader.take_notes().iter().map(told).chain(choices));
        if let Some(time) = time {
            return Ok(Case::of_maze(time, &maze));
        }
        let shortest = maze.shortest();
        notes.push(match shortest {
            Some(steps) => tr!("map-time", steps),
            None => tr!("map-time-no-route"),
        });
        Ok(Case::of_maze(shortest.unwrap_or(1), &maze))
    }
}

/// The map and its T, where the last line is the command that **Copy input** puts below a map.
fn without_command(input: &[u8]) -> (&[u8], Option<u64>) {
    let parts = str::from_utf8(input).ok().and_then(|text| {
        let (map, time) = text.rsplit_once("tempter --map --time ")?;
        Some((map.as_bytes(), Some(time.trim().parse().ok()?)))
    });
    parts.unwrap_or((input, None))
}

fn check_size(rows: usize, cols: usize) -> Result<()> {
    ensure!(rows.max(cols) <= MOST_SIDE, tr!("map-too-large", rows, cols, most = MOST_SIDE));
    Ok(())
}

/// With no word of the command's options.
pub fn told(note: &Note) -> String {
    let text = match *note {
        Note::Choice { line, choice, .. } => {
            Note::Choice { line, choice, otherwise: "" }.to_string()
        }
        _ => note.to_string(),
    };
    text.split_once(": ").map_or(text.clone(), |(line, words)| tr!("note", line, words))
}

/// Weighs the symbols that only a grid of arrows is made of against those that only a maze is.
/// `S`, `D` and `E` serve both, but a maze has just two of them, so any more are arrows.
pub fn arrows_against_walls(input: &[u8]) -> std::cmp::Ordering {
    const ARROWS: &str = "NW^V<>↑↓←→ULR";
    const WALLS: &str = "#X█.G@OT+|";
    const ENDS: &str = "SDE";
    let mut text = MapText::read::<tempter::JudgeFormat>(input).ok();
    let is_symbol = |letter: char| {
        [ARROWS, WALLS, ENDS].iter().any(|all| all.contains(letter.to_ascii_uppercase()))
    };
    if let Some(text) = &mut text {
        // Rows that are at fault still show which problem they are for.
        let _ = text.find_rows(is_symbol);
    }
    let count = |among: &str| {
        let symbols = text.iter().flat_map(MapText::lines).flat_map(str::chars);
        symbols.filter(|symbol| among.contains(symbol.to_ascii_uppercase())).count()
    };
    let words = text.iter().flat_map(MapText::lines).flat_map(str::split_whitespace);
    let headers =
        words.filter(|word| word.parse::<u64>().is_ok_and(|number| number > 0)).count() / 3;
    let spare_ends = count(ENDS).saturating_sub(2 * headers.max(1));
    (count(ARROWS) + spare_ends).cmp(&count(WALLS))
}
