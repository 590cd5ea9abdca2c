//! The fastest path: clean cases of the statement's sizes, checked where they lie and never copied.
//!
//! One pass over the text notes which bytes are cells, and that a line end follows each row of them.
//! A case is then whole if the bits after its header have the pattern of its width.

use std::marker::PhantomData;
use std::{array, mem};

use wide::u8x16;

use super::Format;
use super::clean::header;
use super::lanes::{LANES, lanes_holding};

/// The bytes of a case's rows, at most. As many bits can be loaded from any place in a bitmap.
const MOST_BYTES: usize = 120;
/// The bytes that must follow a text, so that whole vectors can be loaded.
pub(crate) const SLACK: usize = 256;

/// For LF and for CRLF, and for each width: a bit for each byte of the rows, set if it is a cell.
static PATTERNS: [[u128; LANES]; 2] = {
    let mut patterns = [[0; LANES]; 2];
    let mut index = 0;
    while index < 2 * LANES * MOST_BYTES {
        let (crlf, cols, byte) = (index % 2, index / 2 % LANES, index / 2 / LANES);
        patterns[crlf][cols] |= ((byte % (cols + 1 + crlf) < cols) as u128) << byte;
        index += 1;
    }
    patterns
};

/// For each count, so many low bits.
static FIRST: [u128; MOST_BYTES + 1] = {
    let (mut masks, mut count) = ([0; MOST_BYTES + 1], 0);
    while count <= MOST_BYTES {
        masks[count] = (1 << count) - 1;
        count += 1;
    }
    masks
};

/// The clean cases that open a text. Each is known to obey the [`Format`] `F`.
pub struct CleanCases<'a, F> {
    /// The text that is left, and its [`SLACK`].
    rest: &'a mut [u8],
    /// A bit for each byte of the whole text, set if it is a cell.
    cells: &'a [u8],
    is_crlf: bool,
    /// A case may only begin before this.
    until: usize,
    read: Place,
    format: PhantomData<F>,
}

/// One case, as it stands in the text.
pub struct CleanCase<'a> {
    /// The rows, with their line ends. They are not read again, so they may be written on.
    pub text: &'a mut [u8],
    /// The bytes of a row and its line end: 16 at most.
    pub stride: u8,
    /// The header's third number.
    pub number: u8,
    /// In a format with unique cells, for each of its first four letters: a bit for each byte of the
    /// rows, lowest first, set where that letter stands.
    pub bits: [u64; 4],
}

/// The start of a line between two cases, or the way from one such place to another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub offset: u64,
    pub line: u64,
    /// The number of the case that comes next.
    pub case: u64,
}

impl Place {
    pub fn after(self, advance: Self) -> Self {
        let Self { offset, line, case } = advance;
        Self { offset: self.offset + offset, line: self.line + line, case: self.case + case }
    }
}

impl<'a, F: Format> CleanCases<'a, F> {
    /// Room for the statement's largest grid, with CRLF. Unique cells are looked for in one word.
    const MOST_BYTES: usize = {
        let side = *F::PROMISED_SIDES.end() as usize;
        let (wanted, room) =
            (side * (side + 2), if F::UNIQUE.is_empty() { MOST_BYTES } else { 64 });
        if wanted < room { wanted } else { room }
    };

    /// The cases that begin before `until` in `padded`, which ends in [`SLACK`] zeros.
    #[inline]
    pub(crate) fn new(padded: &'a mut [u8], until: usize, bitmap: &'a mut Vec<[u8; 8]>) -> Self {
        let is_crlf = padded.iter().take(LANES).any(|&byte| byte == b'\r');
        note_cells::<F>(padded, is_crlf, bitmap);
        let (cells, read) = (bitmap.as_flattened(), Place::default());
        Self { rest: padded, cells, is_crlf, until, read, format: PhantomData }
    }

    /// How far the cases that were taken lead.
    pub(crate) fn advance(&self) -> Place {
        self.read
    }

