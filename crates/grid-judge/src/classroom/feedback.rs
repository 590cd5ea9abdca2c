//! A student's feedback, as one HTML file that loads nothing and runs nothing.

use std::collections::BTreeSet;

use judge_repair::{Change, Fix};
use judge_runner::{Code, Project, pattern, text};

use super::mark::Scale;
use super::marking::{Graded, Marker, NoMark};
use super::row::Row;
use crate::classroom::Student;
use crate::diagnosis::repair::Proof;
use crate::diagnosis::{FailureView, Finding, Id, TestResult};
use crate::problem::{Problem, TestRun};

/// How every page starts.
const OPENING: &str = "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
    <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n";

pub fn is_page(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING.as_bytes())
}

/// A file name for each student's page. No two are the same, even but for letter case.
pub fn page_names(students: &[Student]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name = |Student { page_name, .. }: &Student| {
        let stem = page_name.trim_end_matches(".html");
        let numbered = (2..usize::MAX).map(|count| format!("{stem}-{count}.html"));
        [page_name.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| taken.insert(name.to_lowercase()))
    };
    students.iter().filter_map(name).collect()
}

pub fn page(marker: &Marker, row: &Row, scale: Scale) -> String {
    let (name, title) = (escaped(&row.student.name), escaped(&marker.problem.title));
    let judged =
        row.counted().filter(|(_, graded)| !matches!(graded.score, Err(NoMark::OurFailure)));
    let verdict =
        match judged.map(|(_, graded)| graded.report.verdict).filter(|_| row.percent().is_some()) {
            None | Some(Code::JudgeError) => "Not marked",
            Some(Code::Accepted) => "Accepted (AC)",
            Some(Code::TimeLimit) => "Time limit exceeded (TLE)",
            Some(Code::MemoryLimit) => "Memory limit exceeded (MLE)",
            Some(Code::RuntimeError) => "Runtime error (RE)",
            Some(Code::WrongAnswer) => "Wrong answer (WA)",
            Some(Code::CompileError) => "Compile error (CE)",
        };
    let mark = each(row.percent(), |percent| format!(": {} of {}", scale.of(percent), scale.0));
    let notes = each(row.notes(), |note| format!("<p>Note: {}.</p>\n", escaped(&note)));
    let body = each(judged, |(project, graded)| of_program(marker, row, project, graded));
    format!(
        "{OPENING}<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: {name}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n<p>Feedback for {name}</p>\n\
         <p class=\"verdict\">{verdict}{mark}</p>\n{notes}{body}</html>\n",
        include_str!("feedback.css")
    )
}

fn of_program(marker: &Marker, row: &Row, project: &Project, graded: &Graded) -> String {
    let Graded { report, score, found, fix } = graded;
    let choice = match row.all.len() {
        1 => String::new(),
        count => format!(", which has the highest mark of your {count}"),
    };
    // With no failure, a warning may come from any test.
    let is_secret =
        found.as_ref().map_or(marker.keeps_secrets, |found| marker.is_secret(&found.test.name));
    let failure = found.as_ref().map(|found| {
        if is_secret {
            "<p>It fails only on tests that are not shown.</p>\n".into()
        } else {
            failure(marker.problem, found)
        }
    });
    let sections = [
        ("The mark", score.as_ref().ok().map(|score| format!("<p>{score}</p>\n"))),
        (
            "Why it does not build",
            report.error.as_ref().map(|error| format!("<pre>{}</pre>\n", escaped(error))),
        ),
        ("An input on which it fails", failure),
        ("The cause", findings(&report.causes, is_secret)),
        ("A fix", fix.as_ref().map(edits)),
        ("Warnings", findings(&report.warnings, is_secret)),
        ("The tests", tests(marker, &report.tests)),
        ("Your program, as it was judged", Some(source(project, graded))),
    ];
    let sections = sections
        .into_iter()
        .filter_map(|(heading, body)| Some(format!("<h2>{heading}</h2>\n{}", body?)));
    format!(
        "<p>The program is <code>{}</code>{choice}.</p>\n{}",
        escaped(&project.main().path),
        sections.collect::<String>()
    )
}

