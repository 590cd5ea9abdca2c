//! The results at a terminal.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use crate::commands::show;
use crate::console::{excerpt, inert};
use crate::finding::Finding;
use crate::report::Report;

pub struct Table {
    name_width: usize,
}

impl Table {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self {
            name_width: names.chain(["file"]).map(|name| inert(name).width()).max().unwrap_or(0),
        }
    }

    pub fn heading(&self) -> String {
        format!("{}  verdict  passed  seconds    MiB  cause", self.padded("file"))
    }

    pub fn row(&self, report: &Report) -> String {
        let (name, code) = (self.padded(&report.file), show::code(report.verdict, 7));
        let passed = format!("{}/{}", report.passed(), report.tests.len());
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
    let telling = messages.lines().find(|line| line.contains("error") || line.contains("Error"));
    let first = messages.lines().next().unwrap_or_default();
    telling.filter(|_| first.ends_with(" says:")).unwrap_or(first).trim()
}

pub fn summary(reports: &[Report]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    reports.iter().for_each(|report| *counts.entry(report.verdict).or_default() += 1);
    let counts: Vec<_> = counts.iter().map(|(code, count)| format!("{count} {code}")).collect();
    format!("\n{} program(s): {}", reports.len(), counts.join(", "))
}
