//! Fills one column of a platform's own sheet, and leaves every other byte as it is.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::class::Student;
use crate::console::{excerpt, inert};
use crate::files;
use crate::pattern::pattern;

/// Excel uses the second in much of Europe.
const DELIMITERS: [u8; 3] = *b",;\t";

pub struct Gradebook {
    bytes: Vec<u8>,
    /// For each student that it has, by their place in the class: the bytes to replace, and what must
    /// go before the mark in a row that ends too soon.
    cells: BTreeMap<usize, (Range<usize>, Vec<u8>)>,
}

struct Cell {
    /// With its quotes.
    bytes: Range<usize>,
    text: String,
}

impl Gradebook {
    pub fn read(path: &Path, column: &str, students: &[Student]) -> Result<Self> {
        let keys = students.iter().map(|one| if one.id.is_empty() { &*one.name } else { &*one.id });
        Self::new(files::read(path)?, column, &keys.collect::<Vec<_>>())
            .with_context(|| inert(&path.display().to_string()))
    }

    /// `keys` are the students' ids, or the names of those who have none.
    fn new(mut bytes: Vec<u8>, column: &str, keys: &[&str]) -> Result<Self> {
        ensure!(!bytes.starts_with(b"PK\x03\x04"), "it is a workbook; save it as CSV");
        if encoding_rs::Encoding::for_bom(&bytes).is_some() {
            bytes = format!("\u{feff}{}", files::decode(&bytes)).into();
        }
        let tables = DELIMITERS.map(|delimiter| (delimiter, rows(&bytes, delimiter)));
        let found = tables
            .iter()
            .find_map(|(delimiter, rows)| Some((delimiter, rows, heading(rows, column)?)));
        let Some((&delimiter, rows, (top, places))) = found else {
            let widest = tables
                .iter()
                .flat_map(|table| table.1.iter().take(5))
                .rev()
                .max_by_key(|row| row.len());
            let headings: Vec<_> =
                widest.into_iter().flatten().map(|cell| excerpt(&cell.text)).collect();
            bail!("it has no column `{}`, only: {}", inert(column), headings.join(" | "));
        };
        let [place] = places[..] else {
            bail!("it has {} columns called `{}`", places.len(), inert(column))
        };

        // The headings may be in any language, so the column of ids is the one that has the most.
        let rows = &rows[top + 1..];
        let others =
            (0..rows.iter().map(Vec::len).max().unwrap_or(0)).filter(|&other| other != place);
        let matches =
            others.rev().map(|other| rows_of(keys, rows, other)).max_by_key(BTreeMap::len);
        let matches = matches.filter(|matches| !matches.is_empty());
        let matches = matches.context(
            "no column has the students' ids. From Moodle, give the assignment's grading worksheet",
        )?;
        let target = |row: &[Cell]| {
            let end = row.last().map_or(0, |cell| cell.bytes.end);
            row.get(place).map_or_else(
                || (end..end, vec![delimiter; place + 1 - row.len()]),
                |cell| (cell.bytes.clone(), Vec::new()),
            )
        };
        let cells =
            matches.into_iter().map(|(student, row)| (student, target(&rows[row]))).collect();
        Ok(Self { bytes, cells })
    }

    pub fn has(&self, student: usize) -> bool {
        self.cells.contains_key(&student)
    }

    /// `marks` are by the students' places in the class.
    pub fn filled(&self, marks: impl Iterator<Item = (usize, f64)>) -> Vec<u8> {
        let mut edits: Vec<_> =
            marks.filter_map(|(student, mark)| Some((self.cells.get(&student)?, mark))).collect();
        edits.sort_by_key(|edit| edit.0.0.start);
        let mut bytes = self.bytes.clone();
        for ((place, padding), mark) in edits.into_iter().rev() {
            bytes.splice(place.clone(), [padding, mark.to_string().as_bytes()].concat());
        }
        bytes
    }
}

