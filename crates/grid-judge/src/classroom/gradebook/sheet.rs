//! A CSV file as cells that know where their bytes are.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, bail, ensure};
use csv_core::{ReadFieldResult, ReaderBuilder};
use judge_runner::text::{excerpt, inert};
use judge_runner::{pattern, text};

/// Excel uses the second in much of Europe.
pub const DELIMITERS: [u8; 3] = *b",;\t";

pub struct Sheet {
    pub bytes: Vec<u8>,
    pub delimiter: u8,
    pub headings: Vec<String>,
    /// Those below the headings.
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    /// With its quotes.
    pub bytes: Range<usize>,
    pub text: String,
}

impl Sheet {
    /// The row of headings is the first that has `heading`, as a title may stand above it.
    pub fn parse(mut bytes: Vec<u8>, heading: &str) -> Result<Self> {
        ensure!(!bytes.starts_with(b"PK\x03\x04"), "it is a workbook; save it as CSV");
        if encoding_rs::Encoding::for_bom(&bytes).is_some() {
            bytes = format!("\u{feff}{}", text::decode(&bytes)).into();
        }
        let has_heading = |row: &Vec<Cell>| row.iter().any(|cell| is_called(&cell.text, heading));
        let readings = DELIMITERS.map(|delimiter| {
            let mut rows = rows(&bytes, delimiter);
            let widest = (0..rows.len().min(5)).rev().max_by_key(|&row| rows[row].len());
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

    /// Empty where the row ends too soon.
    pub fn text(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.text.trim())
    }

    pub fn texts(&self, column: usize) -> impl Iterator<Item = &str> {
        (0..self.rows.len()).map(move |row| self.text(row, column))
    }

    /// Its bytes, with new texts in some `cells` of a `column`. They are by their rows.
    pub fn with_cells(&self, column: usize, cells: &BTreeMap<usize, String>) -> Vec<u8> {
        let (mut bytes, encoding) = (self.bytes.clone(), text::encoding_of(&self.bytes));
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

    /// Whether its first column has `Participant 7`, in any language, as Moodle's worksheet has.
    pub fn is_worksheet(&self) -> bool {
        self.texts(0).all(|text| text.is_empty() || participant_number(text).is_some())
    }
}

pub fn participant_number(text: &str) -> Option<&str> {
    let found = pattern!(r"^\D{2,}([0-9]+)\D*$|^([0-9]+)[^\d.,]{2,}$").captures(text)?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

/// Canvas, Blackboard and Brightspace each add something to an assignment's name.
fn is_called(heading: &str, name: &str) -> bool {
    let additions = pattern!(r"\s*(\(\d+\)|\[[^\]]*\]\s*\|\d+|(Points Grade\s*)?<[^>]*>)$");
    let [heading, name] = [heading, name].map(str::trim);
    [heading, &additions.replace(heading, "")]
        .iter()
        .any(|form| form.to_lowercase() == name.to_lowercase())
}

fn rows(bytes: &[u8], delimiter: u8) -> Vec<Vec<Cell>> {
    let encoding = text::encoding_of(bytes);
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rows, mut row, mut text) = (Vec::new(), Vec::new(), vec![0; bytes.len() + 1]);
    let (mut start, mut at, mut length) = (0, 0, 0);
    loop {
        let (result, read, written) = reader.read_field(&bytes[at..], &mut text[length..]);
        (at, length) = (at + read, length + written);
        match result {
            ReadFieldResult::Field { record_end } => {
                // What was read ends in a delimiter or a line end, unless the file has ended.
                let end = at - usize::from(read > 0);
                let line_ends =
                    bytes[start..end].iter().take_while(|byte| b"\r\n".contains(byte)).count();
                let text = encoding.decode(&text[..length]).0.into();
                row.push(Cell { bytes: start + line_ends..end, text });
                if record_end {
                    rows.push(std::mem::take(&mut row));
                }
                (start, length) = (at, 0);
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::OutputFull | ReadFieldResult::End => return rows,
        }
    }
}
