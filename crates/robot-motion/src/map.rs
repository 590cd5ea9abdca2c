//! Grids of arrows as people keep them.

use std::io::Read;

use grid_core::Direction;
use grid_core::input::{Blanks, MapFault, MapText, Note, ReadError};
use grid_messages::phrase;

use crate::{Floor, JudgeFormat};

/// Reads a map: one grid of `NSEW`, `^v<>`, `↑↓←→` or `UDLR`, with no judge header.
///
/// ```
/// let floor = robot_motion::read_map(">>v\n^<<".as_bytes())?;
/// assert_eq!(floor.solve(1)?.to_string(), "0 step(s) before a loop of 6 step(s)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the input cannot be read, or is no rectangle of arrows within the size limit.
pub fn read_map(input: impl Read) -> Result<Floor<'static>, ReadError> {
    Ok(read_map_with_notes(input)?.0)
}

/// Like [`read_map`], with what was passed over, which a user should hear of.
///
/// # Errors
/// As for [`read_map`].
pub fn read_map_with_notes(input: impl Read) -> Result<(Floor<'static>, Vec<Note>), ReadError> {
    let mut text = MapText::read::<JudgeFormat>(input)?;
    let (is_symbol, cell) = (|symbol| arrow(symbol).is_ok(), |symbol, _| arrow(symbol));
    let mut notes = text.drop_prose(is_symbol);
    let table = text.table(is_symbol, &mut notes, cell)?;
    let grid = table.map_or_else(|| text.grid(text.lines(), Blanks::Gaps, cell), Ok)?;
    Ok((Floor::with_arrows(&grid), notes))
}

fn arrow(found: char) -> Result<Direction, MapFault> {
    match found.to_ascii_uppercase() {
        'N' | '^' | '↑' | 'U' => Ok(Direction::North),
        'S' | 'V' | '↓' | 'D' => Ok(Direction::South),
        'W' | '<' | '←' | 'L' => Ok(Direction::West),
        'E' | '>' | '→' | 'R' => Ok(Direction::East),
        _ => Err(MapFault::UnknownSymbol { found, legend: phrase!("legend") }),
    }
}

/// What the user of the command can do about `error`.
#[cfg(feature = "cli")]
pub(crate) fn hint(error: &ReadError) -> Option<String> {
    use grid_core::input::Cause;

    let ReadError::Syntax(error) = error else { return None };
    matches!(error.cause, Cause::Map(MapFault::UnknownSymbol { found: '0'..='9', .. }))
        .then(|| grid_messages::tr!("needs-no-map"))
}
