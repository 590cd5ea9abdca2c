//! The fast path: whole cases in the buffer, with single spaces, upper case, LF or CRLF, numbers
//! below 100, and rows that fit a vector. Wider rows are few, and [`plain_run`] speeds those.
//!
//! It never reports an error. Whatever it does not take goes to the tolerant parser, so it only
//! has to accept nothing that the tolerant parser would read differently.

use wide::u8x16;

use super::batch::{Batch, Header};
use super::lanes::{LANES, among, lanes_holding};
use super::source::PADDING;
use super::{Format, Record};

/// How much text some cases take.
#[derive(Default)]
pub(super) struct Extent {
    pub bytes: usize,
    pub lines: usize,
}

/// Adds the cases that open `padded`: up to `most`, and none after one of more than `large` cells.
/// `padded` ends in [`PADDING`] zeros.
///
/// Their cells are checked together, in full vectors, so one wrong cell rejects them all.
pub(super) fn cases<F: Format>(
    padded: &[u8],
    batch: &mut Batch,
    most: usize,
    large: usize,
) -> Option<Extent> {
    /// Room for a typical case's cells. If that is too little, the run just ends early.
    const CELLS_PER_CASE: usize = 48;
    let (first_case, first_cell) = (batch.len(), batch.cells.len());
    let (first, ..) = layout::<F>(padded)?;
    batch.cells.resize(first_cell + first.size() + (most - 1) * CELLS_PER_CASE + PADDING, 0);

    let (mut rest, mut lines, mut filled) = (padded, 0, first_cell);
    let cells = batch.cells.as_mut_slice();
    for _ in 0..most {
        let Some((header, after)) = case::<F>(rest, &mut cells[filled..]) else { break };
        batch.cases.push((header, filled));
        (rest, lines, filled) = (after, lines + header.rows + 1, filled + header.size());
        // Many files part their cases with a blank line.
        if let Some(blank) = line_end(rest) {
            (rest, lines) = (&rest[blank..], lines + 1);
        }
        if header.size() > large {
            break;
        }
    }
    let is_clean = batch.len() > first_case
        && are_cells::<F>(&batch.cells[first_cell..filled])
        && (F::UNIQUE.is_empty()
            || batch.records_from::<F>(first_case).all(|record| has_unique_cells(&record)));
    if !is_clean {
        batch.cases.truncate(first_case);
        filled = first_cell;
    }
    batch.cells.truncate(filled);
    is_clean.then(|| Extent { bytes: padded.len() - rest.len(), lines })
}

/// Copies the rows of the case that opens `padded` to `cells`, whatever they hold, and returns its
/// header and the text after it.
///
/// A loop that stopped at the last row would be mispredicted in most cases. So rows go in groups
/// as tall as the statement's tallest grid, and what is copied beyond the last is overwritten later.
#[inline]
fn case<'a, F: Format>(padded: &'a [u8], cells: &mut [u8]) -> Option<(Header, &'a [u8])> {
    let (header, text, stride) = layout::<F>(padded)?;
    let Header { rows, cols, .. } = header;
    let after = text.get(rows * stride..)?;
    if after.len() < PADDING || cells.len() < header.size() + PADDING {
        return None;
    }
    let is_copied = if rows <= group::<F>() {
        copy_group::<F>(text, stride, (rows, cols), cells)
    } else {
        copy_groups::<F>(text, stride, (rows, cols), cells)
    };
    is_copied.map(|()| (header, after))
}

/// The header that opens `padded`, the text after it, and the length of a row with its line end.
#[inline]
fn layout<F: Format>(padded: &[u8]) -> Option<(Header, &[u8], usize)> {
    let (header, taken) = header::<F>(*padded.first_chunk()?)?;
    let end = line_end(&padded[taken..])?;
    (header.cols + end <= LANES).then(|| (header, &padded[taken + end..], header.cols + end))
}

/// The headers, by which of their numbers have two digits: the least value of each byte, what
/// can be added to its excess with no carry into its high half, and those halves.
const SHAPES: [[u64; 3]; 8] = {
    let (mut shapes, mut index) = ([[0; 3]; 8], 0);
    #[rustfmt::skip]
    let least = [
        b"0 0 0\0\0\0", b"00 0 0\0\0", b"0 00 0\0\0", b"00 00 0\0",
        b"0 0 00\0\0", b"00 0 00\0", b"0 00 00\0", b"00 00 00",
    ];
    while index < 8 {
        let least = u64::from_le_bytes(*least[index]);
        let (all, digits) = (least >> 5 & EACH_BYTE, least >> 4 & EACH_BYTE);
        shapes[index] = [least, 15 * all - 9 * digits, 0xf0 * all];
        index += 1;
    }
    shapes
};
const EACH_BYTE: u64 = u64::MAX / 255;

