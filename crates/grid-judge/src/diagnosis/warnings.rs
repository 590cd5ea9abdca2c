//! What passes here, but may not on a real judge.

use anyhow::Result;
use grid_messages::{joined, tr};
use grid_problems::{CaseStream, TERMINATOR, input_of};
use judge_runner::{Language, Verdict, pattern};

use crate::diagnosis::case_runner::CaseRunner;
use crate::diagnosis::{Finding, Id};

/// How it lays out its lines, and how it takes the quirks that real judges' files have had, though
/// no statement allows them.
pub fn of_habits(CaseRunner { problem, program }: CaseRunner) -> Result<Vec<Finding>> {
    let stream = CaseStream::new(problem, 0);
    let cases: Vec<_> = stream.step_by(10).filter(problem.is_light).take(40).collect();
    let (clean, expected) = (input_of(&cases), problem.answers(&cases));
    let unended = clean.trim_end_matches(TERMINATOR);
    let judge =
        |input: &str| program.judge_within(input.as_bytes(), &expected, program.time_limit() / 2);
    let plain = judge(&clean)?;
    if plain.idle > program.time_limit() {
        return Ok(vec![Finding::new(Id::Waits, tr!("waits-too-long"))]);
    }
    if plain.verdict != Verdict::Accepted {
        return Ok(Vec::new());
    }
    let mut warnings = Vec::from_iter(presentation(&plain.output, &expected));
    let read_words = match program.language() {
        Language::C | Language::Cpp => tr!("read-words-in-c"),
        Language::Java => tr!("read-words-in-java"),
        Language::Python => tr!("read-words-in-python"),
        _ => tr!("read-words"),
    };
    let line_ends = [
        (tr!("fails-with-crlf"), clean.replace('\n', "\r\n")),
        (tr!("fails-with-blanks"), clean.replace('\n', " \n")),
    ];
    let endings = [
        (tr!("fails-with-two-zeros"), format!("{unended}0 0 \n \n")),
        (tr!("fails-with-no-zeros"), unended.into()),
    ];
    for (id, cure, quirks) in
        [(Id::Crlf, read_words, line_ends), (Id::Terminator, tr!("stop-at-end"), endings)]
    {
        for (trouble, input) in quirks {
            if judge(&input)?.verdict != Verdict::Accepted {
                warnings.push(Finding::new(id, joined([trouble, cure])));
                break;
            }
        }
    }
    Ok(warnings)
}

/// `output` is right but for its layout.
pub fn presentation(output: &str, expected: &str) -> Option<Finding> {
    let has_alone = |form: &regex::Regex| form.is_match(output) && !form.is_match(expected);
    let text = if has_alone(pattern!(r"[^\S\r\n][\r\n]")) {
        tr!("trailing-blank")
    } else if has_alone(pattern!(r"\n\r?\n\z")) {
        tr!("trailing-lines")
    } else if has_alone(pattern!(r"[^\n]\z")) {
        tr!("no-last-line-end")
    } else {
        return None;
    };
    Some(Finding::new(Id::Presentation, text))
}
