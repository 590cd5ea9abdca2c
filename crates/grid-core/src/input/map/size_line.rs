//! The size that many files give above their rows: `ROWS COLS`, `COLS ROWS`, the same on two lines,
//! or the number of rows alone.

use super::{MapFault, MapText, visible_lines, width};
use crate::input::ReadError;

#[derive(Clone, Debug)]
pub(super) struct SizeLine {
    offset: usize,
    numbers: Vec<usize>,
}

impl MapText {
    /// Takes a size line off the top of the rows, for [`Self::check_size`].
    pub(super) fn take_size_line(
        &mut self,
        is_symbol: impl Fn(char) -> bool,
    ) -> Result<(), ReadError> {
        self.size_line = None;
        let top: Vec<_> = self.visible_lines().take(2).collect();
        for lines in (1..=top.len()).rev().map(|count| &top[..count]) {
            let Some(numbers) = numbers_in(lines) else { continue };
            let end = self.offset_after(lines[lines.len() - 1]);
            if !is_size(lines, &numbers, &self.text[end..self.body.end], &is_symbol) {
                continue;
            }
            if numbers.len() > 2 {
                return Err(self.fail(lines[0], MapFault::LongSizeLine));
            }
            self.size_line = Some(SizeLine { offset: self.offset(lines[0]), numbers });
            self.body.start = end;
            return self.check_for_more_numbers();
        }
        Ok(())
    }

    /// Some files go on with the ends' places, in an order and from a base that only they know.
    fn check_for_more_numbers(&self) -> Result<(), ReadError> {
        let is_digit = |found: char| found.is_ascii_digit();
        let bottom = self.visible_lines().next_back().unwrap_or_default();
        let is_numbers = self.top().chars().all(|found| is_digit(found) || found.is_whitespace());
        if is_numbers && !bottom.contains(is_digit) && width(self.top()) != width(bottom) {
            return Err(self.fail(self.top(), MapFault::LongSizeLine));
        }
        Ok(())
    }

    /// Holds a grid against the map's size line, if it has one. [`Self::grid`] and [`Self::table`]
    /// do so themselves.
    ///
    /// # Errors
    /// If the line gives another size.
    pub fn check_size(&self, rows: usize, cols: usize) -> Result<(), ReadError> {
        let Some(SizeLine { offset, numbers }) = &self.size_line else { return Ok(()) };
        if *numbers == [rows] || *numbers == [rows, cols] || *numbers == [cols, rows] {
            return Ok(());
        }
        Err(self.fail(&self.text[*offset..], MapFault::SizeDiffers { rows, cols }))
    }
}

/// The numbers, if `lines` hold nothing else: any on one line, or one on each of two.
fn numbers_in(lines: &[&str]) -> Option<Vec<usize>> {
    let is_separator = |found: char| found.is_whitespace() || ",;xX×*".contains(found);
    let words = lines.iter().flat_map(|line| line.split(is_separator));
    let numbers: Vec<_> = words
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok().filter(|_| !word.starts_with(['0', '+'])))
        .collect::<Option<_>>()?;
    let begin_with_digits = lines
        .iter()
        .all(|line| line.trim_start().starts_with(|found: char| found.is_ascii_digit()));
    (begin_with_digits && (lines.len() == 1 || numbers.len() == 2)).then_some(numbers)
}

/// Cells can be digits too. So each of `lines` needs two of three signs that it is no row: it counts
/// the rows `below`, it has another shape than they, or it has a digit that is no symbol of theirs.
fn is_size(
    lines: &[&str],
    numbers: &[usize],
    below: &str,
    is_symbol: impl Fn(char) -> bool,
) -> bool {
    let Some(row_width) = visible_lines(below).map(width).max() else { return false };
    let counts_rows = numbers.len() <= 2 && numbers.contains(&visible_lines(below).count());
    let has_gap = |line: &str| line.trim().contains(char::is_whitespace);
    let rows_have_gaps = visible_lines(below).any(has_gap);
    lines.iter().all(|line| {
        let has_own_digit = ('0'..='9')
            .any(|digit| line.contains(digit) && !is_symbol(digit) && !below.contains(digit));
        let has_own_shape = width(line) != row_width || has_gap(line) && !rows_have_gaps;
        let signs = [counts_rows, has_own_shape, has_own_digit];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    })
}
