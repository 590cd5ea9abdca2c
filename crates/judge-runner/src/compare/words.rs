//! Compares output word by word, as the default output validator of the ICPC package format does.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use grid_messages::tr;

use crate::error::FlagError;
use crate::pattern;
use crate::text::excerpt;

/// The rules by which two words are the same.
#[derive(Clone, Copy, Default)]
pub struct WordRules {
    is_case_sensitive: bool,
    is_space_sensitive: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

/// Fails if a relative `tolerance` is too loose to mean anything.
pub fn check_tolerance(tolerance: Option<f64>) -> Result<(), FlagError> {
    match tolerance {
        Some(most) if most >= 1.0 => Err(FlagError::TooLoose(most)),
        _ => Ok(()),
    }
}

impl WordRules {
    /// Rules that ignore letter case and spacing. Numbers may be off by the `tolerance`, absolute or relative.
    pub(super) fn loose(tolerance: Option<f64>) -> Self {
        Self { absolute_tolerance: tolerance, relative_tolerance: tolerance, ..Self::default() }
    }

    /// As [`Self::loose`], but letter case and blanks count.
    pub(super) fn strict(tolerance: Option<f64>) -> Self {
        Self { is_case_sensitive: true, is_space_sensitive: true, ..Self::loose(tolerance) }
    }

    /// The rules that the default output validator's flags ask for.
    pub fn of_flags(words: &[String]) -> Result<Self, FlagError> {
        let mut rules = Self::default();
        let mut words = words.iter();
        while let Some(flag) = words.next() {
            match flag.as_str() {
                "case_sensitive" => rules.is_case_sensitive = true,
                "space_change_sensitive" => rules.is_space_sensitive = true,
                "float_absolute_tolerance" => {
                    set_tolerance(&mut rules.absolute_tolerance, flag, words.next())?;
                }
                "float_relative_tolerance" => {
                    set_tolerance(&mut rules.relative_tolerance, flag, words.next())?;
                }
                "float_tolerance" => {
                    let value = words.next();
                    set_tolerance(&mut rules.absolute_tolerance, flag, value)?;
                    set_tolerance(&mut rules.relative_tolerance, flag, value)?;
                }
                _ => return Err(FlagError::Unknown(flag.clone())),
            }
        }
        check_tolerance(rules.relative_tolerance)?;
        Ok(rules)
    }

    /// The complaint about the first token of `output` that does not match.
    pub(super) fn complaint(&self, expected: &str, output: &str) -> Option<String> {
        let expected = as_printed(expected);
        let output = as_printed(output);
        let tokens = if self.is_space_sensitive {
            pattern!(r"[[:space:]]+|[^[:space:]]+")
        } else {
            pattern!(r"[^[:space:]]+")
        };
        let mut wanted = tokens.find_iter(&expected);
        let mut found = tokens.find_iter(&output);
        let (wanted, found) = loop {
            match (wanted.next().map(|token| token.as_str()), found.next()) {
                (None, None) => return None,
                (Some(wanted), Some(found)) if self.matches(wanted, found.as_str()) => {}
                pair => break pair,
            }
        };
        let before = &output[..found.map_or(output.len(), |token| token.start())];
        let shown = |token: Option<&str>| match token {
            None => tr!("nothing-more"),
            Some(blanks) if blanks.trim().is_empty() => excerpt(&format!("{blanks:?}")),
            Some(word) => excerpt(word),
        };
        let place = tr!(
            "at-word",
            line = before.split('\n').count(),
            word = before.rsplit('\n').next().unwrap_or_default().split_whitespace().count() + 1
        );
        let got = shown(found.map(|token| token.as_str()));
        Some(format!("{place}\n{}", tr!("contrast", expected = shown(wanted), got)))
    }

    /// The complaint about the last word of `expected` that is not in its place at the end of `output`.
    pub(super) fn complaint_of_ending(&self, expected: &str, output: &str) -> Option<String> {
        let mut found = output.split_ascii_whitespace().rev();
        let mut words = expected.split_ascii_whitespace().rev().zip(1..).peekable();
        while let Some((wanted, place)) = words.next() {
            let word = found.next().unwrap_or("");
            let is_first = words.peek().is_none();
            // A prompt may be joined to the answer's first word with no blank.
            let is_right = self.matches(wanted, word)
                || (is_first && after_prompts(word).any(|rest| self.matches(wanted, rest)));
            if !is_right {
                let got = if word.is_empty() { tr!("nothing") } else { excerpt(word) };
                let both = tr!("contrast", expected = excerpt(wanted), got);
                return Some(format!("{}\n{both}", tr!("at-word-from-end", place)));
            }
        }
        None
    }

