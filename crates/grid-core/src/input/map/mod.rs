//! Reads a map: one grid with no judge header.
//!
//! What a symbol means can depend on the last line, so a map is held whole, as a judge's cases
//! never are. A place in it is a slice of that text.

mod surroundings;
mod table;

use std::io::Read;
use std::ops::Range;

use super::source::{Parsed, Source, Stop, decoded, is_line_end};
use super::tolerant::{CTRL_Z, next_word};
use super::{Cause, Format, MapFault, Note, ReadError};
use crate::{Grid, Pos};

/// What the blanks in a map's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blanks {
    /// No cells: they may stand around a row, or between all its cells.
    Gaps,
    /// Cells like any other.
    Cells {
        /// The width, to which a shorter row is filled with spaces.
        cols: usize,
    },
}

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
    /// The part of it that is the map.
    body: Range<usize>,
    limit: usize,
}

impl MapText {
    /// Reads all of `input`.
    ///
    /// # Errors
    /// If it cannot be read or is no text, and as soon as it is too long for a grid of `F`.
    pub fn read<F: Format>(input: impl Read) -> Result<Self, ReadError> {
        let limit = F::MAX_CELLS;
        let text = bounded_text(&mut Source::new(decoded(input)), limit).map_err(error_of)?;
        Ok(Self { body: 0..text.len(), text, limit })
    }

    /// The lines that are not empty.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.text[self.body.clone()].split(is_line_end).filter(|line| !line.is_empty())
    }

    /// The grid that `cell` makes of each symbol in `rows`, which are slices of the lines.
    ///
    /// # Errors
    /// If the rows make no rectangle within the limit, or `cell` refuses a symbol.
    pub fn grid<'a, T>(
        &'a self,
        rows: impl Iterator<Item = &'a str>,
        blanks: Blanks,
        mut cell: impl FnMut(char, Pos) -> Result<T, MapFault>,
    ) -> Result<Grid<T>, ReadError> {
        let (mut cols, gaps) = match blanks {
            Blanks::Gaps => (0, true),
            Blanks::Cells { cols } => (cols, false),
        };
        let mut cells = Vec::new();
        let rows = rows.map(|line| if gaps { line.trim() } else { line });
        for (row, line) in rows.filter(|line| !gaps || !line.is_empty()).enumerate() {
            let symbols = line.char_indices().filter(|(_, found)| !gaps || !found.is_whitespace());
            let filling = if gaps { 0 } else { cols.saturating_sub(line.chars().count()) };
            let symbols = symbols.chain(std::iter::repeat_n((line.len(), ' '), filling));
            for (col, (at, symbol)) in symbols.clone().enumerate() {
                let made = if cells.len() < self.limit {
                    cell(symbol, Pos::new(row, col))
                } else {
                    Err(MapFault::TooLarge { limit: self.limit })
                };
                cells.push(made.map_err(|fault| self.fail(&line[at..], fault))?);
            }
            if let Some(blank) = stray_blank(line).filter(|_| gaps) {
                return Err(self.fail(blank, MapFault::StrayBlank));
            }
            let found = cells.len() - row * cols;
            if row == 0 && gaps {
                cols = found;
            } else if found != cols {
                let at = symbols.clone().nth(cols).map_or(line.len(), |(at, _)| at);
                return Err(self.fail(&line[at..], MapFault::Ragged { row: row + 1, found, cols }));
            }
        }
        Grid::new(cols, cells).map_err(|_| self.fail(&self.text, MapFault::Empty))
    }

    /// The number of the line that `place` is a slice of.
    pub fn line_of(&self, place: &str) -> u64 {
        self.source_at(place).mark().line
    }

    /// The error `cause` at the start of `place`, which is a slice of a line.
    pub fn fail(&self, place: &str, cause: impl Into<Cause>) -> ReadError {
        let mut source = self.source_at(place);
        error_of(source.fail(source.mark(), cause.into()))
    }

    fn choice(&self, place: &str, choice: &'static str) -> Note {
        Note::Choice { line: self.line_of(place), choice, otherwise: "" }
    }

    fn offset(&self, place: &str) -> usize {
        place.as_ptr().addr().saturating_sub(self.text.as_ptr().addr())
    }

    fn source_at(&self, place: &str) -> Source<&[u8]> {
        let mut before = self.offset(place);
        let mut source = Source::new(self.text.as_bytes());
        // Reading from memory cannot fail.
        let _ = source.skip_while(|found| {
            before.checked_sub(found.len_utf8()).map(|rest| before = rest).is_some()
        });
        source
    }
}

/// The first blank in a trimmed row that parts some of its cells and not others.
fn stray_blank(row: &str) -> Option<&str> {
    let at = row.find(char::is_whitespace)?;
    row.split_whitespace().any(|word| word.chars().nth(1).is_some()).then(|| &row[at..])
}

fn bounded_text(source: &mut Source<impl Read>, limit: usize) -> Parsed<String> {
    /// Room for a header.
    const SPARE: usize = 1 << 10;
    /// A cell may have quotes, a comma and a blank, or a blank and a CRLF.
    const BLANKS_PER_CELL: usize = 5;
    let (mut text, mut symbols, mut blanks) = (String::new(), 0, 0);
    while let Some(found) = source.peek()? {
        if found == CTRL_Z {
            next_word(source)?;
            break;
        } else if found.is_whitespace() || ",;'\"[]{}\u{fe0e}\u{fe0f}".contains(found) {
            blanks += 1;
        } else if found.is_control() || found == char::REPLACEMENT_CHARACTER {
            return Err(source.fail(source.mark(), MapFault::NotText { found }.into()));
        } else {
            symbols += 1;
        }
        if symbols.max(blanks / BLANKS_PER_CELL) > limit.saturating_add(SPARE) {
            return Err(source.fail(source.mark(), MapFault::TooLarge { limit }.into()));
        }
        // A variation selector only says how the symbol before it is drawn.
        text.extend(Some(found).filter(|found| !matches!(found, '\u{fe0e}' | '\u{fe0f}')));
        source.bump(found);
    }
    Ok(text)
}

fn error_of(stop: Stop) -> ReadError {
    match stop {
        Stop::Failed(error) => error,
        Stop::Starved => unreachable!("a map's source may always wait"),
    }
}
