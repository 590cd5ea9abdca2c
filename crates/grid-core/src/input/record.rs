use std::marker::PhantomData;

use super::header::Header;
use super::lanes::places;

/// Readable bytes after a record's cells, so that a word of cells loads without a tail loop.
pub(super) const PADDING: usize = 64;

/// One case as it was read. It is known to obey the [`Format`](super::Format) `F`.
pub struct Record<'a, F> {
    header: Header,
    padded_cells: &'a [u8],
    format: PhantomData<F>,
}

impl<'a, F> Record<'a, F> {
    /// `padded_cells` has at least [`PADDING`] bytes after the last cell.
    #[inline]
    pub(super) fn new(header: Header, padded_cells: &'a [u8]) -> Self {
        Self { header, padded_cells, format: PhantomData }
    }

    /// The grid's height, at least 1.
    pub fn rows(&self) -> usize {
        self.header.rows
    }

    /// The grid's width, at least 1.
    pub fn cols(&self) -> usize {
        self.header.cols
    }

    /// The header's third number.
    pub fn number(&self) -> u64 {
        self.header.number
    }

    /// The cells, row by row, in upper case.
    pub fn cells(&self) -> &'a [u8] {
        &self.padded_cells[..self.header.size()]
    }

    /// One bit for each cell, lowest first and 64 to a word, set where the cell is `letter`.
    #[inline]
    pub fn bits(&self, letter: u8) -> impl ExactSizeIterator<Item = u64> + use<'a, F> {
        let count = self.header.size();
        let (blocks, _) = self.padded_cells.as_chunks();
        let blocks = blocks[..count.div_ceil(64)].iter().enumerate();
        blocks.map(move |(index, block)| places(block, count - 64 * index, letter))
    }
}
