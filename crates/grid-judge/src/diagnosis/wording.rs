//! Finds what is wrong with the form of an output, with no knowledge of the problem.

use std::collections::HashSet;

use grid_messages::tr;
use judge_runner::pattern;
use judge_runner::text::excerpt;

use crate::diagnosis::{Finding, Id};
use crate::problem::{BULKY_BYTES, TestRun};

/// `others` are the same program's runs on other tests.
pub fn fault_of_form(
    failure: &TestRun,
    others: &[TestRun],
    allows_prompts: bool,
) -> Option<Finding> {
    if failure.is_bulky() {
        return None;
    }
    let others = others.iter().filter(|other| other.run.has_ended());
    let runs: Vec<_> = others.chain([failure]).collect();
    let input = &failure.test.input;
    let input = String::from_utf8_lossy(&input[..input.len().min(BULKY_BYTES)]);
    let data: HashSet<_> = words(&input).collect();
    let answers: HashSet<_> =
        runs.iter().flat_map(|one| words(&one.test.expected)).map(str::to_lowercase).collect();
    // A number, or a word that some answer has, may be a wrong answer.
    let is_foreign = |word: &str| !is_number(word) && !answers.contains(&word.to_lowercase());

    let extra = extra_words(failure, &data, allows_prompts);
    if extra.as_ref().is_some_and(Vec::is_empty) {
        return Some(Finding::new(Id::Wording, tr!("wrong-form")));
    }
    let opening =
        prompt(failure, &runs).filter(|line| !allows_prompts && words(line).any(is_foreign));
    // So may a drawing, a word of the input, or a later line with one plain word.
    let is_prose = |&(line, word): &(&str, &str)| {
        let is_alone = line.trim() == word
            && word.is_ascii()
            && !failure.run.output.trim_start().starts_with(line);
        is_foreign(word)
            && !data.contains(word)
            && (word.ends_with([':', '?', '>', '='])
                || word.contains(char::is_alphabetic) && !is_alone)
    };
    let mut extra = extra.into_iter().flatten().filter(is_prose);
    let text =
        tr!("extra-line", line = excerpt(opening.or(extra.next_back().map(|(line, _)| line))?));
    Some(Finding::new(Id::ExtraOutput, text))
}

/// If the output has all the answer's words in order, its other words with their lines, the last first.
fn extra_words<'a>(
    TestRun { test, run }: &'a TestRun,
    data: &HashSet<&str>,
    allows_prompts: bool,
) -> Option<Vec<(&'a str, &'a str)>> {
    // A word of the input is data, so its letter case may be the very thing that is asked.
    let is_same = |wanted: &str, found: &str| {
        wanted == found || wanted.eq_ignore_ascii_case(found) && !data.contains(found)
    };
    let (mut wanted, mut extra): (Vec<_>, _) = (words(&test.expected).collect(), Vec::new());
    let found: Vec<_> =
        run.output.lines().flat_map(|line| words(line).map(move |word| (line, word))).collect();
    // From the end, since a prompt may hold the answer's own words.
    for (line, word) in found.into_iter().rev() {
        let is_prompt = allows_prompts && wanted.is_empty();
        if wanted.pop_if(|wanted| is_same(wanted, word)).is_none() && !is_prompt {
            extra.push((line, word));
        }
    }
    wanted.is_empty().then_some(extra)
}

/// The first line of what it prints before any answer, right or wrong, whatever the input.
fn prompt<'a>(TestRun { test, run }: &'a TestRun, runs: &[&TestRun]) -> Option<&'a str> {
    let shared = |other: &&TestRun| {
        let pairs = run.output.char_indices().zip(other.run.output.chars());
        pairs
            .take_while(|((_, own), other)| own == other)
            .last()
            .map_or(0, |((at, last), _)| at + last.len_utf8())
    };
    let opening = &run.output[..runs.iter().map(shared).min()?];
    let goes_on = runs.iter().any(|one| one.run.output.trim_end().len() > opening.len());
    let has_more = words(&run.output).count() > words(&test.expected).count()
        || run.output.trim_end().strip_suffix(test.expected.trim()) == Some(opening);
    // A label that every answer has and the output lacks is misworded, not extra.
    let is_label =
        |word: &&str| !is_number(word) && runs.iter().all(|one| one.test.expected.contains(word));
    let has_labels =
        words(&test.expected).take(8).filter(is_label).all(|label| run.output.contains(label));
    opening.trim().lines().next().filter(|_| goes_on && has_more && has_labels)
}

fn is_number(word: &str) -> bool {
    pattern!(r"^[-+.,\d]+$").is_match(word)
}

/// A prompt's last sign, or the end of Chinese text, ends a word too: the answer may follow with no blank.
fn words(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"[^\s[:ascii:]]+|[[:ascii:]--[\s:?>=]]*[:?>=]+|[[:ascii:]--[\s:?>=]]+")
        .find_iter(text)
        .map(|word| word.as_str())
}

#[test]
fn only_a_fault_of_form_is_named() {
    use std::time::Duration;

    let fault = |runs: &[(&str, &str, &str)]| {
        let run = |&(input, expected, output): &(&str, &str, &str)| TestRun {
            test: crate::problem::Test {
                input: Vec::from(input).into(),
                expected: String::from(expected).into(),
                ..Default::default()
            },
            run: judge_runner::Run::simulated(
                output.into(),
                Duration::ZERO,
                expected,
                Duration::MAX,
            ),
        };
        let runs: Vec<_> = runs.iter().map(run).collect();
        fault_of_form(&runs[0], &runs[1..], false).map(|fault| fault.id)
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
