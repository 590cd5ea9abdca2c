//! The results as CSV files that Excel opens rightly.

use anyhow::Result;

use super::mark::{Credit, Scale};
use super::marking::Graded;
use super::row::Row;
use crate::diagnosis::Report;

/// Without it, Excel reads the file in the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A little under the most that Excel holds in a cell.
const MOST_CHARACTERS: usize = 32_000;

pub const STUDENTS: &str = "student,id,file,verdict,mark,cause";
pub const PROGRAMS: &str = "file,verdict,passed,tests,seconds,mib,cause,input";

pub fn of_programs<'a>(programs: impl Iterator<Item = &'a Graded>) -> Result<Vec<u8>> {
    let mut csv = sheet(PROGRAMS)?;
    for Graded { report, score, .. } in programs {
        let (seconds, mib) = report.most_used().unzip();
        let counts =
            score.as_ref().ok().map(|score| (score.count(Credit::Passed), score.counted.len()));
        let (passed, tests) = counts.unzip();
        let input = report.input.as_deref().unwrap_or_default();
        let [file, cause, input] = [&report.file, &reasons(report).join("\n"), input].map(as_text);
        csv.serialize((file, report.verdict, passed, tests, seconds, mib, cause, input))?;
    }
    Ok(csv.into_inner()?)
}

pub fn of_students(rows: &[&Row], scale: Scale) -> Result<Vec<u8>> {
    let mut csv = sheet(STUDENTS)?;
    for row in rows {
        let report = row.counted().map(|(_, graded)| &graded.report);
        let cause = [row.notes(), report.map(reasons).unwrap_or_default()].concat().join("\n");
        let file = report.map_or("", |report| &report.file);
        let [name, id, file, cause] =
            [&row.student.name, &row.student.id, file, &cause].map(as_text);
        let mark = row.percent().map(|percent| scale.of(percent).to_string());
        csv.serialize((name, id, file, row.verdict(), mark, cause))?;
    }
    Ok(csv.into_inner()?)
}

/// Whether a file starts with just these `headings`.
pub fn has_headings(bytes: &[u8], headings: &str) -> bool {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes);
    bytes.split(|byte| b"\r\n".contains(byte)).next() == Some(headings.as_bytes())
}

pub fn is_own_sheet(bytes: &[u8]) -> bool {
    has_headings(bytes, STUDENTS) || has_headings(bytes, PROGRAMS)
}

fn sheet(headings: &str) -> Result<csv::Writer<Vec<u8>>> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    csv.write_record(headings.split(','))?;
    Ok(csv)
}

fn reasons(report: &Report) -> Vec<String> {
    let causes = report.causes.iter().map(|cause| format!("{}: {}", cause.id, cause.text));
    report.error.iter().cloned().chain(causes).collect()
}

/// A spreadsheet runs a cell that starts like a formula, however it is quoted.
fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        "'"
    } else {
        ""
    };
    let kept: String = text.chars().take(MOST_CHARACTERS).collect();
    let rest = if kept.len() < text.len() { "… (cut short; --json has it all)" } else { "" };
    format!("{guard}{kept}{rest}")
}