/// The first row with a heading `name`, and the places of all such in it. Canvas adds a number to each.
fn heading(rows: &[Vec<Cell>], name: &str) -> Option<(usize, Vec<usize>)> {
    let loose = |text: &str| pattern!(r"\s*\(\d+\)$").replace(text.trim(), "").to_lowercase();
    let find = |is_it: &dyn Fn(&str) -> bool| {
        let places = |row: &Vec<Cell>| {
            (0..row.len()).filter(|&place| is_it(&row[place].text)).collect::<Vec<_>>()
        };
        rows.iter().map(places).enumerate().find(|(_, places)| !places.is_empty())
    };
    find(&|text| text == name).or_else(|| find(&|text| loose(text) == name.trim().to_lowercase()))
}

/// The row of each student whose key is in just one row of a `column`, and in no other student's.
/// Moodle puts a word beside the id.
fn rows_of(keys: &[&str], rows: &[Vec<Cell>], column: usize) -> BTreeMap<usize, usize> {
    let mut found = BTreeMap::<_, Vec<_>>::new();
    for (index, cell) in
        rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.get(column)?)))
    {
        let number = pattern!(r"^\D+([0-9]+)\D*$|^([0-9]+)\D+$").replace(&cell.text, "$1$2");
        let key = if keys.contains(&&*number) && !keys.contains(&&*cell.text) {
            number.into()
        } else {
            cell.text.clone()
        };
        found.entry(key).or_default().push(index);
    }
    let row = |(student, key): (usize, &&str)| match found.get(*key)?[..] {
        [row] if keys.iter().filter(|other| *other == key).count() == 1 => Some((student, row)),
        _ => None,
    };
    keys.iter().enumerate().filter_map(row).collect()
}

fn rows(bytes: &[u8], delimiter: u8) -> Vec<Vec<Cell>> {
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
                row.push(Cell {
                    bytes: start + line_ends..end,
                    text: files::decode(&text[..length]).trim().into(),
                });
                rows.extend(record_end.then(|| std::mem::take(&mut row)));
                (start, length) = (at, 0);
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::OutputFull | ReadFieldResult::End => return rows,
        }
    }
}

#[test]
fn only_the_marks_change() {
    let fill = |sheet: &[u8], column| {
        let book = Gradebook::new(sheet.into(), column, &["7", "12", "99"])?;
        anyhow::Ok(book.filled([(1, 9.5), (0, 100.0), (2, 1.0)].into_iter()))
    };
    for (sheet, column) in [
        (
            "\u{feff}ID,Name,Bewertung,Max\r\nTeilnehmer/in7,\"A, \"\"B\"\"\n\",@,12\r\n\r\nTeilnehmer/in12,C,#,12\r\nTeilnehmer/in70,D,3,12\r\n",
            "Bewertung",
        ),
        ("Student;ID;HW 1 (55)\n    Points Possible;;100\n\"B\";12;#\nA;7;@", "hw 1"),
        ("作业统计\n成绩\t学号\n@\t7\n#\t12\n", "成绩"),
    ] {
        let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
        let encode = |text: &str| if column == "成绩" { gbk(text) } else { text.into() };
        let wanted = encode(&sheet.replace('@', "100").replace('#', "9.5"));
        for old in ["", "\"0\""] {
            assert_eq!(
                fill(&encode(&sheet.replace(['@', '#'], old)), column).unwrap(),
                wanted,
                "{sheet}"
            );
        }
    }
    assert_eq!(fill(b"id,a,b\n7\n12,x\n12,y\n", "b").unwrap(), b"id,a,b\n7,,100\n12,x\n12,y\n");
    for (sheet, why) in [
        ("id,Grades\n7,\n", "only: id | Grades"),
        ("id,b\n8,\n", "ids"),
        ("id,b,b\n7,,\n", "2 columns"),
    ] {
        assert!(fill(sheet.as_bytes(), "b").unwrap_err().to_string().contains(why), "{sheet}");
    }
}
