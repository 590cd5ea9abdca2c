//! Compares output word by word, as the default output validator of the ICPC package format does.

use std::borrow::Cow;

use grid_messages::tr;

use crate::pattern;
use crate::text::{excerpt, inert};

/// When two words are the same.
#[derive(Clone, Copy, Default)]
pub struct WordRules {
    is_case_sensitive: bool,
    is_space_sensitive: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

/// A flag that the default output validator does not take.
#[derive(Debug, thiserror::Error)]
pub enum FlagError {
    /// There is no such flag.
    #[error("the default output validator has no flag `{}`", inert(.0))]
    Unknown(String),
    /// A tolerance lacks its value.
    #[error("`{0}` needs a number after it")]
    NoNumber(String),
    /// A tolerance has two values.
    #[error("`{0}` gives a tolerance a second time")]
    Repeated(String),
    /// A relative tolerance is 1 or more.
    #[error("a tolerance of {0} lets 0 pass for any number; it must be under 1, as 1e-6 is")]
    TooLoose(f64),
}

/// Fails if a relative `tolerance` is too loose to mean anything.
pub fn check_tolerance(tolerance: Option<f64>) -> Result<(), FlagError> {
    match tolerance {
        Some(most) if most >= 1.0 => Err(FlagError::TooLoose(most)),
        _ => Ok(()),
    }
}

impl WordRules {
    /// In any letter case, and numbers within the `tolerance`, absolute or relative.
    pub(super) fn loose(tolerance: Option<f64>) -> Self {
        Self { absolute_tolerance: tolerance, relative_tolerance: tolerance, ..Self::default() }
    }

    /// Letter case and blanks count.
    pub(super) fn strict(tolerance: Option<f64>) -> Self {
        Self { is_case_sensitive: true, is_space_sensitive: true, ..Self::loose(tolerance) }
    }

    /// As the default output validator's flags say.
    pub fn of_flags(words: &[String]) -> Result<Self, FlagError> {
        let (mut flags, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let Self { absolute_tolerance: absolute, relative_tolerance: relative, .. } =
                &mut flags;
            let tolerances = match word.as_str() {
                "float_absolute_tolerance" => vec![absolute],
                "float_relative_tolerance" => vec![relative],
                "float_tolerance" => vec![absolute, relative],
                "case_sensitive" => {
                    flags.is_case_sensitive = true;
                    continue;
                }
                "space_change_sensitive" => {
                    flags.is_space_sensitive = true;
                    continue;
                }
                _ => return Err(FlagError::Unknown(word.clone())),
            };
            let value = words.next().and_then(|word| number(word));
            let value = value.ok_or_else(|| FlagError::NoNumber(word.clone()))?;
            for tolerance in tolerances {
                if tolerance.replace(value).is_some() {
                    return Err(FlagError::Repeated(word.clone()));
                }
            }
        }
        check_tolerance(flags.relative_tolerance)?;
        Ok(flags)
    }

    /// The first token of `output` that does not match.
    pub(super) fn complaint(&self, expected: &str, output: &str) -> Option<String> {
        // On Windows the runtime puts in carriage returns that the program never printed.
        let [expected, output] = [expected, output].map(|text| -> Cow<str> {
            if cfg!(windows) { text.replace("\r\n", "\n").into() } else { text.into() }
        });
        let tokens = if self.is_space_sensitive {
            pattern!(r"[[:space:]]+|[^[:space:]]+")
        } else {
            pattern!(r"[^[:space:]]+")
        };
        let (mut wanted, mut found) = (tokens.find_iter(&expected), tokens.find_iter(&output));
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

    /// The last word of `expected` that is not in its place at the end of `output`.
    pub(super) fn complaint_of_ending(&self, expected: &str, output: &str) -> Option<String> {
        let mut found = output.split_ascii_whitespace().rev();
        let mut words = expected.split_ascii_whitespace().rev().zip(1..).peekable();
        while let Some((wanted, place)) = words.next() {
            let word = found.next().unwrap_or("");
            let is_first = words.peek().is_none();
            if !(self.matches(wanted, word)
                || is_first && after_prompts(word).any(|rest| self.matches(wanted, rest)))
            {
                let got = if word.is_empty() { tr!("nothing") } else { excerpt(word) };
                let both = tr!("contrast", expected = excerpt(wanted), got);
                return Some(format!("{}\n{both}", tr!("at-word-from-end", place)));
            }
        }
        None
    }

    fn matches(&self, wanted: &str, found: &str) -> bool {
        let has_tolerance = self.absolute_tolerance.or(self.relative_tolerance).is_some();
        match has_tolerance.then(|| number(wanted)).flatten() {
            Some(wanted) => number(found).is_some_and(|found| {
                let error = (found - wanted).abs();
                self.absolute_tolerance.is_some_and(|most| error <= most)
                    || self.relative_tolerance.is_some_and(|most| error <= most * wanted.abs())
            }),
            None if self.is_case_sensitive => wanted == found,
            None => wanted.eq_ignore_ascii_case(found),
        }
    }
}

/// What is left of a `word` after each place where a prompt may end with no blank: a sign, or the end
/// of Chinese text.
fn after_prompts(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().filter_map(|(at, last)| {
        let rest = &word[at + last.len_utf8()..];
        let ends_chinese = ('\u{3000}'..='\u{9fff}').contains(&last)
            && rest.starts_with(|next: char| next.is_ascii());
        (":?>=：？".contains(last) || ends_chinese).then_some(rest)
    })
}

/// `inf` and `nan` are words.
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
