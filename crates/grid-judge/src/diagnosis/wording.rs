//! Finds what is wrong with the form of an output, with no knowledge of the problem.

use std::collections::HashSet;

use grid_messages::tr;
use judge_runner::text::excerpt;
use judge_runner::{Run, pattern};

use super::finding::{Finding, Id};
use crate::problem::{BULKY_BYTES, Test};

/// A label, such as `Case` or `Max:`, is looked for among this many of an answer's first words.
const LABEL_WORDS: usize = 8;

/// The texts of one run.
#[derive(Clone, Copy)]
pub struct Transcript<'a> {
    input: &'a [u8],
    expected: &'a str,
    output: &'a str,
}

impl<'a> Transcript<'a> {
    /// The texts of a `run` on `test`.
    pub fn of(test: &'a Test, run: &'a Run) -> Self {
        Self { input: &test.input, expected: &test.expected, output: &run.output }
    }
}

/// A word of the output that the answer does not have, and the line that it stands in.
struct ExtraWord<'a> {
    line: &'a str,
    word: &'a str,
}

/// The cause, if the output of `failure` has the answer in another form, or has prompts or debug
/// lines too. `others` are the same program's finished runs on other tests.
pub fn fault_of_form(
    failure: Transcript,
    others: &[Transcript],
    allows_prompts: bool,
) -> Option<Finding> {
    let runs = [others, &[failure]].concat();
    let input = String::from_utf8_lossy(&failure.input[..failure.input.len().min(BULKY_BYTES)]);
    let data: HashSet<_> = words(&input).collect();
    let answers: HashSet<_> =
        runs.iter().flat_map(|run| words(run.expected)).map(str::to_lowercase).collect();
    // A number, or a word that some answer has, may be a wrong answer and not extra text.
    let is_foreign = |word: &str| !is_number(word) && !answers.contains(&word.to_lowercase());
    let extra_line = |line| Finding::new(Id::ExtraOutput, tr!("extra-line", line = excerpt(line)));

    let extra = extra_words(failure, &data, allows_prompts);
    if extra.as_ref().is_some_and(Vec::is_empty) {
        return Some(Finding::new(Id::Wording, tr!("wrong-form")));
    }
    if !allows_prompts
        && let Some(line) = prompt(failure, &runs)
        && words(line).any(is_foreign)
    {
        return Some(extra_line(line));
    }
    let first = extra?.into_iter().find(|extra| {
        is_foreign(extra.word) && !data.contains(extra.word) && is_prose(extra, failure.output)
    })?;
    Some(extra_line(first.line))
}

/// Whether an extra word of `output` reads as a part of a prompt or a label. A drawing does not, nor
/// does a later line with one plain word: either may be a wrong answer.
fn is_prose(&ExtraWord { line, word }: &ExtraWord, output: &str) -> bool {
    if word.ends_with([':', '?', '>', '=']) {
        return true;
    }
    let is_first_line = output.trim_start().starts_with(line);
    let is_lone_word = line.trim() == word && word.is_ascii();
    word.contains(char::is_alphabetic) && (is_first_line || !is_lone_word)
}

/// The output's other words, if it has all the answer's words in their order. `data` are the words of
/// the input.
fn extra_words<'a>(
    run: Transcript<'a>,
    data: &HashSet<&str>,
    allows_prompts: bool,
) -> Option<Vec<ExtraWord<'a>>> {
    // The letter case of a word of the input may be the very thing that is asked.
    let is_same = |wanted: &str, found: &str| {
        wanted == found || (wanted.eq_ignore_ascii_case(found) && !data.contains(found))
    };
    let mut wanted: Vec<_> = words(run.expected).collect();
    let found: Vec<_> =
        run.output.lines().flat_map(|line| words(line).map(move |word| (line, word))).collect();
    let mut extra = Vec::new();
    // Words are matched from the end, since a prompt may hold the answer's own words.
    for (line, word) in found.into_iter().rev() {
        match wanted.last() {
            Some(last) if is_same(last, word) => {
                wanted.pop();
            }
            None if allows_prompts => break,
            _ => extra.push(ExtraWord { line, word }),
        }
    }
    extra.reverse();
    if wanted.is_empty() { Some(extra) } else { None }
}

