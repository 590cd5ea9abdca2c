//! What passes here, but may not on a real judge.

use anyhow::Result;
use grid_messages::{joined, tr};
use grid_problems::{CaseStream, TERMINATOR, input_of};
use judge_runner::{Language, pattern};

use super::case_runner::CaseRunner;
use super::finding::{Finding, Id};
use crate::problem::Test;

/// The input for these checks has this many light cases, taken from every tenth generated case so
/// that they have many sizes.
const CASES: usize = 40;
const STRIDE: usize = 10;
/// Each check gets the time limit divided by this.
const TIME_DIVISOR: u32 = 2;

/// Warnings on how a program lays out its lines, and on how it takes the quirks that real judges'
/// files have had, though no statement allows them.
pub fn of_habits(runner: CaseRunner) -> Result<Vec<Finding>> {
    let CaseRunner { problem, grid, program } = runner;
    let stream = CaseStream::new(grid, 0);
    let cases: Vec<_> = stream.step_by(STRIDE).filter(grid.is_light).take(CASES).collect();
    let clean = input_of(&cases);
    let limit = program.time_limit() / TIME_DIVISOR;
    let plain = runner.judge_within(cases, limit)?;
    if plain.run.idle > program.time_limit() {
        return Ok(vec![Finding::new(Id::Waits, tr!("waits-too-long"))]);
    }
    if plain.has_failed() {
        return Ok(Vec::new());
    }
    let fails_on = |input: String| -> Result<bool> {
        let test = Test { input: input.into_bytes().into(), ..plain.test.clone() };
        Ok(problem.judge_within(program, test, limit)?.has_failed())
    };
    let mut warnings = Vec::from_iter(presentation(&plain.run.output, &plain.test.expected));

    let line_ends =
        |trouble| Finding::new(Id::Crlf, joined([trouble, on_words(program.language())]));
    if fails_on(clean.replace('\n', "\r\n"))? {
        warnings.push(line_ends(tr!("fails-with-crlf")));
    } else if fails_on(clean.replace('\n', " \n"))? {
        warnings.push(line_ends(tr!("fails-with-blanks")));
    }

    let ending = |trouble| Finding::new(Id::Terminator, joined([trouble, tr!("stop-at-end")]));
    let unended = clean.trim_end_matches(TERMINATOR);
    if fails_on(format!("{unended}0 0 \n \n"))? {
        warnings.push(ending(tr!("fails-with-two-zeros")));
    } else if fails_on(unended.into())? {
        warnings.push(ending(tr!("fails-with-no-zeros")));
    }
    Ok(warnings)
}

/// The advice to read words, with the way to do that in `language`.
fn on_words(language: Language) -> String {
    match language {
        Language::C | Language::Cpp => tr!("read-words-in-c"),
        Language::Java => tr!("read-words-in-java"),
        Language::Python => tr!("read-words-in-python"),
        _ => tr!("read-words"),
    }
}

/// The warning on an accepted `output` whose layout HDU and UVa would refuse.
pub fn presentation(output: &str, expected: &str) -> Option<Finding> {
    let only_output_has = |form: &regex::Regex| form.is_match(output) && !form.is_match(expected);
    let text = if only_output_has(pattern!(r"[^\S\r\n][\r\n]")) {
        tr!("trailing-blank")
    } else if only_output_has(pattern!(r"\n\r?\n\z")) {
        tr!("trailing-lines")
    } else if only_output_has(pattern!(r"[^\n]\z")) {
        tr!("no-last-line-end")
    } else {
        return None;
    };
    Some(Finding::new(Id::Presentation, text))
}
