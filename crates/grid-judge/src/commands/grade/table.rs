//! The results at a terminal.

use judge_runner::pattern;
use judge_runner::text::{excerpt, inert};
use unicode_width::UnicodeWidthStr;

use crate::classroom::{Credit, Graded, Row, Scale};
use crate::commands::show;
use crate::diagnosis::Finding;

pub struct Table {
    name_width: usize,
}

impl Table {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self {
            name_width: names.chain(["student"]).map(|name| inert(name).width()).max().unwrap_or(0),
        }
    }

    pub fn heading(&self) -> String {
        format!("{}  verdict  passed  seconds    MiB  cause", self.padded("file"))
    }

    pub fn row(&self, Graded { report, score, .. }: &Graded) -> String {
        let (name, code) = (self.padded(&report.file), show::code(report.verdict, 7));
        let passed = score.as_ref().map_or(String::new(), |score| {
            format!("{}/{}", score.count(Credit::Passed), score.counted.len())
        });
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

    /// Chinese characters are two columns wide.
    fn padded(&self, name: &str) -> String {
        let name = inert(name);
        let blanks = " ".repeat(self.name_width.saturating_sub(name.width()));
        name + &blanks
    }
}

/// The line of a compiler's messages that says most.
fn gist(messages: &str) -> &str {
    // Our own advice comes first, where there is any.
    let telling = messages.lines().find(|line| {
        pattern!("[eE]rror\\b[^'’]|undefined reference|multiple definition").is_match(line)
    });
    let first = messages.lines().next().unwrap_or_default();
    telling.filter(|_| first.ends_with([':', '：'])).unwrap_or(first).trim()
}

/// Each student's mark, with the program that counted where they have several. Those whose
/// mark may change lead, and then those with none.
pub fn students(rows: &[&Row], scale: Scale) -> String {
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| (row.variation().is_none(), row.percent().is_some()));
    let names = Table::new(rows.iter().map(|row| row.student.name.as_str()));
    let line = |row: &&Row| {
        let mark = row.percent().map(|percent| scale.of(percent).to_string()).unwrap_or_default();
        let counted = row.counted().filter(|_| row.all.len() > 1);
        let choice = counted.map(|(project, _)| {
            format!("best of {}: {}", row.all.len(), inert(&project.main().path))
        });
        let remarks: Vec<_> = choice.into_iter().chain(row.notes().into_iter().take(1)).collect();
        let line = format!(
            "\n{}  {:<7}  {mark:>4}  {}",
            names.padded(&row.student.name),
            row.verdict(),
            remarks.join("; ")
        );
        line.trim_end().to_owned()
    };
    format!(
        "\n{}  verdict  mark{}",
        names.padded("student"),
        rows.iter().map(line).collect::<String>()
    )
}
