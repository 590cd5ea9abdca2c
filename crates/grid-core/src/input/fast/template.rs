//! Templates: what the bytes of a case's rows must be, whichever cells they hold.

use std::array;
use std::iter::zip;

use crate::input::Format;
use crate::input::lanes::{LANES, among, bitmask, vectors};
use crate::input::small::MOST_BYTES;

/// In a template, any cell.
const CELL: u8 = u8::MAX;

/// A way to end a line.
#[derive(Clone, Copy)]
pub struct Ending {
    pub length: usize,
    /// For each width, rows of [`CELL`] that end in this way.
    pub templates: &'static [[u8; MOST_BYTES]; LANES],
}

impl Ending {
    pub const LF: Self = Self { length: 1, templates: &templates(b"\n") };
    const CRLF: Self = Self { length: 2, templates: &templates(b"\r\n") };
    const BLANK_LF: Self = Self { length: 2, templates: &templates(b" \n") };
    const BLANK_CRLF: Self = Self { length: 3, templates: &templates(b" \r\n") };

    /// The ending that opens `text`.
    #[inline]
    pub fn of(text: &[u8]) -> Option<Self> {
        if text.first() == Some(&b'\n') {
            return Some(Self::LF);
        }
        match text {
            [b'\r', b'\n', ..] => Some(Self::CRLF),
            [b' ', b'\n', ..] => Some(Self::BLANK_LF),
            [b' ', b'\r', b'\n', ..] => Some(Self::BLANK_CRLF),
            _ => None,
        }
    }
}

const fn templates(ending: &[u8]) -> [[u8; MOST_BYTES]; LANES] {
    let mut templates = [[CELL; MOST_BYTES]; LANES];
    let mut index = 0;
    while index < LANES * MOST_BYTES {
        let (cols, place) = (index / MOST_BYTES, index % MOST_BYTES);
        let col = place % (cols + ending.len());
        if col >= cols {
            templates[cols][place] = ending[col - cols];
        }
        index += 1;
    }
    templates
}

/// How many bytes at the start of `text` match the `template`. Only whole blocks of 64 are compared.
#[inline]
pub fn matching_bytes<F: Format>(text: &[u8], template: &[u8]) -> usize {
    let mut matching = 0;
    for (text, template) in zip(text.as_chunks().0, template.as_chunks().0) {
        let (text, template) = (vectors(text), vectors(template));
        // A cell becomes `CELL`. A byte that was that already is caught by its own high bit.
        let matches: [_; 4] = array::from_fn(|at| {
            (text[at] | among(text[at], F::CELLS)).simd_eq(template[at]) & !text[at]
        });
        if (matches[0] & matches[1] & matches[2] & matches[3]).to_bitmask() != (1 << LANES) - 1 {
            return matching + bitmask(matches).trailing_ones() as usize;
        }
        matching += 64;
    }
    matching
}
