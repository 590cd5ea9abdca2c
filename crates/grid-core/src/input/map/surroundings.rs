//! What stands around a map and between its rows: titles, legends and empty lines.

use grid_messages::phrase;

use super::fence::is_fence;
use super::prose::{SampleRows, is_prose};
use super::{MapFault, MapText, line_ends, visible_lines, width};
use crate::input::{Note, ReadError};

impl MapText {
    /// Narrows [`Self::lines`] to the map's rows, by leaving out the prose above and below them and
    /// a line that gives their size. `is_symbol` tells the solver's symbols from other text.
    /// Returns notes on what was passed over.
    ///
    /// # Errors
    /// If text stands beside or between the rows, or they seem to be several maps.
    pub fn find_rows(&mut self, is_symbol: impl Fn(char) -> bool) -> Result<Vec<Note>, ReadError> {
        self.body = self.block.clone();
        let rows = self.visible_lines().filter(|line| !is_prose(line, &is_symbol));
        let sample = SampleRows::of(rows);
        if let Some(sample) = &sample {
            let is_kept =
                |line: &&str| !is_prose(line, &is_symbol) || sample.is_begun_by(line, &is_symbol);
            let title = self.visible_lines().take_while(|line| !is_kept(line)).last();
            let footer = self.visible_lines().rev().take_while(|line| !is_kept(line)).last();
            let start = title.map_or(self.block.start, |line| self.offset_after(line));
            let end = footer.map_or(self.block.end, |line| self.offset(line));
            self.body = start..end;
        }
        let mut notes = self.notes_on_prose();
        self.take_size_line(&is_symbol)?;

        // A line of the rows' own width is rather a row with unknown symbols.
        let is_remark = |line: &&str| {
            sample.as_ref().is_some_and(|sample| sample.width != width(line))
                && is_prose(line, &is_symbol)
        };
        if let Some(line) = self.visible_lines().find(is_remark) {
            let cells = sample.map_or(0, |sample| sample.lead(line, &is_symbol).len());
            return Err(self.fail(&line[cells..], MapFault::TextAmongRows));
        }
        if self.size_line.is_none() {
            notes.extend(self.check_empty_lines()?);
        }
        Ok(notes)
    }

    fn notes_on_prose(&self) -> Vec<Note> {
        let prose = |text| visible_lines(text).filter(|line| !is_fence(line));
        let titles = prose(&self.text[..self.body.start]);
        let mut notes = Vec::new();
        if let Some(first) = titles.clone().next() {
            notes.push(Note::Titles { line: self.line_of(first), count: titles.count() as u64 });
        }
        if let Some(footer) = prose(&self.text[self.body.end..]).next() {
            notes.push(self.choice(footer, phrase!("text-below-map")));
        }
        notes
    }

    /// Empty lines that cut the rows into blocks of one height part several maps, and are an error.
    /// Any others get a note, unless the whole map is double-spaced.
    fn check_empty_lines(&self) -> Result<Option<Note>, ReadError> {
        let gaps = self.gaps();
        let usual = gaps.clone().map(|(gap, _)| gap).min().unwrap_or(0);
        // The first row of each block but the first, with the number of rows above it.
        let mut breaks = (1..)
            .zip(gaps.filter(|(_, row)| !row.trim().is_empty()))
            .filter(|(_, (gap, _))| *gap > usual)
            .map(|(above, (_, row))| (above, row));
        let Some((height, first)) = breaks.next() else { return Ok(None) };
        let ends = breaks.map(|(above, _)| above).chain([self.visible_lines().count()]);
        if height > 1 && (2..).zip(ends).all(|(blocks, end)| end == blocks * height) {
            return Err(self.fail(first, MapFault::SecondMap));
        }
        Ok(Some(self.choice(first, phrase!("joined-rows"))))
    }

    /// Where spaces are cells, an empty line between two rows may be a row that an editor has trimmed.
    /// That is an error, unless a size line settles it or the whole map is double-spaced.
    pub(super) fn check_no_trimmed_row(&self) -> Result<(), ReadError> {
        let mut gaps = self.gaps().filter(|(_, row)| !row.trim().is_empty());
        let least = gaps.clone().map(|(gap, _)| gap).min();
        // A single gap shows no pattern.
        let usual = if self.gaps().count() > 1 { least.unwrap_or(1) } else { 1 };
        match gaps.find(|&(gap, _)| gap > usual) {
            Some((_, row)) if self.size_line.is_none() => Err(self.fail(row, MapFault::EmptyLine)),
            _ => Ok(()),
        }
    }

    /// Each line below the first row that is not empty, with the line ends that come just before it.
    fn gaps(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let rows = self.lines().skip_while(|line| line.trim().is_empty());
        rows.clone().zip(rows.skip(1)).map(|(above, below)| {
            (line_ends(&self.text[self.offset_after(above)..self.offset(below)]), below)
        })
    }
}
