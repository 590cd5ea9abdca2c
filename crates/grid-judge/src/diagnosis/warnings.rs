//! What passes here, but may not on a real judge.

use anyhow::Result;
use grid_problems::{CaseStream, TERMINATOR, input_of};
use judge_runner::{Language, Verdict, pattern};

use crate::diagnosis::case_runner::CaseRunner;
use crate::diagnosis::{Finding, Id};

/// How it lays out its lines, and how it takes the quirks that real judges' files have had, though
/// no statement allows them.
pub fn of_habits(CaseRunner { problem, program }: CaseRunner) -> Result<Vec<Finding>> {
    let stream = CaseStream::new(problem, 0).map(|(_, case)| case);
    let cases: Vec<_> = stream.step_by(10).filter(problem.is_light).take(40).collect();
    let (clean, expected) = (input_of(&cases), problem.answers(&cases));
    let unended = clean.trim_end_matches(TERMINATOR);
    let judge =
        |input: &str| program.judge_within(input.as_bytes(), &expected, program.time_limit() / 2);
    let plain = judge(&clean)?;
    if plain.idle > program.time_limit() {
        let text = "it waits for longer than the time limit, which a judge that goes by the clock \
            refuses. Remove any `sleep` or pause.";
        return Ok(vec![Finding::new(Id::Waits, text)]);
    }
    if plain.verdict != Verdict::Accepted {
        return Ok(Vec::new());
    }
    let mut warnings = Vec::from_iter(presentation(&plain.output, &expected));
    for (id, cure, quirks) in [
        (
            Id::Crlf,
            match program.language() {
                Language::C | Language::Cpp => {
                    "Read words, as `scanf(\"%s\")` and `cin >>` do, and not single characters or whole lines."
                }
                Language::Java => "Read words, as `Scanner.next()` does, or `trim()` each line.",
                Language::Python => {
                    "Read words, with `sys.stdin.read().split()`, or `strip()` each line."
                }
                _ => "Read words, and not single characters or whole lines.",
            },
            [
                ("CRLF line ends", clean.replace('\n', "\r\n")),
                ("trailing blanks", clean.replace('\n', " \n")),
            ],
        ),
        (
            Id::Terminator,
            "Stop when three numbers cannot be read, or when the first is 0.",
            [
                ("`0 0` as its last line", format!("{unended}0 0 \n \n")),
                ("no `0 0 0` terminator", unended.into()),
            ],
        ),
    ] {
        let mut troubles = Vec::new();
        for (quirk, input) in quirks {
            match judge(&input)?.verdict {
                Verdict::Accepted => {}
                Verdict::WrongAnswer(line) if line.expected.is_none() => {
                    troubles.push(format!("an extra line on input with {quirk}"));
                }
                verdict => troubles.push(format!("{} on input with {quirk}", verdict.code())),
            }
        }
        if !troubles.is_empty() {
            let text =
                format!("{}, which a judge's file may have. {cure}", troubles.join(", and "));
            warnings.push(Finding::new(id, text));
        }
    }
    Ok(warnings)
}

/// `output` is right but for its layout.
pub fn presentation(output: &str, expected: &str) -> Option<Finding> {
    let has_alone = |form: &regex::Regex| form.is_match(output) && !form.is_match(expected);
    let fault = if has_alone(pattern!(r"[^\S\r\n][\r\n]")) {
        "a line ends in a blank"
    } else if has_alone(pattern!(r"\n\r?\n\z")) {
        "empty lines follow the last answer"
    } else if has_alone(pattern!(r"[^\n]\z")) {
        "the last line has no line end"
    } else {
        return None;
    };
    let text = format!(
        "{fault}. HDU and UVa refuse that, as a Presentation Error or a Wrong Answer. End each \
         answer with one line end and nothing else."
    );
    Some(Finding::new(Id::Presentation, text))
}
