//! A map in a Markdown code block.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{MapFault, MapText, visible_lines, width};
use crate::input::ReadError;

/// Whether `line` opens or closes a code block. A longer run of tildes may be a row of water.
pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let is_language = |name: &str| name.chars().all(|found| found.is_ascii_lowercase());
    line.starts_with("```") || line.strip_prefix("~~~").is_some_and(is_language)
}

impl MapText {
    /// The text between the two fences, or all of it if there is no pair of them.
    pub(super) fn fenced_block(&self) -> Result<Range<usize>, ReadError> {
        let mut fences = visible_lines(&self.text).filter(|line| is_fence(line));
        let (Some(opening), Some(closing)) = (fences.next(), fences.next()) else {
            return Ok(0..self.text.len());
        };
        if let Some(third) = fences.next() {
            return Err(self.fail(third, MapFault::SecondMap));
        }
        let block = self.offset_after(opening)..self.offset(closing);

        let inside = &self.text[block.clone()];
        let row_width = visible_lines(inside).map(width).max();
        let is_row = |line: &&str| {
            Some(width(line)) == row_width && {
                let symbols: BTreeSet<_> = line.trim().chars().collect();
                symbols.into_iter().all(|symbol| inside.contains(symbol))
            }
        };
        let above = visible_lines(&self.text[..self.offset(opening)]).next_back();
        let below = visible_lines(&self.text[self.offset_after(closing)..]).next();
        match above.into_iter().chain(below).find(is_row) {
            Some(row) => Err(self.fail(row, MapFault::RowOutsideFence)),
            None => Ok(block),
        }
    }
}