/// The three numbers that open `window`, and the bytes that they take.
#[expect(clippy::inline_always, reason = "a call would pass the header through memory")]
#[inline(always)]
pub(super) fn header<F: Format>(window: [u8; 8]) -> Option<(Header, usize)> {
    // The next case cannot start before this is known, so there is no branch on a number's length.
    let word = u64::from_le_bytes(window);
    // A space counts as 0, so each byte becomes the value of the number that ends there.
    let mut values = (word & (15 * EACH_BYTE)).wrapping_mul(10 << 8 | 1);
    let (mut rest, mut shape, mut length) = (word, 0, 5);
    let [rows, cols, number] = [0, 1, 2].map(|index| {
        // Of a digit, a space and a line end, only the digit has this bit.
        let second_digit = rest >> (16 * index + 9) & 8;
        (rest, values) = (rest >> second_digit, values >> second_digit);
        (shape, length) = (shape | second_digit << index, length + second_digit / 8);
        (values >> (16 * index)) as u8
    });
    let [least, headroom, high_halves] = SHAPES[shape as usize / 8];
    let excess = word ^ least;
    if (excess | excess.wrapping_add(headroom)) & high_halves != 0 {
        return None;
    }
    let header = Header { rows: rows.into(), cols: cols.into(), number: number.into() };
    let is_legal = (1..=F::MAX_CELLS).contains(&header.size())
        && F::numbers(cols.into()).contains(&header.number);
    is_legal.then_some((header, length as usize))
}

fn group<F: Format>() -> usize {
    (*F::PROMISED_SIDES.end() as usize).clamp(1, PADDING / LANES)
}

/// Copies a [`group`] of rows, each as one vector, and checks the line ends of the first `rows`.
#[expect(clippy::inline_always, reason = "the caller's checks on the width serve here too")]
#[inline(always)]
fn copy_group<F: Format>(
    text: &[u8],
    stride: usize,
    (rows, cols): (usize, usize),
    cells: &mut [u8],
) -> Option<()> {
    let (text, cells) = (text.first_chunk::<PADDING>()?, cells.first_chunk_mut::<PADDING>()?);
    if cols >= LANES || stride > LANES || line_end(&text[cols..])? != stride - cols {
        return None;
    }
    // Each lane counts the rows until one differs there from the first.
    let first_row = u8x16::new(*text.first_chunk()?);
    let (mut alike, mut count) = (u8x16::splat(1), u8x16::splat(0));
    for row in 0..group::<F>() {
        let bytes = *text[row * stride..].first_chunk()?;
        *cells[row * cols..].first_chunk_mut()? = bytes;
        alike &= u8x16::new(bytes).simd_eq(first_row);
        count += alike;
    }
    let count = count.to_array();
    (usize::from(count[cols].min(count[(stride - 1) % LANES])) >= rows).then_some(())
}

#[inline(never)]
fn copy_groups<F: Format>(
    text: &[u8],
    stride: usize,
    (rows, cols): (usize, usize),
    cells: &mut [u8],
) -> Option<()> {
    (0..rows).step_by(group::<F>()).try_for_each(|row| {
        let size = ((rows - row).min(group::<F>()), cols);
        copy_group::<F>(&text[row * stride..], stride, size, &mut cells[row * cols..])
    })
}

#[inline]
fn are_cells<F: Format>(bytes: &[u8]) -> bool {
    let (chunks, tail) = bytes.as_chunks();
    let always = |always, &chunk| always & among(u8x16::new(chunk), F::CELLS);
    chunks.iter().fold(u8x16::splat(!0), always).all()
        && tail.iter().all(|byte| F::CELLS.contains(byte))
}

#[inline]
fn has_unique_cells<F: Format>(record: &Record<F>) -> bool {
    F::UNIQUE.iter().all(|&letter| match record.cells() {
        cells if cells.len() <= 64 => record.bits(letter).next().is_some_and(u64::is_power_of_two),
        _ => record.bits(letter).map(u64::count_ones).sum::<u32>() == 1,
    })
}

/// How many bytes at the start of `padded`, up to `most`, are cells that need no further check.
pub(super) fn plain_run<F: Format>(padded: &[u8], most: usize) -> usize {
    let mut run = 0;
    for bytes in padded.as_chunks::<LANES>().0 {
        let chunk = u8x16::new(*bytes);
        let plain = lanes_holding(chunk, F::CELLS) & !lanes_holding(chunk, F::UNIQUE);
        run += plain.trailing_ones() as usize;
        if plain != (1 << LANES) - 1 || run >= most {
            break;
        }
    }
    run.min(most)
}

/// The length of the line end that opens `bytes`.
#[inline]
fn line_end(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}
