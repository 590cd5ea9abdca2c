//! The judge's own sheets of results, as CSV files that Excel opens rightly.
//!
//! Such a sheet is decoded whole and written afresh in UTF-8. A platform's sheet must keep its
//! bytes, so `gradebook` edits that in place.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result};
use judge_runner::text::{self, inert};

use super::mark::{Credit, Scale};
use super::marking::Graded;
use super::revision::Revision;
use super::row::Row;
use crate::diagnosis::Report;
use crate::problem::Problem;
use crate::storage::csv_file::{self, DELIMITERS, plain_id};

/// Excel reads a file that lacks this mark in the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A little under the most that Excel holds in a cell.
const MOST_CHARACTERS: usize = 32_000;

/// The columns of one kind of sheet. The first column names the student or file of each row.
pub struct Layout {
    headings: &'static str,
    id_column: Option<usize>,
    mark_column: usize,
}

pub const STUDENTS: Layout =
    Layout { headings: "student,id,file,verdict,mark,cause", id_column: Some(1), mark_column: 4 };
pub const PROGRAMS: Layout = Layout {
    headings: "file,verdict,passed,tests,seconds,mib,cause,input",
    id_column: None,
    mark_column: 2,
};

/// The cells of one row.
type Record = Vec<String>;

pub fn of_program(
    problem: &Problem,
    graded @ Graded { report, score, .. }: &Graded,
) -> Result<Record> {
    let (seconds, mib) = report
        .most_used()
        .map(|(seconds, mib)| (format!("{seconds:?}"), format!("{mib:?}")))
        .unwrap_or_default();
    let counts = score.as_ref().map(|score| [score.count(Credit::Passed), score.counted.len()]);
    let [passed, tests] =
        counts.map(|counts| counts.map(|count| count.to_string())).unwrap_or_default();
    let input =
        graded.restored_failure(problem)?.map(|failure| failure.test.input).unwrap_or_default();
    let input = as_text(&text::decode(&input));
    let [file, cause] =
        [inert(&report.file), reasons(report).join("\n")].map(|text| as_text(&text));
    Ok(vec![file, report.verdict.to_string(), passed, tests, seconds, mib, cause, input])
}

pub fn of_student(row: &Row, scale: Scale) -> Record {
    let report = row.counted().map(|(_, graded)| &graded.report);
    let cause = [row.notes(), report.map(reasons).unwrap_or_default()].concat().join("\n");
    let file = report.map_or("", |report| &report.file);
    let [name, id, file] =
        [&row.student.name, &row.student.id, file].map(|text| as_text(&inert(text)));
    let mark = row.percent().map(|percent| scale.of(percent).to_string());
    vec![name, id, file, row.verdict(), mark.unwrap_or_default(), as_text(&cause)]
}

pub fn is_own_sheet(bytes: &[u8]) -> bool {
    STUDENTS.fits(bytes) || PROGRAMS.fits(bytes)
}

/// One of the judge's sheets, as a spreadsheet program may have saved it again.
struct SavedSheet {
    delimiter: u8,
    /// All the headings, with any that the teacher has added.
    headings: Record,
    /// Where each of the layout's columns is.
    columns: Vec<usize>,
    /// The rows below the headings.
    rows: Vec<Record>,
}

impl Layout {
    /// Whether the first row of a file has all of this layout's headings.
    pub fn fits(&self, bytes: &[u8]) -> bool {
        /// Enough for a row of headings, so that a large file is not parsed whole.
        const HEADING_BYTES: usize = 4096;
        self.parse(&text::decode(&bytes[..bytes.len().min(HEADING_BYTES)])).is_some()
    }

