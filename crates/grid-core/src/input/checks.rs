//! The checks on numbers and cells that the tolerant and the strict parser share.

use std::io::Read;
use std::ops::RangeInclusive;

use super::format::likely_cell;
use super::source::{Mark, Parsed, Source};
use super::{Cause, Format};

/// Reads the digits at the cursor.
pub(super) fn digits(source: &mut Source<impl Read>, name: &'static str) -> Parsed<u64> {
    /// Leading zeros never overflow, yet a word must stay short enough to be quoted.
    const MOST_DIGITS: usize = 100;
    let (mark, mut value, mut count) = (source.mark(), Some(0_u64), 0);
    source.skip_while(|found| {
        let Some(digit) = found.to_digit(10) else { return false };
        count += 1;
        value = value.filter(|_| count <= MOST_DIGITS);
        value = value.and_then(|value| value.checked_mul(10)?.checked_add(digit.into()));
        value.is_some()
    })?;
    value.ok_or_else(|| source.fail(mark, Cause::Overflow { name }))
}

pub(super) fn check_range(
    source: &mut Source<impl Read>,
    (found, mark): (u64, Mark),
    name: &'static str,
    allowed: RangeInclusive<u64>,
) -> Parsed<()> {
    if allowed.contains(&found) {
        return Ok(());
    }
    Err(source.fail(mark, Cause::OutOfRange { name, found, allowed }))
}

pub(super) fn not_a_cell<F: Format>(found: char) -> Cause {
    Cause::NotACell { found, meant: likely_cell::<F>(found), cells: F::CELLS }
}

/// Which of a format's unique cells a grid has shown so far, a bit for each.
#[derive(Default)]
pub(super) struct UniqueCells(u64);

impl UniqueCells {
    /// Counts `cell`, which stands at the cursor.
    #[inline]
    pub fn count<F: Format>(&mut self, source: &mut Source<impl Read>, cell: u8) -> Parsed<()> {
        if let Some(index) = F::UNIQUE.iter().position(|&unique| unique == cell) {
            if self.0 >> index & 1 == 1 {
                return Err(source.fail(source.mark(), Cause::RepeatedCell { cell: cell.into() }));
            }
            self.0 |= 1 << index;
        }
        Ok(())
    }

    pub fn finish<F: Format>(self, source: &mut Source<impl Read>, header: Mark) -> Parsed<()> {
        match F::UNIQUE.get(self.0.trailing_ones() as usize) {
            Some(&cell) => Err(source.fail(header, Cause::MissingCell { cell: cell.into() })),
            None => Ok(()),
        }
    }
}
