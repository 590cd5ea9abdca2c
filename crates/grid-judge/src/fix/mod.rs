//! Searches for the smallest edit that makes a program right.
//!
//! A slip is a small edit, and the judge is a strong test of a guess at one. So thousands of likely
//! edits are screened on small inputs, and the first that passes all that the judge has is the fix.
//! Nothing here knows a problem: the letters and words that an edit may use come from the inputs and
//! the answers.
//!
//! | Module | Job |
//! | --- | --- |
//! | `syntax`, `edits` | read a source, and list the edits to it by how likely they are |
//! | `probes`, `screen` | the small inputs, and each candidate's scores on them |
//! | `batch`, `languages` | build and run hundreds of candidates at a time |
//! | `search` | decides what to try next |
//! | `proof` | the whole judge |
//! | `diff`, `saved` | the lines that a fix changes, and the file with them |

mod batch;
mod diff;
mod edits;
mod languages;
mod probes;
mod proof;
mod saved;
mod screen;
mod search;
mod syntax;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

pub use self::diff::Change;
use self::edits::Clues;
use self::probes::Probes;
pub use self::proof::Proof;
use self::proof::Prover;
use self::saved::Saved;
use self::screen::Screen;
use self::search::{Search, State};
use self::syntax::{Grammar, Source};
use crate::case::Case;
use crate::console::excerpt;
use crate::pattern::pattern;
use crate::problem::Problem;
use crate::program::{Language, ProgramArgs, Verdict};
use crate::report::Report;
use crate::stress::Failure;
use crate::{files, interrupt};

/// The edits of a longer source would be too many even to list.
const MOST_TOKENS: usize = 4000;
const MOST_BYTES: usize = 1 << 16;

pub struct Fix {
    pub changes: Vec<Change>,
    /// The mended file.
    pub bytes: Vec<u8>,
    pub proof: Proof,
}

/// A line that may hold the mistake, and why.
pub struct Suspect {
    pub line: u32,
    pub why: String,
}

#[derive(Default)]
pub struct Outcome {
    pub fix: Option<Fix>,
    /// The likeliest first.
    pub suspects: Vec<Suspect>,
    pub edits_tried: u64,
}

/// A source that `fix` can take.
pub struct Patient<'a> {
    path: &'a Path,
    args: &'a ProgramArgs,
    language: Language,
    grammar: &'static Grammar,
    saved: Saved,
}

/// What is known of how a program fails.
#[derive(Clone, Copy)]
pub struct Symptoms<'a> {
    pub problem: &'static Problem,
    pub suite: &'a [Vec<Case>],
    pub report: &'a Report,
    pub failure: Option<&'a Failure>,
}

pub fn takes(language: Language) -> bool {
    languages::grammar(language).is_some()
}

impl<'a> Patient<'a> {
    pub fn new(path: &'a Path, args: &'a ProgramArgs) -> Result<Self> {
        let language = args.language()?;
        let grammar = languages::grammar(language).with_context(|| {
            format!("fix takes C, C++, Java and Python, and this is {language}; try stress")
        })?;
        let saved = Saved::new(&files::read(path)?);
        let is_short = saved.text.len() <= MOST_BYTES
            && syntax::count_tokens(grammar, &saved.text) <= MOST_TOKENS;
        ensure!(
            is_short,
            "fix takes a source of up to {MOST_TOKENS} tokens and {} KiB; try stress",
            MOST_BYTES >> 10
        );
        Ok(Self { path, args, language, grammar, saved })
    }

    pub fn line(&self, line: u32) -> &str {
        self.saved.text.split('\n').nth((line as usize).wrapping_sub(1)).unwrap_or_default()
    }

    /// Searches until it has a fix, has no edits left, or the judge's deadline comes. After it has
    /// a fix that is slow, it looks for a fast one for as long as its `patience` lasts.
    pub fn treat(
        &self,
        symptoms: Symptoms,
        patience: Duration,
        progress: &ProgressBar,
    ) -> Result<Outcome> {
        let Symptoms { problem, suite, report, failure } = symptoms;
        let findings: Vec<_> = report.causes.iter().chain(&report.warnings).cloned().collect();
        let clues = Clues { findings, error_line: report.error.as_deref().map(first_error_line) };
        let text = &self.saved.text;
        let start =
            if report.error.is_some() { edits::cleaned(self.grammar, text) } else { text.clone() };
        let was_only_slow = failure.is_some_and(|failure| {
            failure.trial.verdict == Verdict::TimeLimit
                && !failure.cases.iter().all(problem.is_light)
        });

        let mut state = State::default();
        let mut search = || {
            let builder = languages::builder(
                self.language,
                self.path,
                &Source::new(self.grammar, start.clone()),
            )?;
            let mut search = Search {
                args: self.args,
                saved: &self.saved,
                screen: Screen { builder, grammar: self.grammar, is_sanitized: false },
                probes: Probes::new(problem, self.language, failure)?,
                prover: Prover { problem, suite, was_only_slow },
                progress,
                patience,
                state: State::default(),
            };
            let found = search.run(&start, &clues);
            state = search.state;
            found
        };
        let fix = interrupt::unless_late(search())?.flatten();
        let suspects = match &fix {
            Some(fix) => fix
                .changes
                .iter()
                .map(|change| Suspect { line: change.line, why: String::new() })
                .collect(),
            None => self.suspects(&clues, &state),
        };
        Ok(Outcome { fix, suspects: first_three(suspects), edits_tried: state.tried })
    }

    fn suspects(&self, clues: &Clues, state: &State) -> Vec<Suspect> {
        /// In hundredths. Many an edit cures a few answers by chance.
        const LEAST_GAIN: u32 = 60;
        let error = clues
            .error_line
            .filter(|&line| line > 0)
            .map(|line| Suspect { line, why: "the compiler's first error is here".into() });
        let named = clues.findings.iter().filter_map(|finding| {
            Some(Suspect { line: finding.line?, why: format!("see `{}` above", finding.id) })
        });
        let mut leads: Vec<_> = state
            .leads
            .iter()
            .filter(|(_, lead)| lead.0 >= LEAST_GAIN && clues.error_line.is_none())
            .collect();
        leads.sort_by_key(|(_, lead)| std::cmp::Reverse(lead.0));
        let leads = leads.into_iter().filter_map(|(_, (gain, text))| {
            let Change { line, before, after } =
                diff::changes(&self.saved.text, text).into_iter().next()?;
            let edit = match (before, after.map(|after| excerpt(after.trim()))) {
                (Some(_), Some(after)) => format!("changing it to `{after}`"),
                (None, Some(after)) => format!("adding `{after}` before it"),
                (_, None) => "taking it from here".into(),
            };
            Some(Suspect {
                line,
                why: format!(
                    "{edit} cures about {gain}% of the faults on small inputs, but is no fix"
                ),
            })
        });
        error.into_iter().chain(named).chain(leads).collect()
    }
}

/// The line that a compiler's `messages` name first, or 0.
fn first_error_line(messages: &str) -> u32 {
    let place = pattern!(r#"(?m)^\S+:(\d+):(?:\d+:)? (?:fatal )?error|solution\.py"?, line (\d+)"#)
        .captures(messages);
    place
        .and_then(|place| place.iter().skip(1).flatten().next()?.as_str().parse().ok())
        .unwrap_or(0)
}

fn first_three(suspects: Vec<Suspect>) -> Vec<Suspect> {
    let mut lines = std::collections::BTreeSet::new();
    suspects.into_iter().filter(|suspect| lines.insert(suspect.line)).take(3).collect()
}
