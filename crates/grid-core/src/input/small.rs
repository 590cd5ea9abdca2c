//! Small cases as the fast path leaves them: still text, for solvers that work on many at once.

use super::header::Header;

/// The most bytes that a small case's rows take, with their line ends.
pub(super) const MOST_BYTES: usize = 128;

/// A case that the fast path has read. Its rows lie in its batch's text with their line ends, which
/// are bytes below `!`. That text goes on for at least 256 bytes from any case's first cell.
#[derive(Clone, Copy, Default)]
pub struct SmallCase {
    /// Where the rows begin in the text.
    pub at: u32,
    /// The grid's height.
    pub rows: u8,
    /// The grid's width.
    pub cols: u8,
    /// The bytes of a row and its line end: 16 at most.
    pub stride: u8,
    /// The header's third number.
    pub number: u8,
    /// The places of the format's first two unique cells, counted from `at`.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a command reads them"))]
    pub unique: [u8; 2],
}

impl SmallCase {
    #[inline]
    pub(super) fn new(at: usize, header: Header, stride: usize, unique: [u8; 2]) -> Self {
        let [rows, cols, stride] = [header.rows, header.cols, stride].map(|small| small as u8);
        Self { at: at as u32, rows, cols, stride, number: header.number as u8, unique }
    }

    /// The place after its last row.
    pub(super) fn end(self) -> usize {
        self.at as usize + usize::from(self.rows * self.stride)
    }

    /// A bit for each byte of the rows in `text`, lowest first, set where `letter` stands. In a
    /// format with unique cells, the rows fit one word.
    #[cfg(feature = "cli")]
    #[inline]
    pub fn bits(self, text: &[u8], letter: u8) -> u64 {
        let bytes = usize::from(self.rows) * usize::from(self.stride);
        let block = text.get(self.at as usize..).and_then(<[u8]>::first_chunk);
        block.map_or(0, |block| super::lanes::places(block, bytes, letter))
    }
}

/// The small cases of one batch.
#[derive(Default)]
pub(super) struct SmallCases {
    pub cases: Vec<SmallCase>,
    pub text: Vec<u8>,
}

impl SmallCases {
    #[inline]
    pub fn clear(&mut self) {
        self.cases.clear();
        self.text.clear();
    }
}
