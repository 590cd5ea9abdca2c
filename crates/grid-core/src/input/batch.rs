//! A queue of cases that were read together. They share their buffers, so a case allocates nothing.

use std::collections::VecDeque;

use super::header::Header;
use super::lanes::LANES;
use super::record::{PADDING, Record};
use super::small::{MOST_BYTES, SmallCase, SmallCases};

/// A case from the tolerant parser.
struct OtherCase {
    /// How many of the batch's small cases come before it.
    small_before: usize,
    header: Header,
    /// Where the case's cells begin in [`Batch::cells`].
    first_cell: usize,
}

pub(crate) struct Batch {
    pub(super) small: SmallCases,
    /// How many of the small cases have been taken.
    small_taken: usize,
    others: VecDeque<OtherCase>,
    cells: Vec<u8>,
    /// The cells of the last small case that was taken as a record.
    joined_rows: [u8; MOST_BYTES + PADDING],
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            small: SmallCases::default(),
            small_taken: 0,
            others: VecDeque::new(),
            cells: Vec::new(),
            joined_rows: [0; _],
        }
    }
}

impl Batch {
    /// How many cases are left.
    #[inline]
    pub fn len(&self) -> usize {
        self.small.cases.len() - self.small_taken + self.others.len()
    }

    /// Takes the next case.
    #[inline]
    pub fn take_record<F>(&mut self) -> Option<Record<'_, F>> {
        if self.small_taken == self.end_of_small_run() {
            let OtherCase { header, first_cell, .. } = self.others.pop_front()?;
            return Some(Record::new(header, &self.cells[first_cell..]));
        }
        let SmallCase { at, rows, cols, stride, number, .. } = self.small.cases[self.small_taken];
        let [rows, cols, stride] = [rows, cols, stride].map(usize::from);
        for row in 0..rows {
            // Each row overwrites what the row before has copied past its own end.
            let vector = &self.small.text[at as usize + row * stride..][..LANES];
            self.joined_rows[row * cols..][..LANES].copy_from_slice(vector);
        }
        self.small_taken += 1;
        Some(Record::new(Header { rows, cols, number: number.into() }, &self.joined_rows))
    }

    /// Shows `take` the small cases that come next, if any do, and their text. It returns how many
    /// of them it has taken.
    #[cfg(feature = "cli")]
    #[inline]
    pub fn take_small(&mut self, take: impl FnOnce(&[SmallCase], &mut [u8]) -> usize) {
        let run = self.small_taken..self.end_of_small_run();
        if !run.is_empty() {
            self.small_taken += take(&self.small.cases[run], &mut self.small.text);
        }
    }

    #[inline]
    fn end_of_small_run(&self) -> usize {
        self.others.front().map_or(self.small.cases.len(), |other| other.small_before)
    }

    /// The cells of the last case that the tolerant parser has read, or 0.
    pub(super) fn last_other_size(&self) -> usize {
        self.others.back().map_or(0, |other| other.header.size())
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        // A thread that once met a huge case should not sit on its memory.
        const KEPT: usize = 1 << 18;
        self.small.clear();
        self.small_taken = 0;
        self.others.clear();
        self.cells.clear();
        self.cells.shrink_to(KEPT);
    }

    /// Lets `parse` append a case's cells, and takes them back unless it returns a header.
    pub(super) fn push_with<E>(
        &mut self,
        parse: impl FnOnce(&mut Vec<u8>) -> Result<Option<Header>, E>,
    ) -> Result<bool, E> {
        let (small_before, first_cell) = (self.small.cases.len(), self.cells.len());
        let parsed = parse(&mut self.cells);
        if let Ok(Some(header)) = parsed {
            self.others.push_back(OtherCase { small_before, header, first_cell });
        } else {
            self.cells.truncate(first_cell);
        }
        parsed.map(|header| header.is_some())
    }

    /// Pads the buffers, as a [`Record`] and a [`SmallCase`] need. It must follow the last push.
    #[inline]
    pub(super) fn seal(&mut self) {
        self.cells.extend_from_slice(&[0; PADDING]);
        self.small.text.extend_from_slice(&[0; 256]);
    }
}