/// A secret test's name may describe it, and a program can spell out its input in time or memory.
fn tests(marker: &Marker, tests: &[TestResult]) -> Option<String> {
    let rows =
        each(tests.iter().zip(1..), |(TestResult { name, verdict, seconds, mib }, number)| {
            let remark = if marker.counts(name) { "" } else { " (does not count)" };
            if marker.is_secret(name) {
                format!("<tr><td>test {number}{remark}<td>{verdict}<td>\n")
            } else {
                format!(
                    "<tr><td>{}{remark}<td>{verdict}<td>{seconds:.3} s, {mib:.1} MiB\n",
                    escaped(name)
                )
            }
        });
    (!rows.is_empty()).then(|| {
        format!(
            "<details><summary>The verdict on each</summary>\n<table>\n{rows}</table></details>\n"
        )
    })
}

fn failure(problem: &Problem, found: &TestRun) -> String {
    let FailureView { remark, input, outcome, right_answer } =
        FailureView::new(problem, found, &|scene| scene.to_svg().unwrap_or_default());
    let remark = each(remark, |remark| format!("<p>({})</p>\n", escaped(&remark)));
    let picture = each(right_answer, |svg| format!("<p>The right answer:</p>\n{svg}"));
    format!(
        "{remark}<pre>{}</pre>\n<pre>{}</pre>\n{picture}",
        escaped(&input),
        escaped(outcome.trim_end())
    )
}

fn findings(findings: &[Finding], is_secret: bool) -> Option<String> {
    let paragraph = |finding: &Finding| {
        let words = if is_secret { without_test_data(finding) } else { finding.text.clone() };
        format!("<p><b>{}</b>: {}</p>\n", finding.id, prose(&words))
    };
    (!findings.is_empty()).then(|| each(findings, paragraph))
}

/// Only the words that are known to quote nothing from a run are kept.
fn without_test_data(Finding { id, text, line, .. }: &Finding) -> String {
    let place = each(line, |line| format!(" at line {line}"));
    match id {
        Id::Wording
        | Id::NoOutput
        | Id::Flaky
        | Id::Waits
        | Id::Endless
        | Id::Presentation
        | Id::JavaMain
        | Id::Dialect
        | Id::Compiler => text.clone(),
        Id::ExtraOutput => {
            "Your program prints more than the answers. Remove prompts and debug lines.".into()
        }
        Id::StopsEarly => "Your program stops before it has printed all the answers.".into(),
        Id::ExitCode => "Your program ends with an exit code other than 0.".into(),
        Id::BigTable => "Your program exceeds the memory limit even on a tiny input.".into(),
        Id::Exception => format!("Your program stops{place} with an exception."),
        Id::UndefinedBehaviour => {
            format!("Your program does something undefined{place}, such as reading past an array.")
        }
        _ => "This shows on a test that is not a sample.".into(),
    }
}

fn edits(Fix { changes, proof, .. }: &Fix<Proof>) -> String {
    let lines = each(changes, |Change { line, before, after }| {
        each(before, |old| format!("<del>{line:>4} - {}</del>\n", escaped(old)))
            + &each(after, |new| format!("<ins>{line:>4} + {}</ins>\n", escaped(new)))
    });
    format!("<pre>{lines}</pre>\n<p>{proof}</p>\n")
}

/// The lines that a finding names are marked, if they can only be of this file.
fn source(project: &Project, Graded { report, .. }: &Graded) -> String {
    let named = report.causes.iter().chain(&report.warnings).filter_map(|finding| finding.line);
    let named: BTreeSet<_> =
        named.filter(|_| project.others().all(|other| other.language.is_none())).collect();
    let lines = each(text::decode(&project.main().bytes).lines().zip(1..), |(line, number)| {
        let tag = if named.contains(&number) { "mark" } else { "span" };
        format!("<{tag}>{}</{tag}>\n", escaped(line))
    });
    format!("<pre class=\"source\">{lines}</pre>\n")
}

fn each<T>(items: impl IntoIterator<Item = T>, html: impl Fn(T) -> String) -> String {
    items.into_iter().map(html).collect()
}

/// Every word that is not our own goes through here.
fn escaped(words: &str) -> String {
    let is_barred = |found: char| found.is_control() && !"\n\t".contains(found);
    html_escape::encode_quoted_attribute(&words.replace(is_barred, "\u{fffd}")).into()
}

/// What stands between backticks is code.
fn prose(words: &str) -> String {
    pattern!("`([^`]*)`").replace_all(&escaped(words), "<code>$1</code>").into()
}
