//! Grids of arrows as people keep them.

use std::io::Read;

use grid_core::Direction;
#[cfg(feature = "cli")]
use grid_core::cli::BadMap;
use grid_core::input::{Blanks, MapFault, MapText, Note, ReadError};
use grid_messages::phrase;

use crate::{Floor, JudgeFormat};

/// Each alphabet's arrows, in the order of [`Direction::ALL`].
const ALPHABETS: [[char; 4]; 4] =
    [['N', 'E', 'S', 'W'], ['^', '>', 'V', '<'], ['↑', '→', '↓', '←'], ['U', 'R', 'D', 'L']];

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
    read_floor(&mut MapText::read::<JudgeFormat>(input)?)
}

/// Like [`read_map_with_notes`], with a hint for a user who has given judge input.
#[cfg(feature = "cli")]
pub(crate) fn read_map_with_hint(input: impl Read) -> Result<(Floor<'static>, Vec<Note>), BadMap> {
    let mut text =
        MapText::read::<JudgeFormat>(input).map_err(|error| BadMap { error, hint: None })?;
    read_floor(&mut text).map_err(|error| {
        let hint = text.is_judge_input::<JudgeFormat>().then(|| grid_messages::tr!("needs-no-map"));
        BadMap { error, hint }
    })
}

fn read_floor(text: &mut MapText) -> Result<(Floor<'static>, Vec<Note>), ReadError> {
    let is_symbol = |symbol| arrow(symbol).is_some();
    let mut notes = text.find_rows(is_symbol)?;
    // The first arrow settles the alphabet. Among `^v<>`, an `S` or an `E` is rather an end's mark.
    let mut first_alphabet = None;
    let mut cell = |found, _| match arrow(found) {
        Some((alphabet, direction)) if *first_alphabet.get_or_insert(alphabet) == alphabet => {
            Ok(direction)
        }
        _ => Err(MapFault::UnknownSymbol { found, legend: phrase!("legend") }.into()),
    };
    let grid = match text.table(is_symbol, &mut notes, &mut cell)? {
        Some(grid) => grid,
        None => text.grid(text.lines(), Blanks::Gaps, cell)?,
    };
    Ok((Floor::with_arrows(&grid), notes))
}

/// The number of the alphabet that has `symbol`, and the way that the symbol points.
fn arrow(symbol: char) -> Option<(usize, Direction)> {
    let arrows = ALPHABETS.as_flattened();
    let index = arrows.iter().position(|&arrow| arrow == symbol.to_ascii_uppercase())?;
    Some((index / 4, Direction::ALL[index % 4]))
}