    /// Hands over up to `most` cases, and returns how many.
    #[inline]
    pub fn take(&mut self, most: usize, each: impl FnMut(usize, CleanCase<'a>)) -> usize {
        if self.is_crlf { self.run::<2>(most, each) } else { self.run::<1>(most, each) }
    }

    /// Line ends have `END` bytes.
    #[inline]
    fn run<const END: usize>(
        &mut self,
        most: usize,
        mut each: impl FnMut(usize, CleanCase<'a>),
    ) -> usize {
        let line_end = &b"\r\n"[2 - END..];
        let (mut rest, mut at) = (mem::take(&mut self.rest), self.read.offset as usize);
        let (mut count, mut lines) = (0, 0);
        while count < most
            && at < self.until
            && let Some(window) = rest.first_chunk::<SLACK>()
            && let Some(&line) = window.first_chunk()
            && let Some((header, taken)) = header::<F>(line)
            && let (first, stride) = (taken % LANES + END, header.cols + END)
            && let bytes = header.rows * stride
            && stride <= LANES
            && bytes <= Self::MOST_BYTES
            && window[first - END..first] == *line_end
            && self.fits(PATTERNS[END - 1][header.cols], at + first, bytes)
            && let Some(bits) = Self::bits(&window[first..], bytes)
        {
            // Many files part their cases with a blank line.
            let has_blank = window[first + bytes..].starts_with(line_end);
            let (whole, after) = rest.split_at_mut(first + bytes);
            (rest, at, lines) = (after, at + first + bytes, lines + header.rows + 1);
            if has_blank {
                (rest, at, lines) = (&mut rest[END..], at + END, lines + 1);
            }
            let (text, number) = (&mut whole[first..], header.number as u8);
            each(count, CleanCase { text, stride: stride as u8, number, bits });
            count += 1;
        }
        self.rest = rest;
        let Place { line, case, .. } = self.read;
        self.read =
            Place { offset: at as u64, line: line + lines as u64, case: case + count as u64 };
        count
    }

    /// Whether so many `bytes` from `place` on have their cells where the `pattern` has.
    #[inline]
    fn fits(&self, pattern: u128, place: usize, bytes: usize) -> bool {
        let noted =
            self.cells.get(place / 8..place / 8 + 16).and_then(|noted| noted.try_into().ok());
        noted.map(u128::from_le_bytes).is_some_and(|cells| {
            if Self::MOST_BYTES <= 56 {
                ((cells as u64 >> (place % 8)) ^ pattern as u64) & FIRST[bytes] as u64 == 0
            } else {
                ((cells >> (place % 8)) ^ pattern) & FIRST[bytes] == 0
            }
        })
    }

    /// [`CleanCase::bits`] of the first `bytes` of `text`, unless a unique cell is not so.
    #[inline]
    fn bits(text: &[u8], bytes: usize) -> Option<[u64; 4]> {
        let text = &text[..Self::MOST_BYTES.next_multiple_of(LANES).min(64)];
        let of = |letter| places(text, &[letter]) & FIRST[bytes] as u64;
        let are_unique = F::UNIQUE.iter().all(|&letter| of(letter).is_power_of_two());
        are_unique
            .then(|| array::from_fn(|index| F::CELLS.get(index).map_or(0, |&letter| of(letter))))
    }
}

/// Fills the `bitmap` as far as each row of cells is followed by a line end.
#[inline]
fn note_cells<F: Format>(padded: &[u8], is_crlf: bool, bitmap: &mut Vec<[u8; 8]>) {
    let blocks = padded.as_chunks::<64>().0;
    let shifted_blocks = padded.get(1..).unwrap_or_default().as_chunks::<64>().0;
    bitmap.clear();
    bitmap.resize(blocks.len(), [0; 8]);
    let mut carry = 0;
    for (index, (block, shifted)) in blocks.iter().zip(shifted_blocks).enumerate() {
        let cells = places(block, F::CELLS);
        let line_ends = if is_crlf {
            places(block, b"\r") & places(shifted, b"\n")
        } else {
            places(block, b"\n")
        };
        let strays = (cells << 1 | carry) & !(cells | line_ends);
        if strays != 0 {
            // A case ends in a byte that is no cell, so none reaches these.
            bitmap[index] = (cells | u64::MAX << strays.trailing_zeros()).to_le_bytes();
            return bitmap[index + 1..].fill([u8::MAX; 8]);
        }
        (bitmap[index], carry) = (cells.to_le_bytes(), cells >> 63);
    }
}

/// A bit for each of up to 64 `bytes`, set if it is among `letters`.
#[inline]
fn places(bytes: &[u8], letters: &[u8]) -> u64 {
    bytes.as_chunks::<LANES>().0.iter().rev().fold(0, |bits, &chunk| {
        bits << LANES | u64::from(lanes_holding(u8x16::new(chunk), letters))
    })
}
