//! A student's feedback, as one HTML file that loads nothing and runs nothing.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use super::mark::Mark;
use super::marking::Graded;
use super::row::Row;
use crate::exam::{Counterexample, Exam, Exhibit};
use crate::finding::Finding;
use crate::fix::{Change, Fix};
use crate::program::{Code, Project};
use crate::{archive, files};

/// Writes a page for each row, into a folder or, if `place` is named so, a zip.
pub fn write(place: &Path, exam: &dyn Exam, rows: &[&Row]) -> Result<()> {
    let mut taken = BTreeSet::new();
    let mut pages = Vec::new();
    for row in rows {
        let wanted = &row.student.feedback_name;
        let stem = wanted.trim_end_matches(".html");
        let mut names =
            [wanted.clone()].into_iter().chain((2..).map(|count| format!("{stem}-{count}.html")));
        pages.extend(
            names
                .find(|name| taken.insert(name.to_lowercase()))
                .map(|name| (name, page(exam, row))),
        );
    }
    if is_zip(place) {
        files::write(
            place,
            archive::zipped(pages.iter().map(|(name, page)| (name.clone(), page.as_bytes())))?,
        )
    } else {
        pages.iter().try_for_each(|(name, page)| files::write(&place.join(name), page))
    }
}

pub fn is_zip(place: &Path) -> bool {
    place.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

fn page(exam: &dyn Exam, row: &Row) -> String {
    let (name, title) = (text(&row.student.name), text(exam.title()));
    let verdict = match row.counted().map(|(_, graded)| graded.report.verdict) {
        _ if row.mark().is_none() => "Not judged",
        None => "No program",
        Some(Code::Accepted) => "Accepted (AC)",
        Some(Code::TimeLimit) => "Time limit exceeded (TLE)",
        Some(Code::MemoryLimit) => "Memory limit exceeded (MLE)",
        Some(Code::RuntimeError) => "Runtime error (RE)",
        Some(Code::WrongAnswer) => "Wrong answer (WA)",
        Some(Code::CompileError) => "Compile error (CE)",
    };
    let mark = row.mark().map(|mark| format!(": {mark} of 100")).unwrap_or_default();
    let notes = each(row.notes(), |note| format!("<p>Note: {}.</p>\n", text(&note)));
    let body = row.counted().map(|(project, graded)| of_program(exam, row, project, graded));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: {name}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n<p>Feedback for {name}</p>\n\
         <p class=\"verdict\">{verdict}{mark}</p>\n{notes}{}</html>\n",
        include_str!("feedback.css"),
        body.unwrap_or_default()
    )
}

fn of_program(exam: &dyn Exam, row: &Row, project: &Project, graded: &Graded) -> String {
    let Graded { report, mark, found, fix } = graded;
    let choice = match row.all.len() {
        1 => String::new(),
        count => format!(", which has the highest mark of your {count}"),
    };
    let tests = each(&report.tests, |test| {
        format!(
            "<tr><td>{}<td>{}<td>{:.3} s, {:.1} MiB\n",
            text(&test.name),
            test.verdict,
            test.seconds,
            test.mib
        )
    });
    let summary =
        format!("<summary>It passes {} of {}.</summary>", report.passed(), report.tests.len());
    let tests = (!tests.is_empty())
        .then(|| format!("<details>{summary}\n<table>\n{tests}</table></details>\n"));
    let sections = [
        ("The mark", mark.as_ref().map(parts)),
        (
            "Why it does not build",
            report.error.as_ref().map(|error| format!("<pre>{}</pre>\n", text(error))),
        ),
        ("An input on which it fails", found.as_ref().map(|found| failure(exam, found))),
        ("The cause", findings(&report.causes)),
        ("A fix", fix.as_ref().map(edits)),
        ("Warnings", findings(&report.warnings)),
        ("The tests", tests),
        ("Your program, as it was judged", Some(source(project, graded))),
    ];
    let sections = sections
        .into_iter()
        .filter_map(|(heading, body)| Some(format!("<h2>{heading}</h2>\n{}", body?)));
    format!(
        "<p>The program is <code>{}</code>{choice}.</p>\n{}",
        text(&project.main().path),
        sections.collect::<String>()
    )
}

fn parts(mark: &Mark) -> String {
    let rows = each(&mark.0, |(why, points)| format!("<tr><td>{}<td>{points}\n", text(why)));
    format!("<table>\n{rows}<tr><th>Mark<th>{}\n</table>\n", mark.total())
}

fn failure(exam: &dyn Exam, found: &Counterexample) -> String {
    let Exhibit { remark, input, outcome, right_answer } =
        exam.exhibit(found, &|scene| scene.to_svg().unwrap_or_default());
    let remark = each(remark, |remark| format!("<p>({})</p>\n", text(&remark)));
    let picture = each(right_answer, |svg| format!("<p>The right answer:</p>\n{svg}"));
    format!(
        "{remark}<pre>{}</pre>\n<pre>{}</pre>\n{picture}",
        text(&input),
        text(outcome.trim_end())
    )
}

fn findings(findings: &[Finding]) -> Option<String> {
    let paragraph =
        |finding: &Finding| format!("<p><b>{}</b>: {}</p>\n", finding.id, prose(&finding.text));
    (!findings.is_empty()).then(|| each(findings, paragraph))
}

fn edits(Fix { changes, proof, .. }: &Fix) -> String {
    let lines = each(changes, |Change { line, before, after }| {
        each(before, |old| format!("<del>{line:>4} - {}</del>\n", text(old)))
            + &each(after, |new| format!("<ins>{line:>4} + {}</ins>\n", text(new)))
    });
    format!("<pre>{lines}</pre>\n<p>{proof}</p>\n")
}

/// The lines that a finding names are marked, if they can only be of this file.
fn source(project: &Project, Graded { report, .. }: &Graded) -> String {
    let named = report.causes.iter().chain(&report.warnings).filter_map(|finding| finding.line);
    let named: BTreeSet<_> =
        named.filter(|_| project.others().all(|other| other.language.is_none())).collect();
    let lines = each(files::decode(&project.main().bytes).lines().zip(1..), |(line, number)| {
        let tag = if named.contains(&number) { "mark" } else { "span" };
        format!("<{tag}>{}</{tag}>\n", text(line))
    });
    format!("<pre class=\"source\">{lines}</pre>\n")
}

fn each<T>(items: impl IntoIterator<Item = T>, html: impl Fn(T) -> String) -> String {
    items.into_iter().map(html).collect()
}

/// Every word that is not our own goes through here.
fn text(words: &str) -> String {
    let is_barred = |found: char| found.is_control() && !"\n\t".contains(found);
    html_escape::encode_quoted_attribute(&words.replace(is_barred, "\u{fffd}")).into()
}

/// What stands between backticks is code.
fn prose(words: &str) -> String {
    crate::pattern::pattern!("`([^`]*)`").replace_all(&text(words), "<code>$1</code>").into()
}
