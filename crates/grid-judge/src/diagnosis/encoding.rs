//! Whether a failure comes from our own guess at the encoding of a source or a test.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_874, WINDOWS_1250, WINDOWS_1251,
    WINDOWS_1252, WINDOWS_1253, WINDOWS_1254, WINDOWS_1255, WINDOWS_1256, WINDOWS_1257,
};
use grid_messages::tr;
use judge_runner::{Runnable, Verdict};

use super::finding::{Finding, Id};
use crate::problem::{Problem, Test, TestRun};

/// The encodings that editors save in, where they do not use UTF-8.
static CODE_PAGES: [&Encoding; 14] = [
    GBK,
    BIG5,
    SHIFT_JIS,
    EUC_KR,
    EUC_JP,
    WINDOWS_1252,
    WINDOWS_1250,
    WINDOWS_1251,
    WINDOWS_1253,
    WINDOWS_1254,
    WINDOWS_1255,
    WINDOWS_1256,
    WINDOWS_1257,
    WINDOWS_874,
];

/// The cause, if the output is right once the same bytes are read in another code page.
pub fn misreading(
    problem: &Problem,
    program: &dyn Runnable,
    failure: &TestRun,
) -> Result<Option<Finding>> {
    let TestRun { test, run, verdict } = failure;
    if !matches!(verdict, Verdict::Rejected(_)) || run.output.is_ascii() || failure.is_bulky() {
        return Ok(None);
    }
    let of_source = program.guessed_encoding();
    let [of_input, of_answer] = test.guessed_encodings;
    let mut tried = BTreeSet::from([(run.output.clone(), String::clone(&test.expected))]);
    for other in CODE_PAGES {
        let Some(expected) = reread(&test.expected, of_answer, other) else { continue };
        // An output takes its words from the source or from the input.
        for (of_output, origin) in [(of_source, "source"), (of_input, "test")] {
            let Some(output) = reread(&run.output, of_output, other) else { continue };
            if !tried.insert((output.clone(), expected.clone())) {
                continue;
            }
            let reread_test = Test { expected: Arc::new(expected.clone()), ..test.clone() };
            if problem.accepts(&reread_test, &output)? {
                return Ok(Some(if output == run.output {
                    misread("test", of_answer, other)
                } else {
                    misread(origin, of_output, other)
                }));
            }
        }
    }
    Ok(None)
}

/// The cause that says that `file` was taken to be in the encoding `guess`, and is in `other`.
fn misread(file: &str, guess: Option<&'static Encoding>, other: &'static Encoding) -> Finding {
    let guess = guess.map_or("", Encoding::name);
    Finding::new(Id::Encoding, tr!("misread", file, guess, other = other.name()))
}

/// What `text` would be, had its bytes been read as `other` and not as the `guess`.
fn reread(
    text: &str,
    guess: Option<&'static Encoding>,
    other: &'static Encoding,
) -> Option<String> {
    let Some(guess) = guess else { return Some(text.into()) };
    other.decode_without_bom_handling_and_without_replacement(&guess.encode(text).0).map(Into::into)
}
