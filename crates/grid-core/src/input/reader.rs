use std::io::Read;
use std::marker::PhantomData;
use std::mem;

use super::batch::Batch;
use super::source::{Decoded, Parsed, Source, Stop, decoded};
use super::{Format, Note, ReadError, Record, clean, tolerant};

/// The most cases that the fast path takes at once, which keeps them in the nearest cache.
const LONGEST_RUN: usize = 128;

#[derive(PartialEq)]
enum Stage {
    Titles,
    Cases,
    Done,
}

/// Reads the cases of one input, in memory that does not grow with their number.
///
/// It buffers for itself, and never waits for input beyond the case that it is asked for.
pub struct Reader<R, F> {
    source: Source<Decoded<R>>,
    stage: Stage,
    notes: Vec<Note>,
    current: Batch,
    /// Reading on never blocks, so text after the terminator has always arrived.
    pub(crate) is_file: bool,
    #[cfg(test)]
    pub(super) tolerant_only: bool,
    format: PhantomData<fn() -> F>,
}

impl<R: Read, F: Format> Reader<R, F> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        Self::numbering_from(input, 1)
    }

    pub(crate) fn numbering_from(input: R, first_case: u64) -> Self {
        let mut source = Source::new(decoded(input));
        source.case = first_case;
        Self {
            source,
            stage: Stage::Titles,
            notes: Vec::new(),
            current: Batch::default(),
            is_file: false,
            #[cfg(test)]
            tolerant_only: false,
            format: PhantomData,
        }
    }

    /// Takes the input for the rest of one that has had cases, from within this `line`.
    #[cfg(feature = "cli")]
    pub(crate) fn resume_in(&mut self, line: u64) {
        self.source.skip_lines(0, line as usize - 1);
        self.stage = Stage::Cases;
    }

    /// The next case, or `None` after the last.
    ///
    /// # Errors
    /// If the input is wrong or cannot be read. No case follows an error.
    pub fn read(&mut self) -> Result<Option<Record<'_, F>>, ReadError> {
        let mut batch = mem::take(&mut self.current);
        let filled = self.fill(&mut batch, 1, 0);
        self.current = batch;
        filled.map(|()| self.current.records().next())
    }

    /// What has been passed over since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        mem::take(&mut self.notes)
    }

    /// Refills `batch` with up to `most` cases, ending it after one of more than `large` cells.
    /// Only the first case is waited for, so the batch is empty only at the end of the input.
    /// On an error it holds the cases before that.
    pub(crate) fn fill(
        &mut self,
        batch: &mut Batch,
        most: usize,
        large: usize,
    ) -> Result<(), ReadError> {
        batch.clear();
        let filled = self.extend(batch, most, large);
        batch.seal();
        filled
    }

    fn extend(&mut self, batch: &mut Batch, most: usize, large: usize) -> Result<(), ReadError> {
        // A run that fails is wasted, so runs grow only while they succeed.
        let mut run = 1;
        while self.stage != Stage::Done
            && batch.len() < most
            && batch.cases.last().is_none_or(|(header, _)| header.size() <= large)
        {
            if self.clean(batch, run.min(most - batch.len()), large) {
                run = (2 * run).min(LONGEST_RUN);
            } else if self.irregular(batch)? {
                run = 1;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Adds a run of cases by the fast path, and returns whether there were any.
    fn clean(&mut self, batch: &mut Batch, most: usize, large: usize) -> bool {
        #[cfg(test)]
        if self.tolerant_only {
            return false;
        }
        let before = batch.len();
        let Some(extent) = clean::cases::<F>(self.source.padded(), batch, most, large) else {
            return false;
        };
        self.source.skip_lines(extent.bytes, extent.lines);
        self.source.case += (batch.len() - before) as u64;
        true
    }

    /// Adds a case that the fast path would not take. False ends the batch.
    #[inline(never)]
    fn irregular(&mut self, batch: &mut Batch) -> Result<bool, ReadError> {
        let start = self.source.mark();
        self.source.may_wait = batch.len() == 0;
        match self.tolerant(batch) {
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

    fn tolerant(&mut self, batch: &mut Batch) -> Parsed<bool> {
        if self.stage == Stage::Titles {
            self.notes.extend(tolerant::titles::<F>(&mut self.source)?);
            self.stage = Stage::Cases;
        }
        // Often only blank lines, or the end of the buffer, stood in the fast path's way.
        tolerant::next_word(&mut self.source)?;
        if self.clean(batch, 1, 0) {
            return Ok(true);
        }
        let found = batch.push_with(|cells| tolerant::case::<F>(&mut self.source, cells))?;
        self.source.case += u64::from(found);
        Ok(found)
    }
}
