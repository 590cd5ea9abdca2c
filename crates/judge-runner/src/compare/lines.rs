//! Compares output line by line, ignoring line-end style and trailing blanks.

use std::fmt;

use grid_messages::tr;

use crate::text::excerpt;

/// The first line that differs. Each case has one line, so it also names the case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// From 0.
    pub case: usize,
    /// `None` past the last line.
    pub expected: Option<String>,
    /// `None` past the last line.
    pub actual: Option<String>,
}

/// Without their ends and trailing blanks.
pub fn lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_end().lines().flat_map(|line| line.trim_end().split('\r')).map(str::trim_end)
}

/// A line but for its numbers.
pub fn kind(line: &str) -> String {
    line.replace(|found: char| found.is_ascii_digit(), "")
}

/// Each line that differs.
pub fn differences(expected: &str, actual: &str) -> impl Iterator<Item = Difference> {
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    (0..)
        .map(move |case| (case, expected.next(), actual.next()))
        .take_while(|(_, expected, actual)| expected.is_some() || actual.is_some())
        .filter(|(_, expected, actual)| expected != actual)
        .map(|(case, expected, actual)| Difference {
            case,
            expected: expected.map(Into::into),
            actual: actual.map(Into::into),
        })
}

impl Difference {
    /// The two lines, and what parts them if that is hard to see.
    pub fn contrast(&self) -> String {
        /// A long line is shown from this many characters before the difference.
        const LEAD: usize = 100;
        let (expected, actual) = (self.expected.as_deref(), self.actual.as_deref());
        let pairs = expected.unwrap_or_default().chars().zip(actual.unwrap_or_default().chars());
        let skipped = pairs.take_while(|(one, other)| one == other).count().saturating_sub(LEAD);
        let shown = |line: Option<&str>| match line {
            None => tr!("no-more-lines"),
            Some("") => tr!("an-empty-line"),
            Some(line) if skipped == 0 => excerpt(line),
            Some(line) => format!("…{}", excerpt(&line.chars().skip(skipped).collect::<String>())),
        };
        let subtlety =
            expected.zip(actual).and_then(|(expected, actual)| subtlety(expected, actual));
        let both = tr!("contrast", expected = shown(expected), got = shown(actual));
        [both].into_iter().chain(subtlety).collect::<Vec<_>>().join("\n")
    }
}

fn subtlety(expected: &str, actual: &str) -> Option<String> {
    let [tight_expected, tight_actual] =
        [expected, actual].map(|line| line.replace(char::is_whitespace, ""));
    if actual.strip_prefix('\u{feff}') == Some(expected) {
        Some(tr!("differ-in-mark"))
    } else if expected.eq_ignore_ascii_case(actual) {
        Some(tr!("differ-in-case"))
    } else if tight_expected == tight_actual {
        Some(tr!("differ-in-spacing"))
    } else {
        tight_expected
            .eq_ignore_ascii_case(&tight_actual)
            .then(|| tr!("differ-in-case-and-spacing"))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", tr!("at-case", case = self.case + 1), self.contrast())
    }
}

#[test]
fn only_line_ends_and_trailing_blanks_are_forgiven() {
    let first = |actual| differences("A b\nC\n", actual).next().map(|found| found.to_string());
    for same in ["A b\r\nC", "A b \t\nC\n\n", "A b\rC\r"] {
        assert_eq!(first(same), None);
    }
    for (actual, words) in [
        ("a b\nC", "letter case"),
        ("\u{feff}A b\nC", "byte-order mark"),
        ("A  b\nC", "spacing"),
        ("A b\n\nC", "an empty line"),
        ("A b", "got:      (no more"),
        ("A b\nC\nD", "case 3"),
    ] {
        assert!(first(actual).unwrap().contains(words), "{actual:?}");
    }
}
