//! The results at a terminal.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use judge_runner::compare::Checker;
use judge_runner::pattern;
use judge_runner::text::{excerpt, inert};
use unicode_width::UnicodeWidthStr;

use crate::classroom::{Credit, Graded, Row, Scale};
use crate::commands::show;
use crate::console;
use crate::diagnosis::{Finding, Id};
use crate::problem::Problem;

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

/// Each student's mark, with the program that counted where they have several. Those with none lead.
pub fn students(rows: &[&Row], scale: Scale) -> String {
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| row.percent().is_some());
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

/// The verdicts, the mean mark, and the commonest mistakes, all of the programs that counted.
pub fn summary(rows: &[&Row], scale: Scale) -> String {
    const MOST_MISTAKES: usize = 5;
    let (mut verdicts, mut mistakes) =
        (BTreeMap::<_, usize>::new(), BTreeMap::<_, (usize, &str)>::new());
    for row in rows {
        let report = row.counted().map(|(_, graded)| &graded.report);
        *verdicts
            .entry((report.is_none(), report.map(|report| report.verdict), row.verdict()))
            .or_default() += 1;
        for cause in
            report.iter().flat_map(|report| &report.causes).filter(|cause| cause.id != Id::Pattern)
        {
            mistakes.entry(cause.id).or_insert((0, &cause.text)).0 += 1;
        }
    }
    let verdicts: Vec<_> =
        verdicts.iter().map(|((.., verdict), count)| format!("{count} {verdict}")).collect();
    let mut lines = vec![String::new()];
    let unmarked = rows.iter().filter(|row| row.percent().is_none());
    let unmarked: Vec<_> = unmarked.map(|row| inert(&row.student.name)).collect();
    if !unmarked.is_empty() {
        let (count, names) = (unmarked.len(), unmarked.join(", "));
        lines.push(console::wrapped(&format!(
            "{count} student(s) have no mark, and need you: {names}."
        )));
    }
    let marks: Vec<_> = rows.iter().filter_map(|row| Some(scale.of(row.percent()?))).collect();
    let mean = marks.iter().sum::<f64>() / marks.len() as f64;
    let mean = if marks.is_empty() {
        String::new()
    } else {
        format!(" The mean mark is {mean:.1} of {}.", scale.0)
    };
    lines.push(format!("{} student(s): {}.{mean}", rows.len(), verdicts.join(", ")));

    let mut mistakes = Vec::from_iter(mistakes);
    mistakes.sort_by_key(|&(_, (count, _))| Reverse(count));
    lines.extend(
        mistakes
            .first()
            .map(|_| "\nThe commonest mistakes, each with one student's example:".into()),
    );
    for (id, (count, text)) in mistakes.into_iter().take(MOST_MISTAKES) {
        let sentence = text
            .split_inclusive(". ")
            .flat_map(|part| part.split_inclusive('。'))
            .next()
            .unwrap_or_default()
            .trim_end();
        lines.push(console::wrapped(&format!("{count} × {id}: {sentence}")));
    }
    lines.join("\n")
}

/// A judge allows no prompts, but a teacher may.
pub fn on_prompts(problem: &Problem, rows: &[&Row]) -> Option<String> {
    let causes =
        rows.iter().filter_map(|row| row.counted()).flat_map(|(_, graded)| &graded.report.causes);
    let count = causes.filter(|cause| cause.id == Id::ExtraOutput).count();
    let is_strict = matches!(
        problem.checker,
        Some(Checker::Lines(_) | Checker::Tokens(_) | Checker::DefaultValidator)
    );
    (is_strict && count > 0).then(|| format!("\n{count} program(s) print more than the answers. If prompts may come first, give\n`--compare ending`."))
}
