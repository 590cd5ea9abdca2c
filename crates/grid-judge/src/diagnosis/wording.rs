//! Finds the right answers in an output that has them in another form, with no knowledge of the problem.

use std::collections::HashSet;

use judge_runner::pattern;
use judge_runner::text::excerpt;

use crate::diagnosis::{Finding, Id};
use crate::problem::Test;

/// What is wrong with `output`, if it has all the answer's words, in order.
pub fn fault_of_form(test: &Test, output: &str) -> Option<Finding> {
    let input = String::from_utf8_lossy(&test.input);
    let data: HashSet<_> = words(&input).collect();
    // A word of the input is data, so its letter case may be the very thing that is asked.
    let is_same = |wanted: &str, found: &str| {
        wanted == found || wanted.eq_ignore_ascii_case(found) && !data.contains(found)
    };
    let expected: Vec<_> = words(&test.expected).collect();
    let found: Vec<_> =
        output.lines().flat_map(|line| words(line).map(move |word| (line, word))).collect();
    // From the end, since a prompt may hold the answer's own words.
    let (mut wanted, mut extra) = (expected.iter().rev().peekable(), Vec::new());
    for &(line, word) in found.iter().rev() {
        if wanted.next_if(|wanted| is_same(wanted, word)).is_none() {
            extra.push((line, word));
        }
    }
    if wanted.next().is_some() {
        return None;
    } else if extra.is_empty() {
        let text = "Its words are right here, but their letter case or the blanks between them are not. \
            Copy the form of the sample exactly.";
        return Some(Finding::new(Id::Wording, text));
    }

    // A lone word may be a second answer, and so may numbers.
    let expected: HashSet<_> = expected.into_iter().collect();
    let is_prose = |&&(line, word): &&(&str, &str)| {
        let is_alone =
            line.trim() == word && !word.contains(|found: char| !found.is_ascii_alphanumeric());
        word.contains(char::is_alphabetic)
            && !is_alone
            && !data.contains(word)
            && !expected.contains(word)
    };
    let (line, _) = extra.iter().rev().find(is_prose)?;
    let text = format!(
        "It prints more than the answers, as in `{}`. A judge compares all of standard output: remove \
         prompts, labels and debug lines.",
        excerpt(line)
    );
    Some(Finding::new(Id::ExtraOutput, text))
}

/// A prompt's last sign ends a word too, as the answer may follow with no blank.
fn words(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"[^\s:?>=：？]*[:?>=：？]+|[^\s:?>=：？]+").find_iter(text).map(|word| word.as_str())
}

#[test]
fn only_a_fault_of_form_is_named() {
    let fault = |input: &str, expected: &str, output| {
        let test = Test { input: input.into(), expected: expected.into(), ..Test::default() };
        fault_of_form(&test, output).map(|fault| fault.id)
    };
    let of_cats = |output| fault("2 cat dog", "YES\n12 CAT\n", output);
    assert_eq!(of_cats("Yes 12  CAT"), Some(Id::Wording));
    for prompted in ["Give 2 numbers:\nYES\n12 CAT", "n?YES\nSum=12 CAT", "请输入\nYES\n12 CAT"]
    {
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
    assert_eq!(fault("3", "*\n**\n***\n", "***\n**\n*\n"), None);
    assert_eq!(fault("a-b", "ab\n", "a b\n"), None);
}
