//! Reads a case in any form that has only one meaning, and says what is wrong with the rest.

use std::io::Read;

use wide::u8x16;

use super::checks::{UniqueCells, check_range, digits, not_a_cell};
use super::error::{COLS, ROWS};
use super::fast::Ending;
use super::format::cell;
use super::header::Header;
use super::lanes::{LANES, among};
use super::source::{Mark, Parsed, Source, is_blank, is_line_end};
use super::{Cause, Format, Note};

/// DOS editors end a file with it.
pub(super) const CTRL_Z: char = '\u{1a}';

/// Skips the title lines above the first header.
pub(super) fn titles<F: Format>(source: &mut Source<impl Read>) -> Parsed<Option<Note>> {
    let (mut first, mut count) = (None, 0);
    let mut last_row = None;
    while next_word(source)?.is_some_and(char::is_alphabetic) {
        let (start, mut is_title, mut is_row) = (source.pin(), false, true);
        source.skip_while(|found| {
            is_title |= found.is_alphabetic() && cell::<F>(found).is_none();
            is_row &= found.is_whitespace()
                || found == CTRL_Z
                || F::MAP_SYMBOLS.contains(found.to_ascii_uppercase());
            !is_line_end(found)
        })?;
        if !is_title {
            return Err(source.fail(start, Cause::MissingHeader));
        }
        first = first.or(Some(start.line));
        last_row = is_row.then_some(start);
        count += 1;
    }
    // A map whose rows all start with a letter is no run of titles.
    if let (Some(row), None) = (last_row, source.peek()?) {
        return Err(source.fail(row, Cause::MissingHeader));
    }
    Ok(first.map(|line| Note::Titles { line, count }))
}

/// Looks for text after the terminator.
pub(super) fn leftovers(source: &mut Source<impl Read>) -> Option<Note> {
    source.skip_while(|found| found.is_whitespace() || found == CTRL_Z).ok()??;
    Some(Note::TextAfterEnd { line: source.mark().line })
}

/// Appends the next case's cells and returns its header, or `None` at the end of the cases.
pub(super) fn case<F: Format>(
    source: &mut Source<impl Read>,
    ignores_number: bool,
    cells: &mut Vec<u8>,
) -> Parsed<Option<Header>> {
    let Some(first) = next_word(source)? else { return Ok(None) };
    let start = source.pin();
    if cell::<F>(first).is_some() {
        return Err(source.fail(start, Cause::MissingHeader));
    }
    let Some(header) = header::<F>(source, start, ignores_number)? else { return Ok(None) };
    let header_line = source.mark().line;
    let mut unique_cells = UniqueCells::default();
    for row in 1..=header.rows {
        let Header { rows, cols, .. } = header;
        if take_plain_row::<F>(source, cols, cells) {
            continue;
        }
        let Some(first) = next_word(source)? else {
            return Err(source.fail(start, Cause::EndsInsideCase { found: row - 1, rows }));
        };
        if first.is_ascii_digit() {
            let word = source.pin();
            let after = source.skip_while(|found| found.is_ascii_digit())?;
            let cause = match after {
                Some(after) if !after.is_whitespace() => not_a_cell::<F>(first),
                _ if row == 1 && word.line == header_line => {
                    Cause::FourthNumber { name: F::NUMBER }
                }
                _ => Cause::MissingRow { row, rows },
            };
            return Err(source.fail(word, cause));
        }
        read_row::<F>(source, row, cols, cells, &mut unique_cells)?;

        let touching = source.peek()?.is_some_and(|found| !found.is_whitespace());
        let next = source.skip_while(is_blank)?;
        let Some(next) = next.filter(|&next| !is_line_end(next) && next != CTRL_Z) else {
            continue;
        };
        let may_follow =
            if row == rows { next.is_ascii_digit() } else { source.mark().line == header_line };
        if touching || !may_follow {
            let too_long = Cause::RowTooLong { row, cols };
            let cause = cell::<F>(next).map_or_else(|| not_a_cell::<F>(next), |_| too_long);
            return Err(source.fail(source.mark(), cause));
        }
    }
    unique_cells.finish::<F>(source, start)?;
    Ok(Some(header))
}

/// Moves to the next word and peeks at it.
pub(super) fn next_word(source: &mut Source<impl Read>) -> Parsed<Option<char>> {
    let next = source.skip_while(char::is_whitespace)?;
    if next != Some(CTRL_Z) {
        return Ok(next);
    }
    match source.skip_while(|found| found.is_whitespace() || found == CTRL_Z)? {
        Some(_) => Err(source.fail(source.mark(), Cause::TextAfterCtrlZ)),
        None => Ok(None),
    }
}

