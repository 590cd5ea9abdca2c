//! What stands around a map and between its rows: titles, legends and empty lines.

use grid_messages::phrase;

use super::MapText;
use crate::input::Note;
use crate::input::source::is_line_end;

impl MapText {
    /// Leaves out the lines of prose above and below the map, and notes them and any empty line
    /// that parts its rows. A line is prose if one of its words has two different letters for which
    /// `is_symbol` is false.
    pub fn drop_prose(&mut self, is_symbol: impl Fn(char) -> bool) -> Vec<Note> {
        let is_word = |word: &str| {
            let mut foreign = word.chars().filter(|&letter| !is_symbol(letter));
            foreign.next().is_some_and(|first| foreign.any(|other| other != first))
        };
        let is_prose = |line: &&str| {
            !line.contains(['[', '{'])
                && line.split(|found: char| !found.is_alphabetic()).any(is_word)
        };
        let visible = || self.lines().filter(|line| !line.trim().is_empty());
        let (mut notes, mut body) = (Vec::new(), self.body.clone());
        if visible().all(|line| is_prose(&line)) {
            return notes;
        }
        let titles = || visible().take_while(is_prose);
        if let Some((first, last)) = titles().next().zip(titles().last()) {
            notes.push(Note::Titles { line: self.line_of(first), count: titles().count() as u64 });
            body.start = self.offset(last) + last.len();
        }
        if let Some(below) = visible().rev().take_while(is_prose).last() {
            notes.push(self.choice(below, phrase!("text-below-map")));
            body.end = self.offset(below);
        }
        self.body = body;
        notes.extend(self.parted_rows());
        notes
    }

    /// Rows that are all as far apart are just double-spaced.
    fn parted_rows(&self) -> Option<Note> {
        let rows = self.lines().skip_while(|line| line.trim().is_empty());
        let gap = |(above, below): (&str, _)| {
            let between = &self.text[self.offset(above) + above.len()..self.offset(below)];
            (between.matches(is_line_end).count() - between.matches("\r\n").count(), below)
        };
        let gaps = rows.clone().zip(rows.skip(1)).map(gap);
        let usual = gaps.clone().map(|gap| gap.0).min()?;
        let (_, below) = gaps.filter(|gap| !gap.1.trim().is_empty()).find(|gap| gap.0 > usual)?;
        Some(self.choice(below, phrase!("joined-rows")))
    }
}
