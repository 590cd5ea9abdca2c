//! Finds the right answers in an output that has them in another form, with no knowledge of the problem.

use std::collections::HashSet;

use crate::console::excerpt;
use crate::finding::{Finding, Id};
use crate::fixtures::Test;
use crate::pattern::pattern;

/// The words and signs of all the tests' answers, in lower case.
pub struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub fn of(tests: impl Iterator<Item = Test>) -> Self {
        Self(tests.flat_map(|test| words(&test.expected)).collect())
    }

    /// What is wrong with `output`, if that is only its spacing, the case of its letters, or words
    /// around the answers. A word of the input is data, and so is never forgiven.
    pub fn fault_of_form(&self, test: &Test, output: &str) -> Option<Finding> {
        let data = words(&String::from_utf8_lossy(&test.input));
        let is_word_of =
            |words: &HashSet<String>, token: &str| words.contains(&token.to_lowercase());
        let (mut wanted, mut extra) = (tokens(&test.expected).peekable(), None);
        let is_same = |wanted: &str, found: &str| {
            wanted == found || wanted.eq_ignore_ascii_case(found) && !is_word_of(&data, found)
        };
        for (line, found) in
            output.lines().flat_map(|line| tokens(line).map(move |token| (line, token)))
        {
            if wanted.next_if(|wanted| is_same(wanted, found)).is_none() {
                if is_number(found) || is_word_of(&self.0, found) || is_word_of(&data, found) {
                    return None;
                }
                extra.get_or_insert(line);
            }
        }
        wanted.next().is_none().then(|| match extra {
            Some(line) => Finding::new(
                Id::ExtraOutput,
                format!(
                    "It prints more than the answers, as in `{}`. A judge compares all of standard \
                     output: remove prompts, labels and debug lines.",
                    excerpt(line)
                ),
            ),
            None => Finding::new(
                Id::Wording,
                "Its answers are right here, but for their letter case or spacing. Copy the form of \
                 the statement's sample exactly.",
            ),
        })
    }
}

/// Each number, each run of letters, and each other sign.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"-?[0-9]+(?:\.[0-9]+)?|\w+|\S").find_iter(text).map(|token| token.as_str())
}

fn words(text: &str) -> HashSet<String> {
    tokens(text).filter(|token| !is_number(token)).map(str::to_lowercase).collect()
}

fn is_number(token: &str) -> bool {
    token.contains(|found: char| found.is_ascii_digit())
}

#[test]
fn only_the_form_is_forgiven() {
    let test = |input: &str, expected: &str| Test {
        input: input.into(),
        expected: expected.into(),
        ..Test::default()
    };
    let (first, second) = (test("2 cat dog", "YES\n12 CAT\n"), test("1", "NO\n"));
    let vocabulary = Vocabulary::of([first.clone(), second].into_iter());
    let fault = |output| vocabulary.fault_of_form(&first, output).map(|fault| fault.id);
    assert_eq!(fault("Yes 12  CAT"), Some(Id::Wording));
    assert_eq!(fault("Enter n: YES\n12 CAT."), Some(Id::ExtraOutput));
    for wrong in [
        "YES 12 cat",
        "YES 1 2 CAT",
        "YES -12 CAT",
        "NO YES 12 CAT",
        "YES 12 CAT dog",
        "YES 12",
        "7 YES 12 CAT",
    ] {
        assert_eq!(fault(wrong), None, "{wrong}");
    }
}
