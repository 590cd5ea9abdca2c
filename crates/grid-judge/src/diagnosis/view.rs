//! A failure as a person is shown it.

use std::slice;

use grid_messages::tr;
use grid_problems::{Draw, GridProblem, input_of};
use judge_runner::text::{excerpt, inert};
use judge_runner::{Verdict, text};

use crate::problem::{Problem, TestRun};

pub struct FailureView {
    /// A sentence that says which input it is, or which part of it is shown.
    pub caption: String,
    pub input: String,
    /// What was expected, and what the program did.
    pub outcome: String,
    pub right_answer: Option<String>,
}

impl FailureView {
    /// An input or an output that is just text is cut short after `most_lines`.
    pub fn new(problem: &Problem, failure: &TestRun, draw: Draw, most_lines: usize) -> Self {
        match problem.grid {
            Some(grid) => Self::of_cases(grid, failure, draw),
            None => Self::of_text(failure, most_lines),
        }
    }

    fn of_cases(grid: &GridProblem, failure: &TestRun, draw: Draw) -> Self {
        const MOST_SHOWN: usize = 4;
        let (cases, run, count) = (&failure.test.cases, &failure.run, failure.test.cases.len());
        let are_copies = count > 1 && cases.iter().all(|case| *case == cases[0]);
        let is_wrong = matches!(run.verdict, Verdict::WrongAnswer(_));
        let alone = failure.culprit().filter(|_| count > MOST_SHOWN || are_copies && !is_wrong);
        let caption = match alone {
            None => tr!("fails-on-input"),
            Some(_) if are_copies => tr!("fails-on-copies", count),
            Some(_) => tr!("fails-on-many", count),
        };
        let outcome = match &run.verdict {
            Verdict::WrongAnswer(difference) if count == 1 && difference.case == 0 => {
                difference.contrast()
            }
            Verdict::RuntimeError(how) => tr!("ends-with", how),
            verdict => verdict.to_string(),
        };
        let right_answer = failure.culprit().map(|case| (grid.explain)(case, draw));
        Self {
            caption,
            input: input_of(alone.map_or(cases, slice::from_ref)),
            outcome,
            right_answer,
        }
    }

    fn of_text(failure @ TestRun { test, run }: &TestRun, most_lines: usize) -> Self {
        let outcome = match run.verdict {
            Verdict::Rejected(_) => verdict_with_outputs(failure, most_lines),
            _ => run.in_place_of(&opening(&test.expected, most_lines)),
        };
        let caption = tr!("fails-on-test", name = inert(&test.name), bytes = test.input.len());
        Self {
            caption,
            input: opening(&text::decode(&test.input), most_lines),
            outcome,
            right_answer: None,
        }
    }
}

/// The details of a verdict. A wrong output and the answer follow, unless it has shown them whole.
pub fn verdict_with_outputs(TestRun { test, run }: &TestRun, most_lines: usize) -> String {
    let (verdict, outputs) = (run.verdict.to_string(), [&run.output, &*test.expected]);
    let is_shown = |text: &&String| {
        verdict.lines().any(|line| {
            line.split_once([':', '：'])
                .is_some_and(|(_, shown)| shown.trim_start() == text.trim_end())
        })
    };
    if !matches!(run.verdict, Verdict::Rejected(_)) || outputs.iter().all(is_shown) {
        return verdict;
    }
    let [got, expected] = outputs.map(|text| match opening(text, most_lines) {
        lines if lines.trim().is_empty() => format!("  {}", tr!("nothing")),
        lines => textwrap::indent(lines.trim_end(), "  "),
    });
    format!("{verdict}\n\n{}", tr!("both-outputs", got, expected))
}

/// As much of a file as a person will read.
fn opening(text: &str, most_lines: usize) -> String {
    let more = text.lines().count().saturating_sub(most_lines);
    let rest = (more > 0).then(|| tr!("more-lines", more));
    text.lines().take(most_lines).map(excerpt).chain(rest).map(|line| line + "\n").collect()
}
