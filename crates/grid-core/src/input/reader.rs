//! Drives the fast path and the tolerant parser over one input.

use std::io::Read;
use std::mem;

use super::batch::Batch;
use super::fast::{Extent, FastPath};
use super::small::SmallCases;
use super::source::{Decoded, Parsed, Source, Stop, decoded};
use super::{Format, Note, ReadError, Record, tolerant};

/// Reads the cases of one input, in memory that does not grow with their number.
///
/// It buffers for itself, and never waits for input beyond the case that it is asked for.
pub struct Reader<R, F> {
    batches: Batches<R, F>,
    current: Batch,
    /// The error that follows the cases in `current`.
    error: Option<ReadError>,
}

impl<R: Read, F: Format> Reader<R, F> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        Self { batches: Batches::new(input, 1), current: Batch::default(), error: None }
    }

    /// The next case, or `None` after the last.
    ///
    /// # Errors
    /// If the input is wrong or cannot be read. No case follows an error.
    #[inline]
    pub fn read(&mut self) -> Result<Option<Record<'_, F>>, ReadError> {
        const READ_AHEAD: usize = 64;
        if self.current.len() == 0 && self.error.is_none() {
            self.error = self.batches.fill(&mut self.current, READ_AHEAD, 0).err();
        }
        match self.current.take_record() {
            Some(record) => Ok(Some(record)),
            None => self.error.take().map_or(Ok(None), Err),
        }
    }

    /// What has been passed over since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.batches.take_notes()
    }
}

#[derive(PartialEq)]
enum Stage {
    Titles,
    Cases,
    Done,
}

/// Reads an input a [`Batch`] at a time. Each case goes by the fast path if it can, and else by the
/// tolerant parser.
pub(crate) struct Batches<R, F> {
    source: Source<Decoded<R>>,
    fast: Box<FastPath<F>>,
    stage: Stage,
    notes: Vec<Note>,
    /// Reading on never blocks, so text after the terminator has always arrived.
    pub is_file: bool,
    /// No question uses the headers' third number, so it may be out of range.
    pub ignores_number: bool,
    #[cfg(test)]
    pub(super) tolerant_only: bool,
}

impl<R: Read, F: Format> Batches<R, F> {
    /// Errors number the cases from `first_case`.
    pub fn new(input: R, first_case: u64) -> Self {
        let mut source = Source::new(decoded(input));
        source.case = first_case;
        Self {
            source,
            fast: FastPath::new(),
            stage: Stage::Titles,
            notes: Vec::new(),
            is_file: false,
            ignores_number: false,
            #[cfg(test)]
            tolerant_only: false,
        }
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        mem::take(&mut self.notes)
    }

    /// Refills `batch` with up to `most` cases, ending it after one of more than `large` cells that
    /// the tolerant parser has read. Only the first case is waited for, so the batch is empty only
    /// at the end of the input. On an error it holds the cases before that.
    #[inline]
    pub fn fill(&mut self, batch: &mut Batch, most: usize, large: usize) -> Result<(), ReadError> {
        batch.clear();
        let mut goes_on = Ok(self.stage != Stage::Done);
        while matches!(goes_on, Ok(true)) && batch.len() < most && batch.last_other_size() <= large
        {
            if !self.read_fast(batch, most, FastPath::read) {
                goes_on = self.read_irregular(batch, most);
            }
        }
        batch.seal();
        goes_on.map(|_| ())
    }

    /// Adds what one of the fast path's methods takes, until `batch` has `most` cases. Returns whether
    /// it took a case.
    #[inline]
    fn read_fast(
        &mut self,
        batch: &mut Batch,
        most: usize,
        read: fn(&mut FastPath<F>, &[u8], &mut SmallCases, usize) -> Extent,
    ) -> bool {
        #[cfg(test)]
        if self.tolerant_only {
            return false;
        }
        let before = batch.len();
        let extent = read(&mut self.fast, self.source.padded(), &mut batch.small, most - before);
        if extent.lines > 0 {
            self.source.skip_lines(extent.bytes, extent.lines);
            self.source.case += (batch.len() - before) as u64;
        }
        batch.len() > before
    }

    /// Gets past whatever has stopped the fast path. Returns whether the batch may go on.
    #[inline(never)]
    fn read_irregular(&mut self, batch: &mut Batch, most: usize) -> Result<bool, ReadError> {
        let start = self.source.mark();
        self.source.may_wait = batch.len() == 0;
        match self.read_tolerantly(batch, most) {
            Ok(true) => return Ok(true),
            Ok(false) => {
                self.stage = Stage::Done;
                self.source.may_wait = self.is_file;
                self.notes.extend(tolerant::leftovers(&mut self.source));
            }
            Err(Stop::Starved) => self.source.rewind(start),
            Err(Stop::Failed(error)) => {
                self.stage = Stage::Done;
                return Err(error);
            }
        }
        Ok(false)
    }

    /// Adds at least one case, or returns false at the end of the cases.
    fn read_tolerantly(&mut self, batch: &mut Batch, most: usize) -> Parsed<bool> {
        if self.stage == Stage::Titles {
            self.notes.extend(tolerant::titles::<F>(&mut self.source)?);
            self.stage = Stage::Cases;
        }
        tolerant::next_word(&mut self.source)?;
        if self.read_fast(batch, most, FastPath::read_untidy) {
            return Ok(true);
        }
        let Self { source, ignores_number, .. } = self;
        let found = batch.push_with(|cells| tolerant::case::<F>(source, *ignores_number, cells))?;
        source.case += u64::from(found);
        Ok(found)
    }
}
