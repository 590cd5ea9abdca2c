//! Compares output line by line, ignoring line-end style and trailing blanks.

use std::fmt;

use grid_messages::tr;

use crate::text::excerpt;

/// A long line is shown from this many characters before the difference.
const LEAD: usize = 100;

/// A line that differs. In a built-in problem each case has one line, so the line also names the case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The index of the line, from 0.
    pub case: usize,
    /// The right line, or `None` past the end of the answer.
    pub expected: Option<String>,
    /// The program's line, or `None` past the end of its output.
    pub actual: Option<String>,
}

/// The lines of `output`, without their ends and trailing blanks, and without empty lines at the end.
pub fn lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_end().lines().flat_map(|line| line.trim_end().split('\r')).map(str::trim_end)
}

/// `line` without its digits, so that answers of one kind compare equal.
pub fn kind(line: &str) -> String {
    line.replace(|found: char| found.is_ascii_digit(), "")
}

/// Each line that differs between the `expected` output and the `actual` one.
pub fn differences(expected: &str, actual: &str) -> impl Iterator<Item = Difference> {
    let mut expected = lines(expected);
    let mut actual = lines(actual);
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
    /// The two lines, one above the other, and how they differ if that is hard to see.
    pub fn contrast(&self) -> String {
        let expected = self.expected.as_deref();
        let actual = self.actual.as_deref();
        let pairs = expected.unwrap_or_default().chars().zip(actual.unwrap_or_default().chars());
        let skipped = pairs.take_while(|(one, other)| one == other).count().saturating_sub(LEAD);
        let shown = |line: Option<&str>| match line {
            None => tr!("no-more-lines"),
            Some("") => tr!("an-empty-line"),
            Some(line) if skipped == 0 => excerpt(line),
            Some(line) => format!("…{}", excerpt(&line.chars().skip(skipped).collect::<String>())),
        };
        let both = tr!("contrast", expected = shown(expected), got = shown(actual));
        if let (Some(expected), Some(actual)) = (expected, actual)
            && let Some(subtlety) = subtlety(expected, actual)
        {
            return format!("{both}\n{subtlety}");
        }
        both
    }
}

/// How two lines differ, if it is only in a byte-order mark, in letter case or in spacing.
fn subtlety(expected: &str, actual: &str) -> Option<String> {
    let tight_expected = expected.replace(char::is_whitespace, "");
    let tight_actual = actual.replace(char::is_whitespace, "");
    if actual.strip_prefix('\u{feff}') == Some(expected) {
        Some(tr!("differ-in-mark"))
    } else if expected.eq_ignore_ascii_case(actual) {
        Some(tr!("differ-in-case"))
    } else if tight_expected == tight_actual {
        Some(tr!("differ-in-spacing"))
    } else if tight_expected.eq_ignore_ascii_case(&tight_actual) {
        Some(tr!("differ-in-case-and-spacing"))
    } else {
        None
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
