//! What a teacher is told of a whole class. It goes by the programs that counted, and what needs the
//! teacher comes first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use judge_runner::Code;
use judge_runner::text::inert;

use crate::classroom::{Graded, Row, Scale};
use crate::console;
use crate::diagnosis::Id;
use crate::problem::Problem;

/// Of tests, and of mistakes.
const MOST_LISTED: usize = 5;

/// How the class has done on one test.
struct TestTally<'a> {
    name: &'a str,
    failed: usize,
    ran: usize,
}

pub fn of(problem: &Problem, rows: &[&Row], scale: Scale, has_pages: bool) -> String {
    let graded: Vec<_> = rows.iter().filter_map(|row| Some(row.counted()?.1)).collect();
    let failed_tests = failed_tests(&graded);
    let opening = [
        on_unpassed_tests(problem, &failed_tests),
        naming(
            rows,
            |row| row.variation().is_some(),
            "have results that vary from run to run, and need you",
        ),
        naming(rows, |row| row.percent().is_none(), "have no mark, and need you"),
        Some(verdicts(rows, scale)),
    ];
    let paragraphs = [
        Some(opening.into_iter().flatten().collect::<Vec<_>>().join("\n")),
        most_failed(&failed_tests),
        commonest_mistakes(&graded),
        on_encodings(&graded),
        on_optimisation(&graded),
        on_prompts(problem, &graded),
        if has_pages { on_bare_pages(&graded) } else { None },
    ];
    paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// Those that anyone fails, the most failed first.
fn failed_tests<'a>(graded: &[&'a Graded]) -> Vec<TestTally<'a>> {
    let mut tallies = BTreeMap::new();
    for test in graded.iter().flat_map(|one| &one.report.tests) {
        let name = test.name.as_str();
        let tally = tallies.entry(name).or_insert(TestTally { name, failed: 0, ran: 0 });
        tally.ran += 1;
        tally.failed += usize::from(test.verdict != Code::Accepted);
    }
    let mut failed: Vec<_> = tallies.into_values().filter(|tally| tally.failed > 0).collect();
    failed.sort_by_key(|tally| Reverse(tally.failed));
    failed
}

fn on_unpassed_tests(problem: &Problem, failed: &[TestTally]) -> Option<String> {
    let unpassed = failed.iter().filter(|tally| tally.failed == tally.ran);
    let names: Vec<_> = unpassed.map(|tally| inert(tally.name)).collect();
    let tests = match names.len() {
        0 => return None,
        1 => "test",
        _ => "tests",
    };
    let names = console::first_few(&names, MOST_LISTED);
    let advice = if problem.kind.has_solver() {
        ""
    } else {
        " A test may be wrong; a right solution as --reference would show that."
    };
    Some(console::wrapped(&format!("Nobody passes {tests} {names}.{advice}")))
}

/// A sentence that names the students who are `picked`, if there are any.
fn naming(rows: &[&Row], picked: fn(&Row) -> bool, trouble: &str) -> Option<String> {
    let names: Vec<_> =
        rows.iter().filter(|row| picked(row)).map(|row| inert(&row.student.name)).collect();
    let count = names.len();
    (count > 0)
        .then(|| console::wrapped(&format!("{count} student(s) {trouble}: {}.", names.join(", "))))
}

fn verdicts(rows: &[&Row], scale: Scale) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for row in rows {
        let code = row.counted().map(|(_, graded)| graded.report.verdict);
        *counts.entry((code.is_none(), code, row.verdict())).or_default() += 1;
    }
    let counts: Vec<_> =
        counts.iter().map(|((.., verdict), count)| format!("{count} {verdict}")).collect();
    let marks: Vec<_> = rows.iter().filter_map(|row| Some(scale.of(row.percent()?))).collect();
    let mean = marks.iter().sum::<f64>() / marks.len() as f64;
    let mean = if marks.is_empty() {
        String::new()
    } else {
        format!(" The mean mark is {mean:.1} of {}.", scale.0)
    };
    format!("{} student(s): {}.{mean}", rows.len(), counts.join(", "))
}

fn most_failed(failed: &[TestTally]) -> Option<String> {
    let line = |TestTally { name, failed, ran }: &TestTally| {
        format!("{failed} of {ran} students fail test {}", inert(name))
    };
    let lines: Vec<_> = failed.iter().take(MOST_LISTED).map(line).collect();
    (!lines.is_empty()).then(|| format!("The most-failed tests:\n{}", lines.join("\n")))
}

fn commonest_mistakes(graded: &[&Graded]) -> Option<String> {
    let mut mistakes = BTreeMap::<_, (usize, &str)>::new();
    for cause in graded.iter().flat_map(|one| &one.report.causes) {
        if ![Id::Pattern, Id::Encoding].contains(&cause.id) {
            mistakes.entry(cause.id).or_insert((0, &cause.text)).0 += 1;
        }
    }
    let mut mistakes = Vec::from_iter(mistakes);
    mistakes.sort_by_key(|&(_, (count, _))| Reverse(count));
    let line = |(id, (count, text)): (Id, (usize, &str))| {
        let mut sentences = text.split_inclusive(". ").flat_map(|part| part.split_inclusive('。'));
        console::wrapped(&format!(
            "{count} × {id}: {}",
            sentences.next().unwrap_or_default().trim_end()
        ))
    };
    let lines: Vec<_> = mistakes.into_iter().take(MOST_LISTED).map(line).collect();
    (!lines.is_empty()).then(|| {
        format!("The commonest mistakes, each with one student's example:\n{}", lines.join("\n"))
    })
}

fn count_with(graded: &[&Graded], id: Id) -> usize {
    graded.iter().filter(|one| one.report.causes.iter().any(|cause| cause.id == id)).count()
}

fn on_encodings(graded: &[&Graded]) -> Option<String> {
    let count = count_with(graded, Id::Encoding);
    (count > 0).then(|| {
        console::wrapped(&format!(
            "For {count} program(s) an encoding was guessed wrongly. The guess follows your language, so give \
             `--lang zh` for GBK, or grade under the files' own locale, such as LANGUAGE=zh_TW."
        ))
    })
}

/// Many courses build with no `-O2`, and their students have never seen these failures.
fn on_optimisation(graded: &[&Graded]) -> Option<String> {
    let causes = graded.iter().flat_map(|one| &one.report.causes);
    let count = causes.filter(|cause| cause.is_only_optimized).count();
    (count > 0).then(|| {
        format!("{count} program(s) fail a test only with -O2. If your course does not optimise, give\n`--compiler-flags -O0`.")
    })
}

/// A judge allows no prompts, but a teacher may.
fn on_prompts(problem: &Problem, graded: &[&Graded]) -> Option<String> {
    let count = count_with(graded, Id::ExtraOutput);
    let is_strict = problem.kind.could_allow_prompts();
    (is_strict && count > 0).then(|| format!("{count} program(s) print more than the answers. If prompts may come first, give\n`--compare ending`."))
}

fn on_bare_pages(graded: &[&Graded]) -> Option<String> {
    let failures = graded.iter().filter_map(|one| one.failure.as_ref());
    let count = failures.filter(|failure| failure.view.is_none()).count();
    (count > 0).then(|| {
        format!("{count} page(s) show no failing input, as those tests are secret. To show one, give\n`--show-tests`.")
    })
}
