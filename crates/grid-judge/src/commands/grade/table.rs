//! The results at a terminal.

use judge_runner::pattern;
use judge_runner::text::{excerpt, inert};
use unicode_width::UnicodeWidthStr;

use crate::classroom::{Credit, Graded, Row, Scale};
use crate::commands::show;
use crate::diagnosis::Finding;

/// A table whose first column is as wide as its longest name.
pub struct Table {
    name_width: usize,
}

impl Table {
    /// A table with room for each of the `names`.
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let widths = names.chain(["student"]).map(|name| inert(name).width());
        Self { name_width: widths.max().unwrap_or(0) }
    }

    /// The heading of the table of programs.
    pub fn heading(&self) -> String {
        format!("{}  verdict  passed  seconds    MiB  cause", self.padded("file"))
    }

    /// One program's line.
    pub fn row(&self, Graded { report, score, .. }: &Graded) -> String {
        let name = self.padded(&report.file);
        let code = show::code(report.verdict, "verdict".len());
        let passed = match score {
            Ok(score) => format!("{}/{}", score.count(Credit::Passed), score.counted.len()),
            Err(_) => String::new(),
        };
        let figures = report
            .most_used()
            .map(|(seconds, mib)| format!("{passed:>6}  {seconds:7.3} {mib:6.1}"));
        let ids = |findings: &[Finding]| {
            findings.iter().map(|finding| finding.id.to_string()).collect::<Vec<_>>().join(", ")
        };
        let remark = match &report.error {
            Some(error) => excerpt(gist(error)),
            None if report.causes.is_empty() && !report.warnings.is_empty() => {
                format!("(warning: {})", ids(&report.warnings))
            }
            None => ids(&report.causes),
        };
        format!("{name}  {code}  {:22}  {remark}", figures.unwrap_or_default()).trim_end().into()
    }

    /// `name`, padded to the first column's width. A Chinese character takes two columns.
    fn padded(&self, name: &str) -> String {
        let name = inert(name);
        let blanks = " ".repeat(self.name_width.saturating_sub(name.width()));
        name + &blanks
    }
}

/// The line of a compiler's messages that says most.
fn gist(messages: &str) -> &str {
    // The first line is our own advice or the first error, unless it only introduces what follows.
    let first = messages.lines().next().unwrap_or_default();
    if !first.ends_with([':', '：']) {
        return first.trim();
    }
    let error = pattern!("[eE]rror\\b[^'’]|undefined reference|multiple definition");
    messages.lines().find(|line| error.is_match(line)).unwrap_or(first).trim()
}

/// The table of each student's mark, with the program that counted where they have several. The
/// students whose mark may change come first, and then those who have none.
pub fn students(rows: &[&Row], scale: Scale) -> String {
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| (row.variation().is_none(), row.percent().is_some()));
    let table = Table::new(rows.iter().map(|row| row.student.name.as_str()));
    let mut lines = vec![String::new(), format!("{}  verdict  mark", table.padded("student"))];
    for row in rows {
        let name = table.padded(&row.student.name);
        let mark = row.percent().map(|percent| scale.of(percent).to_string()).unwrap_or_default();
        let mut remarks = Vec::new();
        if row.all.len() > 1
            && let Some((project, _)) = row.counted()
        {
            remarks.push(format!("best of {}: {}", row.all.len(), inert(&project.main().path)));
        }
        remarks.extend(row.notes().into_iter().next());
        let line = format!("{name}  {:<7}  {mark:>4}  {}", row.verdict(), remarks.join("; "));
        lines.push(line.trim_end().into());
    }
    lines.join("\n")
}
