//! A failure as a person is shown it.

use std::slice;

use grid_problems::{Draw, GridProblem, input_of};
use judge_runner::text::{excerpt, inert};
use judge_runner::{Verdict, text};

use crate::problem::{Problem, TestRun};

pub struct FailureView {
    /// Which input it is, or which part of it is shown.
    pub remark: Option<String>,
    pub input: String,
    /// What was expected, and what the program did.
    pub outcome: String,
    pub right_answer: Option<String>,
}

impl FailureView {
    pub fn new(problem: &Problem, failure: &TestRun, draw: Draw) -> Self {
        problem
            .grid
            .map_or_else(|| Self::of_text(failure), |grid| Self::of_cases(grid, failure, draw))
    }

    fn of_cases(grid: &GridProblem, failure: &TestRun, draw: Draw) -> Self {
        const MOST_SHOWN: usize = 4;
        let (cases, run, count) = (&failure.test.cases, &failure.run, failure.test.cases.len());
        let alone = failure.culprit().filter(|_| count > MOST_SHOWN);
        let remark = alone.map(|culprit| {
            if cases.iter().all(|case| case == culprit) {
                format!("{count} copies of this case")
            } else {
                format!("{count} cases, this one among them")
            }
        });
        let shown = alone.map_or(&cases[..], slice::from_ref);
        let outcome = match run.verdict {
            Verdict::WrongAnswer(_) => run.verdict.to_string(),
            _ => run.in_place_of(&grid.answers(shown)),
        };
        let right_answer = failure.culprit().map(|case| (grid.explain)(case, draw));
        Self { remark, input: input_of(shown), outcome, right_answer }
    }

    fn of_text(failure @ TestRun { test, run }: &TestRun) -> Self {
        const MOST_LINES: usize = 30;
        let outcome = match run.verdict {
            Verdict::Rejected(_) => verdict_with_outputs(failure, MOST_LINES),
            _ => run.in_place_of(&opening(&test.expected, MOST_LINES)),
        };
        let remark = Some(format!("{}, {} bytes", inert(&test.name), test.input.len()));
        Self {
            remark,
            input: opening(&text::decode(&test.input), MOST_LINES),
            outcome,
            right_answer: None,
        }
    }
}

/// The details of a verdict. A wrong output and the answer follow, unless it has shown them whole.
pub fn verdict_with_outputs(TestRun { test, run }: &TestRun, most_lines: usize) -> String {
    let (verdict, outputs) = (run.verdict.to_string(), [&run.output, &test.expected]);
    let is_shown = |text: &&String| {
        verdict.lines().any(|line| {
            line.split_once(':').is_some_and(|(_, shown)| shown.trim_start() == text.trim_end())
        })
    };
    if !matches!(run.verdict, Verdict::Rejected(_)) || outputs.iter().all(is_shown) {
        return verdict;
    }
    let [got, expected] = outputs.map(|text| match opening(text, most_lines) {
        lines if lines.trim().is_empty() => "  (nothing)".into(),
        lines => textwrap::indent(lines.trim_end(), "  "),
    });
    format!("{verdict}\n\nIts output:\n{got}\nThe expected output:\n{expected}")
}

/// As much of a file as a person will read.
fn opening(text: &str, most_lines: usize) -> String {
    let more = text.lines().count().saturating_sub(most_lines);
    let rest = (more > 0).then(|| format!("… and {more} more line(s)"));
    text.lines().take(most_lines).map(excerpt).chain(rest).map(|line| line + "\n").collect()
}
