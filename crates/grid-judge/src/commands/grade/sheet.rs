//! The results as CSV files that Excel opens rightly.

use anyhow::Result;

use super::row::Row;
use crate::report::Report;

/// Without it, Excel reads the file in the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A little under the most that Excel holds in a cell.
const MOST_CHARACTERS: usize = 32_000;

pub fn of_programs<'a>(reports: impl Iterator<Item = &'a Report>) -> Result<Vec<u8>> {
    let mut csv = sheet("file verdict passed tests seconds mib cause input")?;
    for report in reports {
        let (seconds, mib) = report.most_used().unzip();
        let (file, cause) = (as_text(&report.file), as_text(&reasons(report).join("\n")));
        let input = as_text(report.input.as_deref().unwrap_or_default());
        csv.serialize((
            file,
            report.verdict,
            report.passed(),
            report.tests.len(),
            seconds,
            mib,
            cause,
            input,
        ))?;
    }
    Ok(csv.into_inner()?)
}

pub fn of_students(rows: &[&Row]) -> Result<Vec<u8>> {
    let mut csv = sheet("student id file verdict mark cause")?;
    for row in rows {
        let report = row.counted().map(|(_, graded)| &graded.report);
        let cause = [report.map(reasons).unwrap_or_default(), row.notes()].concat().join("\n");
        let file = report.map_or("", |report| &report.file);
        let [name, id, file, cause] =
            [&row.student.name, &row.student.id, file, &cause].map(as_text);
        csv.serialize((name, id, file, row.verdict(), row.mark(), cause))?;
    }
    Ok(csv.into_inner()?)
}

fn sheet(headings: &str) -> Result<csv::Writer<Vec<u8>>> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    csv.write_record(headings.split(' '))?;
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
