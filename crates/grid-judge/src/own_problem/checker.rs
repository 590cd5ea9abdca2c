//! Whether an output is right.

use std::path::MAIN_SEPARATOR;

use anyhow::{Result, bail};
use judge_runner::text::{excerpt, inert};
use judge_runner::{Ending, Program, Scratch, Supervision, compare, files, text};

use super::default_validator::Flags;
use crate::problem::{Checker, Test};

/// A validator's exit codes.
const ACCEPTED: Ending = Ending::Exit(42);
const REJECTED: Ending = Ending::Exit(43);

pub enum Comparison {
    /// As for the built-in problems.
    Lines,
    /// The package format's default output validator.
    Tokens,
    /// A package's own, all of which must accept.
    Validators(Vec<Program>),
}

impl Checker for Comparison {
    fn complaint(&self, test: &Test, output: &str) -> Result<Option<String>> {
        match self {
            Self::Lines => {
                let first = compare::differences(&test.expected, output).next();
                Ok(first.map(|line| format!("line {}\n{}", line.case + 1, line.contrast())))
            }
            Self::Tokens => Ok(Flags::parse(&test.flags)?.complaint(&test.expected, output)),
            Self::Validators(all) => all
                .iter()
                .find_map(|validator| ask(validator, test, output).transpose())
                .transpose(),
        }
    }
}

fn ask(validator: &Program, test: &Test, output: &str) -> Result<Option<String>> {
    const MOST_LINES: usize = 6;
    let scratch = Scratch::new(&Supervision::default())?;
    let [input, answer, feedback] =
        ["test.in", "test.ans", "feedback"].map(|name| scratch.path().join(name));
    files::write(&input, &test.input)?;
    files::write(&answer, &test.expected)?;
    std::fs::create_dir(&feedback)?;
    let places = [
        input.display().to_string(),
        answer.display().to_string(),
        format!("{}{MAIN_SEPARATOR}", feedback.display()),
    ];
    let run = validator.execute(&[&places, &test.flags[..]].concat(), output.as_bytes())?;
    match run.measured.ending {
        ACCEPTED => Ok(None),
        REJECTED => {
            let messages = ["teammessage.txt", "judgemessage.txt"]
                .map(|name| files::read(&feedback.join(name)));
            let said: Vec<_> = messages.iter().flatten().map(|bytes| text::decode(bytes)).collect();
            let lines = said.iter().flat_map(|text| text.lines()).take(MOST_LINES).map(excerpt);
            let lines: Vec<_> =
                ["The output validator rejects it.".into()].into_iter().chain(lines).collect();
            Ok(Some(lines.join("\n")))
        }
        _ => bail!(
            "on {}, the output validator gives neither 42 nor 43: {}",
            inert(&test.name),
            run.trouble()
        ),
    }
}