    /// Reads `text` with the first delimiter that gives all of this layout's headings.
    fn parse(&self, text: &str) -> Option<SavedSheet> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut records = records_in(text, delimiter);
            let headings = records.next()?;
            let place = |name| {
                headings.iter().position(|heading| heading.trim().eq_ignore_ascii_case(name))
            };
            let columns = self.headings.split(',').map(place).collect::<Option<_>>()?;
            Some(SavedSheet { delimiter, headings, columns, rows: records.collect() })
        })
    }

    /// Updates an `earlier` sheet, which may be empty. Each of the `records` goes into its owner's
    /// row, or else into a new row at the end.
    pub fn sheet(
        &self,
        earlier: &[u8],
        records: Vec<Record>,
        revision: &mut Revision,
    ) -> Result<Vec<u8>> {
        let earlier = if earlier.is_empty() { self.headings.into() } else { text::decode(earlier) };
        let SavedSheet { delimiter, headings, columns, mut rows } =
            self.parse(&earlier).context("its headings have changed")?;
        let mut places = BTreeMap::<_, VecDeque<_>>::new();
        for (place, row) in rows.iter_mut().enumerate() {
            row.resize(row.len().max(headings.len()), String::new());
            places.entry(self.owner(|column| &row[columns[column]])).or_default().push_back(place);
        }
        for mut record in records {
            let known =
                places.get_mut(&self.owner(|column| &record[column])).and_then(VecDeque::pop_front);
            let place = known.unwrap_or(rows.len());
            if place == rows.len() {
                rows.push(vec![String::new(); headings.len()]);
            }
            let row = &mut rows[place];
            let mark = self.mark_column;
            if revision.replaces(&record[0], &row[columns[mark]], &record[mark]) {
                // Excel separates cells with semicolons in the locales that have a decimal comma.
                if delimiter == b';' {
                    record[mark] = record[mark].replace('.', ",");
                }
                for (&column, cell) in columns.iter().zip(record) {
                    row[column] = cell;
                }
            }
        }
        let mut csv = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(csv::Terminator::CRLF)
            .flexible(true)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        for row in [headings].iter().chain(&rows) {
            csv.write_record(row)?;
        }
        Ok(csv.into_inner()?)
    }

    /// The name and the id that identify a row. `cell` gives the row's cell in a column of the
    /// layout.
    fn owner<'a>(&self, cell: impl Fn(usize) -> &'a String) -> [String; 2] {
        let plain = |column| plain_id(cell(column).trim()).to_owned();
        [plain(0), self.id_column.map(plain).unwrap_or_default()]
    }
}

fn records_in(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let rows =
        csv_file::rows(text.as_bytes(), delimiter, |cell| String::from_utf8_lossy(cell).into());
    rows.into_iter().map(|row| row.into_iter().map(|cell| cell.text).collect())
}

fn reasons(report: &Report) -> Vec<String> {
    let causes = report.causes.iter().map(|cause| format!("{}: {}", cause.id, cause.text));
    report.error.iter().cloned().chain(causes).collect()
}

/// Makes someone else's text safe in a cell. A spreadsheet runs a cell that starts like a formula,
/// however it is quoted, and a terminal that shows the file obeys its control characters.
fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        "'"
    } else {
        ""
    };
    let kept: String = text.chars().take(MOST_CHARACTERS).collect();
    let rest = if kept.len() < text.len() { "… (cut short; --json has it all)" } else { "" };
    let kept =
        kept.replace(|found: char| found.is_control() && !"\r\n\t".contains(found), "\u{fffd}");
    format!("{guard}{kept}{rest}")
}

#[test]
fn a_sheet_that_was_saved_again_keeps_its_form_and_its_other_rows() {
    let earlier = "id;Student;file;verdict;mark;cause;remark\n7;A;a.c;WA;5;;see me\n8;B;b.c;AC;10;\n;C;;none;6;;\n";
    let records = ["A,007,a.c,WA,7.5,", "C,,,none,,", "D,9,d.c,AC,10,"];
    let records = records.map(|row| row.split(',').map(Into::into).collect()).into();
    let mut revision = Revision::default();
    let sheet =
        String::from_utf8(STUDENTS.sheet(earlier.as_bytes(), records, &mut revision).unwrap())
            .unwrap();
    assert_eq!(
        sheet.lines().skip(1).collect::<Vec<_>>(),
        ["007;A;a.c;WA;7,5;;see me", "8;B;b.c;AC;10;;", ";C;;none;6;;", "9;D;d.c;AC;10;;"]
    );
    assert_eq!(revision.changes, ["A: 5 becomes 7.5"]);
    assert!(STUDENTS.fits(earlier.as_bytes()) && !PROGRAMS.fits(earlier.as_bytes()));
}
