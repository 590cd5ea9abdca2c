//! A platform's CSV file, in which single cells can be replaced while all other bytes stay.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, bail, ensure};
use judge_runner::text::{excerpt, inert};
use judge_runner::{pattern, text};

use crate::storage::csv_file::{self, Cell, DELIMITERS};

/// If no row has the wanted heading, the widest of so many first rows is taken for the headings, so
/// that the error can list them.
const MOST_TITLE_ROWS: usize = 5;

pub struct Sheet {
    pub bytes: Vec<u8>,
    pub delimiter: u8,
    pub headings: Vec<String>,
    /// The rows below the headings.
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    /// Reads a file with the delimiter that gives a row with `heading`, or else the widest row. The
    /// headings are the first row that has `heading`, since a title may stand above them.
    pub fn parse(mut bytes: Vec<u8>, heading: &str) -> Result<Self> {
        ensure!(!bytes.starts_with(b"PK\x03\x04"), "it is a workbook; save it as CSV");
        if encoding_rs::Encoding::for_bom(&bytes).is_some() {
            bytes = format!("\u{feff}{}", text::decode(&bytes)).into();
        }
        let has_heading = |row: &Vec<Cell>| row.iter().any(|cell| is_called(&cell.text, heading));
        let encoding = text::encoding_of(&bytes);
        let readings = DELIMITERS.map(|delimiter| {
            let mut rows = csv_file::rows(&bytes, delimiter, |cell| encoding.decode(cell).0.into());
            let widest =
                (0..rows.len().min(MOST_TITLE_ROWS)).rev().max_by_key(|&row| rows[row].len());
            let top = rows.iter().position(has_heading).or(widest).unwrap_or(0);
            (delimiter, rows.split_off(top))
        });
        let rank = |(_, rows): &(u8, Vec<Vec<Cell>>)| {
            rows.first().map(|top| (has_heading(top), top.len()))
        };
        let (delimiter, rows) = readings.into_iter().rev().max_by_key(rank).unwrap_or_default();
        let mut rows = rows.into_iter();
        let headings =
            rows.next().into_iter().flatten().map(|cell| cell.text.trim().into()).collect();
        Ok(Self { bytes, delimiter, headings, rows: rows.collect() })
    }

    /// The one column that is called `name`. An exact match wins over a loose one.
    pub fn column(&self, name: &str) -> Result<usize> {
        let mut places: Vec<_> = self.columns().filter(|&at| self.headings[at] == name).collect();
        if places.is_empty() {
            places.extend(self.columns().filter(|&at| is_called(&self.headings[at], name)));
        }
        match places[..] {
            [place] => Ok(place),
            [] => {
                let all: Vec<_> = self.headings.iter().map(|heading| excerpt(heading)).collect();
                bail!("it has no column `{}`, only: {}", inert(name), all.join(" | "))
            }
            _ => bail!("it has {} columns called `{}`", places.len(), inert(name)),
        }
    }

    pub fn columns(&self) -> Range<usize> {
        0..self.headings.len()
    }

    /// A cell's trimmed text, which is empty if the row ends before that column.
    pub fn text(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.text.trim())
    }

    pub fn texts(&self, column: usize) -> impl Iterator<Item = &str> {
        (0..self.rows.len()).map(move |row| self.text(row, column))
    }

    /// The file's bytes with new texts in one `column`. `cells` maps a row to its new text.
    pub fn with_cells(&self, column: usize, cells: &BTreeMap<usize, String>) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        let encoding = text::encoding_of(&self.bytes);
        // The last row comes first, so that no change moves a cell that is still to be changed.
        for (&row, text) in cells.iter().rev() {
            let row = &self.rows[row];
            let end = row.last().map_or(0, |cell| cell.bytes.end);
            let mut new = vec![self.delimiter; (column + 1).saturating_sub(row.len())];
            let needs_quotes = text.contains(['"', '\n', self.delimiter.into()]);
            let text =
                if needs_quotes { &format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
            new.extend_from_slice(&encoding.encode(text).0);
            bytes.splice(row.get(column).map_or(end..end, |cell| cell.bytes.clone()), new);
        }
        bytes
    }

    /// Whether this is Moodle's grading worksheet, whose first column has texts like
    /// `Participant 7`.
    pub fn is_worksheet(&self) -> bool {
        self.texts(0).all(|text| text.is_empty() || participant_number(text).is_some())
    }
}

/// The 7 of Moodle's `Participant 7`, in any language.
pub fn participant_number(text: &str) -> Option<&str> {
    let found = pattern!(r"^\D{2,}([0-9]+)\D*$|^([0-9]+)[^\d.,]{2,}$").captures(text)?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

/// Whether `heading` is `name`, in any letter case, and with or without the suffix that Canvas,
/// Blackboard or Brightspace adds to an assignment's name.
fn is_called(heading: &str, name: &str) -> bool {
    let additions = pattern!(r"\s*(\(\d+\)|\[[^\]]*\]\s*\|\d+|(Points Grade\s*)?<[^>]*>)$");
    let [heading, name] = [heading, name].map(str::trim);
    [heading, &additions.replace(heading, "")]
        .iter()
        .any(|form| form.to_lowercase() == name.to_lowercase())
}