    fn matches(&self, wanted: &str, found: &str) -> bool {
        let has_tolerance = self.absolute_tolerance.or(self.relative_tolerance).is_some();
        if has_tolerance && let Some(wanted) = number(wanted) {
            number(found).is_some_and(|found| self.is_within_tolerance(wanted, found))
        } else if self.is_case_sensitive {
            wanted == found
        } else {
            wanted.eq_ignore_ascii_case(found)
        }
    }

    fn is_within_tolerance(&self, wanted: f64, found: f64) -> bool {
        let error = (found - wanted).abs();
        self.absolute_tolerance.is_some_and(|most| error <= most)
            || self.relative_tolerance.is_some_and(|most| error <= most * wanted.abs())
    }
}

/// Sets a `tolerance` to the `value` that follows its `flag`.
fn set_tolerance(
    tolerance: &mut Option<f64>,
    flag: &str,
    value: Option<&String>,
) -> Result<(), FlagError> {
    let Some(value) = value.and_then(|word| number(word)) else {
        return Err(FlagError::NoNumber(flag.into()));
    };
    if tolerance.is_some() {
        return Err(FlagError::Repeated(flag.into()));
    }
    *tolerance = Some(value);
    Ok(())
}

/// `text` without the carriage returns that the runtime puts in on Windows.
fn as_printed(text: &str) -> Cow<'_, str> {
    if cfg!(windows) { text.replace("\r\n", "\n").into() } else { text.into() }
}

/// What is left of a `word` after each place where a prompt may end with no blank: a sign, or the end
/// of Chinese text.
fn after_prompts(word: &str) -> impl Iterator<Item = &str> {
    /// From CJK punctuation to the last of the unified ideographs.
    const CHINESE: RangeInclusive<char> = '\u{3000}'..='\u{9fff}';
    let splits = word.char_indices().map(|(at, last)| (last, &word[at + last.len_utf8()..]));
    let prompt_ends = splits.filter(|&(last, rest)| {
        let ends_chinese =
            CHINESE.contains(&last) && rest.starts_with(|next: char| next.is_ascii());
        ends_chinese || ":?>=：？".contains(last)
    });
    prompt_ends.map(|(_, rest)| rest)
}

/// The value of `token`, if it is a finite number. `inf` and `nan` are compared as words.
fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|value: &f64| value.is_finite())
}

#[test]
fn each_flag_does_what_the_format_says() {
    let parse = |flags: &str| {
        WordRules::of_flags(&flags.split_whitespace().map(Into::into).collect::<Vec<_>>())
    };
    for (flags, expected, right, wrong) in [
        ("", "Yes 1\n", "\n yES\x0b1", &["Yes 1.0", "Yes", "Yes 1 1", "Yes1"][..]),
        ("case_sensitive", "Yes\n", "Yes", &["yes"]),
        ("space_change_sensitive", "a b\n", "A b\n", &["a b", "a  b\n", " a b\n", "a\tb\n"]),
        ("float_absolute_tolerance 0.5", "100 x", "1.005e2 X", &["100.6 x", "nan x", "a x"]),
        ("float_relative_tolerance 1e-2", "-100 0", "-101 -0", &["-101.1 0", "-100 0.001"]),
        ("float_tolerance 0.01", "100 0 inf", "101 .01 INF", &["102 0 inf", "100 0.02 inf"]),
    ] {
        let flags = parse(flags).unwrap();
        assert_eq!(flags.complaint(expected, right), None);
        assert!(
            wrong.iter().all(|output| flags.complaint(expected, output).is_some()),
            "{expected}"
        );
    }
    let complaint = WordRules::default().complaint("1\n2 3", "1\n2 4").unwrap();
    assert_eq!(complaint, "line 2, word 2\nexpected: 3\ngot:      4");
    for flags in [
        "loose",
        "float_tolerance",
        "float_tolerance 0.1 float_absolute_tolerance 1",
        "float_relative_tolerance 1",
    ] {
        assert!(parse(flags).is_err(), "{flags}");
    }
}
