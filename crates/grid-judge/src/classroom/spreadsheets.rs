//! The results as CSV files that Excel opens rightly.

use std::collections::{BTreeMap, VecDeque};

use anyhow::Result;
use judge_runner::text::{self, inert};

use super::gradebook::plain_id;
use super::mark::{Credit, Scale};
use super::marking::Graded;
use super::revision::Revision;
use super::row::Row;
use crate::diagnosis::Report;
use crate::problem::Problem;

/// Without it, Excel reads the file in the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A little under the most that Excel holds in a cell.
const MOST_CHARACTERS: usize = 32_000;

/// The columns of one kind of sheet. The first names whose row it is.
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
    let input = as_text(&text::encoding_of(&input).decode(&input).0);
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

impl Layout {
    /// Whether a file starts with just its headings.
    pub fn fits(&self, bytes: &[u8]) -> bool {
        let bytes = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes);
        bytes.split(|byte| b"\r\n".contains(byte)).next() == Some(self.headings.as_bytes())
    }

    /// An `earlier` sheet, which may be empty, with each of the `records` in its owner's row or else at the end.
    pub fn sheet(
        &self,
        earlier: &[u8],
        records: Vec<Record>,
        revision: &mut Revision,
    ) -> Result<Vec<u8>> {
        let earlier = text::decode(earlier);
        let (mut rows, mut places) = (Vec::<Record>::new(), BTreeMap::<_, VecDeque<_>>::new());
        for row in
            csv::ReaderBuilder::new().flexible(true).from_reader(earlier.as_bytes()).records()
        {
            let row: Record = row?.iter().map(Into::into).collect();
            places.entry(self.owner(&row)).or_default().push_back(rows.len());
            rows.push(row);
        }
        for mut record in records {
            let Some(place) = places.get_mut(&self.owner(&record)).and_then(VecDeque::pop_front)
            else {
                rows.push(record);
                continue;
            };
            let old = rows[place].get(self.mark_column).map_or("", String::as_str);
            if revision.replaces(&record[0], old, &record[self.mark_column]) {
                // Cells past the last column are the teacher's.
                record.extend(rows[place].iter().skip(record.len()).cloned());
                rows[place] = record;
            }
        }
        let mut csv = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .flexible(true)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        csv.write_record(self.headings.split(','))?;
        rows.iter().try_for_each(|row| csv.write_record(row))?;
        Ok(csv.into_inner()?)
    }

    /// The same after a spreadsheet program has saved the row again.
    fn owner(&self, row: &Record) -> [String; 2] {
        [Some(0), self.id_column].map(|column| {
            let text = column.and_then(|column| row.get(column));
            text.map_or("", |text| plain_id(text)).into()
        })
    }
}

fn reasons(report: &Report) -> Vec<String> {
    let causes = report.causes.iter().map(|cause| format!("{}: {}", cause.id, cause.text));
    report.error.iter().cloned().chain(causes).collect()
}

/// A spreadsheet runs a cell that starts like a formula, however it is quoted, and a terminal that shows
/// the file obeys its escapes.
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
fn a_sheet_that_was_saved_again_keeps_its_other_rows() {
    let earlier = "student,id,file,verdict,mark,cause\nA,7,a.c,WA,50,,see me\nB,8,b.c,AC,100,\nC,,,none,60,\n";
    let records = ["A,007,a.c,AC,100,", "C,,,none,,", "D,9,d.c,AC,100,"];
    let records = records.map(|row| row.split(',').map(Into::into).collect()).into();
    let mut revision = Revision::default();
    let sheet =
        String::from_utf8(STUDENTS.sheet(earlier.as_bytes(), records, &mut revision).unwrap())
            .unwrap();
    assert_eq!(
        sheet.lines().skip(1).collect::<Vec<_>>(),
        ["A,007,a.c,AC,100,,see me", "B,8,b.c,AC,100,", "C,,,none,60,", "D,9,d.c,AC,100,"]
    );
    assert_eq!(revision.changes, ["A: 50 becomes 100"]);
}
