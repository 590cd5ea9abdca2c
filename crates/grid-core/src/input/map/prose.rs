//! Tells prose from a map's rows.
//!
//! A dropped row would give a wrong answer, and a title that is kept only gives an error. So a
//! line is dropped only if it holds a word, and does not begin like a row.

use std::collections::BTreeSet;

use super::fence::is_fence;
use super::table::SEPARATORS;
use super::width;

/// Whether `line` is a lone fence, or holds a word and is no part of a list. A word has two different
/// letters that are no symbols, or two bytes that are not UTF-8.
pub(super) fn is_prose(line: &str, is_symbol: impl Fn(char) -> bool) -> bool {
    const UNDECODED: char = char::REPLACEMENT_CHARACTER;
    let is_word = |word: &str| {
        let mut foreign = word.chars().filter(|&letter| !is_symbol(letter));
        foreign.next().is_some_and(|first| foreign.any(|next| next != first || next == UNDECODED))
    };
    let mut words = line.split(|found: char| !found.is_alphabetic() && found != UNDECODED);
    is_fence(line) || words.any(is_word) && !line.contains(['[', '{'])
}

/// Whether a `word` that is as wide as a row is written like one: in capitals, half in symbols, or
/// with a symbol that is no letter.
fn is_row_with_typos(word: &str, is_symbol: impl Fn(char) -> bool) -> bool {
    let symbols = || word.chars().filter(|&found| is_symbol(found));
    word.chars().all(|found| found.is_ascii_uppercase())
        || 2 * symbols().count() >= width(word)
        || !symbols().all(char::is_alphabetic)
}

/// What a map's rows look like, going by the lines that hold no words.
pub(super) struct SampleRows {
    pub width: usize,
    /// The width with the indent, since blanks can be cells.
    right_edge: usize,
    fields: usize,
    /// These include separators, strokes, and symbols that the solver does not know.
    characters: BTreeSet<char>,
}

impl SampleRows {
    pub fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        const SAMPLED: usize = 3;
        let mut characters = BTreeSet::new();
        characters.extend(rows.clone().take(SAMPLED).flat_map(str::chars));
        let right_edge = rows.clone().map(|row| row.trim_end().chars().count()).max()?;
        let widest = rows.max_by_key(|row| width(row))?;
        Some(Self { width: width(widest), right_edge, fields: fields(widest).count(), characters })
    }

    /// Whether `line` begins like a row: it is one with a remark, or with a few unknown symbols.
    pub fn is_begun_by(&self, line: &str, is_symbol: impl Fn(char) -> bool) -> bool {
        let lead = self.lead(line, &is_symbol);
        let lead_width = lead.trim_start().chars().count();
        let spans_row = lead_width >= self.width || lead.chars().count() >= self.right_edge;
        // One symbol alone begins a comment or a legend, as in `# Maze` and `S = start`.
        let spans_half = width(lead) > 1 && 2 * lead_width >= self.width;

        let first_word = line.split_whitespace().next().unwrap_or_default();
        spans_row
            || spans_half
            || width(first_word) == self.width && is_row_with_typos(first_word, &is_symbol)
            || self.is_table_row(line, &is_symbol)
    }

    /// Whether `line` has a row's number of fields, and cells in half of those that are filled.
    /// The others may hold anything, such as a spreadsheet's `NaN` or `#DIV/0!`.
    fn is_table_row(&self, line: &str, is_symbol: impl Fn(char) -> bool) -> bool {
        let is_cell = |field: &&str| field.chars().all(|found| self.may_hold(found, &is_symbol));
        let filled = || fields(line).filter(|field| !field.trim().is_empty());
        self.fields > 1
            && fields(line).count() == self.fields
            && 2 * filled().filter(is_cell).count() >= filled().count()
    }

    fn may_hold(&self, found: char, is_symbol: impl Fn(char) -> bool) -> bool {
        found.is_whitespace() || is_symbol(found) || self.characters.contains(&found)
    }

    /// The start of `line` that could belong to a row.
    pub fn lead<'a>(&self, line: &'a str, is_symbol: impl Fn(char) -> bool) -> &'a str {
        let rest = line.trim_start_matches(|found| self.may_hold(found, &is_symbol));
        let lead = &line[..line.len() - rest.len()];
        // The `S` of `Sample` is no cell, unless such letters fill a whole row.
        let is_letter = |found: char| found.is_ascii_alphabetic();
        let whole_words = lead.trim_end_matches(is_letter);
        let fills_row =
            width(lead) >= self.width && whole_words.trim_start().chars().count() < self.width;
        if rest.starts_with(is_letter) && !fills_row { whole_words } else { lead }
    }
}

/// The parts of `line` between its separators, or else its words.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let is_table = line.contains(SEPARATORS);
    let parts =
        line.split(move |found: char| SEPARATORS.contains(&found) || !is_table && found == ' ');
    parts.filter(move |field| is_table || !field.is_empty())
}
