//! Checks a file against the statement to the byte, as a problem setter needs.

use std::io::{self, Read};

use grid_messages::phrase;

use super::checks::{UniqueCells, check_range, digits};
use super::error::{COLS, ROWS};
use super::fast::FastPath;
use super::fuse::Fuse;
use super::small::SmallCases;
use super::source::{Mark, Parsed, Source, Stop};
use super::{Cause, Format, ReadError};

/// Counts the cases in `input`, which must keep the statement's exact format and limits: single
/// spaces, LF line ends, upper case, no leading zeros, and a last line `0 0 0`.
///
/// # Errors
/// The first departure from that, or the failure to read.
pub fn validate<F: Format>(input: impl Read) -> Result<u64, ReadError> {
    // Nothing is decoded, so that a byte-order mark shows.
    let mut source = Source::new(Fuse::new(input));
    let (mut fast, mut small) = (FastPath::<F>::new(), SmallCases::default());
    loop {
        small.clear();
        let extent = fast.read_exact(source.padded(), &mut small, usize::MAX);
        if extent.lines > 0 {
            source.skip_lines(extent.bytes, extent.lines);
            source.case += small.cases.len() as u64;
            continue;
        }
        match case::<F>(&mut source) {
            Ok(true) => source.case += 1,
            Ok(false) => return Ok(source.case - 1),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Starved) => return Err(io::Error::from(io::ErrorKind::WouldBlock).into()),
        }
    }
}

/// Checks one case, or the terminator, for which it returns false.
fn case<F: Format>(source: &mut Source<impl Read>) -> Parsed<bool> {
    let start = source.pin();
    if source.peek()?.is_none() {
        return Err(unexpected(source, phrase!("a-header"), None));
    }
    let rows = number(source, ROWS, ' ')?;
    let cols = number(source, COLS, ' ')?;
    let third = number(source, F::NUMBER, '\n')?;
    if [rows.0, cols.0, third.0] == [0; 3] {
        return match source.peek()? {
            None if F::PROMISES_A_CASE && source.case == 1 => {
                Err(source.fail(start, Cause::NoCases))
            }
            None => Ok(false),
            found => Err(unexpected(source, phrase!("end-of-input"), found)),
        };
    }
    check_range(source, rows, ROWS, F::PROMISED_SIDES)?;
    check_range(source, cols, COLS, F::PROMISED_SIDES)?;
    check_range(source, third, F::NUMBER, F::promised_numbers(cols.0))?;

    let mut unique_cells = UniqueCells::default();
    for _ in 0..rows.0 {
        for _ in 0..cols.0 {
            let found = source.peek()?;
            let Some(&cell) = F::CELLS.iter().find(|&&cell| found == Some(cell.into())) else {
                return Err(unexpected(source, phrase!("a-cell"), found));
            };
            unique_cells.count::<F>(source, cell)?;
            source.bump(cell.into());
        }
        separator(source, '\n')?;
    }
    unique_cells.finish::<F>(source, start).map(|()| true)
}

fn number(source: &mut Source<impl Read>, name: &'static str, then: char) -> Parsed<(u64, Mark)> {
    let mark = source.mark();
    let value = match source.peek()? {
        Some('0') => {
            source.bump('0');
            0
        }
        Some('1'..='9') => digits(source, name)?,
        found => return Err(unexpected(source, phrase!("a-number"), found)),
    };
    separator(source, then).map(|()| (value, mark))
}

fn separator(source: &mut Source<impl Read>, wanted: char) -> Parsed<()> {
    let found = source.peek()?;
    if found != Some(wanted) {
        let expected = if wanted == ' ' { phrase!("one-space") } else { phrase!("a-line-feed") };
        return Err(unexpected(source, expected, found));
    }
    source.bump(wanted);
    Ok(())
}

fn unexpected(source: &mut Source<impl Read>, expected: &'static str, found: Option<char>) -> Stop {
    source.fail(source.mark(), Cause::NotExact { expected, found })
}
