//! Reads a map: one grid with no judge header.
//!
//! What a symbol means can depend on the last line, so a map is held whole, as a judge's cases
//! never are. A place in the map is a slice of that text.
//!
//! Reading has two steps. [`MapText::find_rows`] sets aside what stands around the rows. Then
//! [`MapText::table`] or [`MapText::grid`] cuts the rows into symbols, to which the solver gives
//! their meaning.

mod fault;
mod fence;
mod list;
mod prose;
mod rows;
mod size_line;
mod surroundings;
mod table;

use std::io::Read;
use std::ops::Range;

use super::source::{Source, Stop, decoded};
use super::tolerant::CTRL_Z;
use super::{Cause, Format, Note, ReadError, Reader};

pub use fault::{MapFault, SolverFault};
pub use rows::Blanks;
use size_line::SizeLine;

/// `numpy.savetxt` writes 25 bytes for a cell.
const MOST_BYTES_PER_CELL: usize = 32;
const MOST_BYTES: usize = 256 << 20;

/// Each line end becomes a line feed. A variation selector only says how a symbol is drawn, and goes.
const RESPELLINGS: [(&str, &str); 4] =
    [("\r\n", "\n"), ("\r", "\n"), ("\u{fe0e}", ""), ("\u{fe0f}", "")];

/// The text of a map, in any encoding and with any line ends that judge input may have.
///
/// ```
/// use grid_core::input::{Blanks, Format, MapText};
///
/// struct Lamps;
/// impl Format for Lamps {
///     // …
/// #   const CELLS: &[u8] = b"*.";
/// #   const NUMBER: &str = "hour";
/// #   const MAX_CELLS: usize = 100;
/// #   const PROMISED_SIDES: std::ops::RangeInclusive<u64> = 1..=10;
/// #   fn numbers(_: u64) -> std::ops::RangeInclusive<u64> { 0..=23 }
/// }
///
/// let text = MapText::read::<Lamps>("* .\r\n. *".as_bytes())?;
/// let lit = text.grid(text.lines(), Blanks::Gaps, |symbol, _| Ok(symbol == '*'))?;
/// assert_eq!(lit.cells(), [true, false, false, true]);
/// # Ok::<(), grid_core::input::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapText {
    text: String,
    /// The part of the text inside a Markdown fence, or else all of it.
    block: Range<usize>,
    /// The part of the block that holds the rows.
    body: Range<usize>,
    size_line: Option<SizeLine>,
    most_cells: usize,
}

impl MapText {
    /// Reads all of `input`. Bytes that are not UTF-8 may stand in a title, but in no row.
    ///
    /// # Errors
    /// If the input cannot be read, is no text, or is too long for a grid of `F`.
    pub fn read<F: Format>(input: impl Read) -> Result<Self, ReadError> {
        let most_bytes = F::MAX_CELLS.saturating_mul(MOST_BYTES_PER_CELL).min(MOST_BYTES);
        let mut bytes = Vec::new();
        decoded(input).take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
        let is_too_long = bytes.len() > most_bytes;
        if is_too_long {
            // The error quotes only the start of the text.
            bytes.truncate(1 << 10);
        }
        let mut text = String::from_utf8_lossy(&bytes).into_owned();
        drop(bytes);
        for (spelling, plain) in RESPELLINGS {
            if text.contains(spelling) {
                text = text.replace(spelling, plain);
            }
        }

        let all = 0..text.len();
        let most_cells = F::MAX_CELLS;
        let mut map = Self { text, block: all.clone(), body: all, size_line: None, most_cells };
        map.text.truncate(map.end_of_text()?);
        if is_too_long {
            return Err(map.fail(&map.text, MapFault::TooLong { bytes: most_bytes }));
        }
        map.block = map.fenced_block()?;
        map.body = map.block.clone();
        Ok(map)
    }

    /// The lines of the map that are not empty.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.text[self.body.clone()].split('\n').filter(|line| !line.is_empty())
    }

    /// The lines of the map that hold more than blanks.
    pub fn visible_lines(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        visible_lines(&self.text[self.body.clone()])
    }

    /// The first visible line, where a fault of the whole map is shown.
    pub fn top(&self) -> &str {
        self.visible_lines().next().unwrap_or(&self.text[..0])
    }

    /// Whether the text begins with a whole case of judge input, and so is no map.
    pub fn is_judge_input<F: Format>(&self) -> bool {
        matches!(Reader::<_, F>::new(self.text.as_bytes()).read(), Ok(Some(_)))
    }

    /// The number of the line that `place` is a slice of.
    pub fn line_of(&self, place: &str) -> u64 {
        1 + line_ends(&self.text[..self.offset(place)]) as u64
    }

    /// The error `cause` at the start of `place`, which is a slice of a line.
    pub fn fail(&self, place: &str, cause: impl Into<Cause>) -> ReadError {
        let mut source = Source::new(self.text.as_bytes());
        let mut bytes_left = self.offset(place);
        // Reading from memory cannot fail.
        let _ = source.skip_while(|found| {
            let is_before = bytes_left > 0;
            // The source passes a replacement character one byte at a time.
            let bytes = if found == char::REPLACEMENT_CHARACTER { 1 } else { found.len_utf8() };
            bytes_left = bytes_left.saturating_sub(bytes);
            is_before
        });
        match source.fail(source.mark(), cause.into()) {
            Stop::Failed(error) => error,
            Stop::Starved => unreachable!("a map's source may always wait"),
        }
    }

    /// Where the text ends, which is at a final Ctrl-Z if it has one.
    fn end_of_text(&self) -> Result<usize, ReadError> {
        let is_control = |found: char| found.is_control() && !found.is_whitespace();
        let Some((end, found)) = self.text.char_indices().find(|&(_, found)| is_control(found))
        else {
            return Ok(self.text.len());
        };
        let rest = &self.text[end..];
        if found != CTRL_Z {
            return Err(self.fail(rest, MapFault::NotText { found }));
        }
        match rest.trim_start_matches(|found: char| found == CTRL_Z || found.is_whitespace()) {
            "" => Ok(end),
            more => Err(self.fail(more, Cause::TextAfterCtrlZ)),
        }
    }

    fn choice(&self, place: &str, choice: &'static str) -> Note {
        Note::Choice { line: self.line_of(place), choice, otherwise: "" }
    }

    /// Where `place` begins in the text. A string from elsewhere counts as the text's start.
    fn offset(&self, place: &str) -> usize {
        let offset = place.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if self.text.is_char_boundary(offset) { offset } else { 0 }
    }

    fn offset_after(&self, place: &str) -> usize {
        self.offset(place) + place.len()
    }
}

fn visible_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split('\n').filter(|line| !line.trim_start().is_empty())
}

fn line_ends(text: &str) -> usize {
    text.matches('\n').count()
}

/// The characters in `line`, without the blanks around them.
fn width(line: &str) -> usize {
    line.trim().chars().count()
}