/// The first line of the text that the program prints in all its `runs` before any answer.
fn prompt<'a>(failure: Transcript<'a>, runs: &[Transcript]) -> Option<&'a str> {
    let Transcript { expected, output, .. } = failure;
    let length = runs.iter().map(|run| common_prefix_length(output, run.output)).min()?;
    let opening = &output[..length];
    let goes_on = runs.iter().any(|run| run.output.trim_end().len() > opening.len());
    let has_more = words(output).count() > words(expected).count()
        || output.trim_end().strip_suffix(expected.trim()) == Some(opening);
    // If the output lacks a label that every answer has, its opening is that label misworded.
    let is_label =
        |word: &&str| !is_number(word) && runs.iter().all(|run| run.expected.contains(word));
    let has_labels =
        words(expected).take(LABEL_WORDS).filter(is_label).all(|label| output.contains(label));
    if goes_on && has_more && has_labels { opening.trim().lines().next() } else { None }
}

/// The length in bytes of the text with which both `one` and `other` start.
fn common_prefix_length(one: &str, other: &str) -> usize {
    let pairs = one.chars().zip(other.chars());
    pairs.take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
}

fn is_number(word: &str) -> bool {
    pattern!(r"^[-+.,\d]+$").is_match(word)
}

/// The words of `text`. Besides a blank, a prompt's last sign or the end of Chinese text ends a word,
/// since the answer may follow a prompt with no blank.
fn words(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"[^\s[:ascii:]]+|[[:ascii:]--[\s:?>=]]*[:?>=]+|[[:ascii:]--[\s:?>=]]+")
        .find_iter(text)
        .map(|word| word.as_str())
}

#[test]
fn only_a_fault_of_form_is_named() {
    let fault = |runs: &[(&str, &str, &str)]| {
        let runs: Vec<_> = runs
            .iter()
            .map(|&(input, expected, output)| Transcript {
                input: input.as_bytes(),
                expected,
                output,
            })
            .collect();
        fault_of_form(runs[0], &runs[1..], false).map(|fault| fault.id)
    };
    let of_cats = |output| fault(&[("2 cat dog", "YES\n12 CAT\n", output), ("0", "NO", "NO")]);
    assert_eq!(of_cats("Yes 12  CAT"), Some(Id::Wording));
    for prompted in [
        "Give 2 numbers:\nYES\n12 CAT",
        "n?YES\nSum=12 CAT",
        "请输入YES\n12 CAT",
        "Input\nYES 12 CAT",
        "> YES 12 CAT",
    ] {
        assert_eq!(of_cats(prompted), Some(Id::ExtraOutput), "{prompted}");
    }
    for wrong in [
        "YES 12 cat",
        "YES 1 2 CAT",
        "YES -12 CAT",
        "NO\nYES 12 CAT",
        "YES 12 CAT dog",
        "YES 12",
        "7 YES 12 CAT",
    ] {
        assert_eq!(of_cats(wrong), None, "{wrong}");
    }
    let of_two = |answers: [&str; 2], outputs: [&str; 2]| {
        fault(&[("a", answers[0], outputs[0]), ("b", answers[1], outputs[1])])
    };
    for prompted in [["n: 4", "n: 5"], ["number3", "number5"], ["a\n3", "a\n5"]] {
        assert_eq!(of_two(["3", "5"], prompted), Some(Id::ExtraOutput), "{prompted:?}");
    }
    assert_eq!(of_two(["3", "5"], ["No idea", "No idea"]), None);
    assert_eq!(of_two(["Max: 3", "Max: 5"], ["The most is 3", "The most is 5"]), None);
    assert_eq!(of_two(["1 2", "1"], ["0 1 2", "0 1"]), None);
    assert_eq!(of_two(["*\n**", "*"], ["*\n**\n***", "*\n**"]), None);
}