/// Reads a header, or returns `None` for a terminator.
fn header<F: Format>(
    source: &mut Source<impl Read>,
    start: Mark,
    ignores_number: bool,
) -> Parsed<Option<Header>> {
    let padded = source.padded();
    if let Some((header, length)) =
        padded.first_chunk().and_then(|&bytes| Header::parse_short::<F>(bytes))
        && Ending::of(&padded[length..]).is_some()
    {
        source.skip_ascii(length);
        return Ok(Some(header));
    }
    let mut numbers = [(0, start); 3];
    for (index, name) in [ROWS, COLS, F::NUMBER].into_iter().enumerate() {
        let only_zeros = index > 0 && numbers.iter().all(|&(value, _)| value == 0);
        let next = next_word(source)?;
        let mark = source.mark();
        let cause = match next {
            Some('0'..='9') => {
                numbers[index] = (number(source, name)?, mark);
                continue;
            }
            Some(sign @ ('-' | '+')) => {
                source.bump(sign);
                match (source.peek()?.is_some_and(|found| found.is_ascii_digit()), sign) {
                    (true, '-') => Cause::Negative { name },
                    (false, _) if only_zeros => return Ok(None),
                    _ => Cause::NotANumber { name, found: sign },
                }
            }
            Some(found) if found.is_numeric() => Cause::NotANumber { name, found },
            _ if only_zeros => return Ok(None),
            Some(',' | '，') => Cause::Comma,
            Some(found) if cell::<F>(found).is_none() => Cause::NotANumber { name, found },
            _ => return Err(source.fail(start, Cause::MissingNumber { name })),
        };
        return Err(source.fail(mark, cause));
    }
    let [(rows, _), (cols, _), number] = numbers;
    match rows.saturating_mul(cols) {
        0 if (rows, cols, number.0) == (0, 0, 0) => Ok(None),
        0 => Err(source.fail(start, Cause::ZeroSize)),
        size if size > F::MAX_CELLS as u64 => {
            Err(source.fail(start, Cause::TooLarge { rows, cols, limit: F::MAX_CELLS }))
        }
        _ => {
            if !ignores_number {
                check_range(source, number, F::NUMBER, F::numbers(cols))?;
            }
            Ok(Some(Header { rows: rows as usize, cols: cols as usize, number: number.0 }))
        }
    }
}

fn number(source: &mut Source<impl Read>, name: &'static str) -> Parsed<u64> {
    let value = digits(source, name)?;
    match source.peek()? {
        Some(',' | '，') => Err(source.fail(source.mark(), Cause::Comma)),
        Some(found) if !found.is_whitespace() && found != CTRL_Z => {
            Err(source.fail(source.mark(), Cause::NotANumber { name, found }))
        }
        _ => Ok(value),
    }
}

/// Takes the next line in one go if it is just a row of cells that need no further check, as most are.
#[inline]
fn take_plain_row<F: Format>(
    source: &mut Source<impl Read>,
    cols: usize,
    cells: &mut Vec<u8>,
) -> bool {
    let Some(before) = Ending::of(source.padded()) else { return false };
    let line = &source.padded()[before.length..];
    let is_plain = plain_run::<F>(line, cols) == cols && Ending::of(&line[cols..]).is_some();
    if is_plain {
        cells.extend_from_slice(&line[..cols]);
        source.skip_lines(before.length, 1);
        source.skip_ascii(cols);
    }
    is_plain
}

fn read_row<F: Format>(
    source: &mut Source<impl Read>,
    row: usize,
    cols: usize,
    cells: &mut Vec<u8>,
    unique_cells: &mut UniqueCells,
) -> Parsed<()> {
    let mut found = 0;
    while found < cols {
        let next = source.skip_while(is_blank)?;
        let Some(next) = next.filter(|&next| !is_line_end(next) && next != CTRL_Z) else {
            return Err(source.fail(source.mark(), Cause::RowTooShort { row, found, cols }));
        };
        let Some(cell) = cell::<F>(next) else {
            return Err(source.fail(source.mark(), not_a_cell::<F>(next)));
        };
        unique_cells.count::<F>(source, cell)?;
        source.bump(next);
        cells.push(cell);

        let run = plain_run::<F>(source.padded(), cols - found - 1);
        cells.extend_from_slice(&source.padded()[..run]);
        source.skip_ascii(run);
        found += 1 + run;
    }
    Ok(())
}

/// How many bytes at the start of `padded`, up to `most`, are cells that need no further check.
fn plain_run<F: Format>(padded: &[u8], most: usize) -> usize {
    let mut run = 0;
    for &bytes in padded.as_chunks::<LANES>().0 {
        let chunk = u8x16::new(bytes);
        let plain = (among(chunk, F::CELLS) & !among(chunk, F::UNIQUE)).to_bitmask();
        run += plain.trailing_ones() as usize;
        if plain != (1 << LANES) - 1 || run >= most {
            break;
        }
    }
    run.min(most)
}
