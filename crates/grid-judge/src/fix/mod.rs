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
//! | `queue`, `search` | decide what to try next |
//! | `proof` | the whole judge |
//! | `suspects` | the lines to look at, if there is no fix |
//! | `diff`, `saved` | the lines that a fix changes, and the file with them |

mod batch;
mod diff;
mod edits;
mod languages;
mod probes;
mod proof;
mod queue;
mod saved;
mod screen;
mod search;
mod suspects;
mod syntax;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

pub use self::diff::Change;
use self::edits::Clues;
use self::probes::Probes;
pub use self::proof::Proof;
use self::proof::Prover;
use self::queue::Queue;
use self::saved::Saved;
use self::screen::Screen;
use self::search::{Search, Slow};
use self::suspects::Leads;
pub use self::suspects::Suspect;
use self::syntax::{Grammar, Source};
use crate::exam::{Counterexample, Exam};
use crate::finding::Id;
use crate::interrupt;
use crate::pattern::pattern;
use crate::program::{Language, ProgramArgs, Verdict};
use crate::report::Report;
use crate::supervisor::Scratch;

/// The edits of a longer source would be too many even to list.
const MOST_TOKENS: usize = 4000;
const MOST_BYTES: usize = 1 << 16;

pub struct Fix {
    pub changes: Vec<Change>,
    /// The mended file.
    pub bytes: Vec<u8>,
    pub proof: Proof,
}

#[derive(Default)]
pub struct Outcome {
    pub fix: Option<Fix>,
    /// Where there is no fix.
    pub suspects: Vec<Suspect>,
    pub edits_tried: u64,
}

/// The search for a fix to one source.
pub struct Fixer<'a> {
    args: &'a ProgramArgs,
    language: Language,
    grammar: &'static Grammar,
    saved: Saved,
}

/// What is known of how a program fails.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub exam: &'a dyn Exam,
    pub report: &'a Report,
    pub failure: Option<&'a Counterexample>,
    /// Whether an edit may take its words from the samples alone.
    pub keeps_secrets: bool,
}

pub fn takes(language: Language) -> bool {
    languages::grammar(language).is_some()
}

impl<'a> Fixer<'a> {
    pub fn new(args: &'a ProgramArgs) -> Result<Self> {
        let language = args.language()?;
        let grammar = languages::grammar(language).with_context(|| {
            format!("fix takes C, C++, Java and Python, and this is {language}; try stress")
        })?;
        let saved = Saved::new(&args.source()?);
        let is_short = saved.text.len() <= MOST_BYTES
            && syntax::count_tokens(grammar, &saved.text) <= MOST_TOKENS;
        ensure!(
            is_short,
            "fix takes a source of up to {MOST_TOKENS} tokens and {} KiB; try stress",
            MOST_BYTES >> 10
        );
        Ok(Self { args, language, grammar, saved })
    }

    pub fn line(&self, line: u32) -> &str {
        self.saved.text.split('\n').nth((line as usize).wrapping_sub(1)).unwrap_or_default()
    }

    /// Searches until it has a fix, has no edits left, or the judge's deadline comes. After it has
    /// a fix that is slow, it looks for a fast one for as long as its `patience` lasts.
    pub fn search(
        &self,
        evidence: Evidence,
        patience: Duration,
        progress: &ProgressBar,
    ) -> Result<Outcome> {
        let Evidence { exam, report, failure, .. } = evidence;
        let findings: Vec<_> = report.causes.iter().chain(&report.warnings).cloned().collect();
        let is_only_slow = failure.is_some_and(|found| {
            found.trial.verdict == Verdict::TimeLimit && !exam.is_tiny(&found.test)
        });
        let clues = Clues {
            findings,
            error_line: report.error.as_deref().map(first_error_line),
            is_only_slow,
        };
        let text = &self.saved.text;
        let start =
            if report.error.is_some() { edits::cleaned(self.grammar, text) } else { text.clone() };

        let is_standard =
            report.error.is_none() && report.warnings.iter().all(|one| one.id != Id::Dialect);
        let (grammar, mut leads) = (self.grammar, Leads::default());
        let mut search = || {
            let (workspace, source) =
                (&Scratch::new(self.args.sandbox.as_ref())?, Source::new(grammar, start.clone()));
            let project = self.args.project.as_ref().context("fix needs a source")?;
            let builder = languages::builder(self.language, project, &source, workspace)?;
            let mut search = Search {
                screen: Screen { workspace, builder, grammar, is_sanitized: false },
                probes: Probes::new(evidence, self.args, workspace)?,
                prover: Prover { exam, args: self.args, saved: &self.saved, is_standard },
                progress,
                queue: Queue::default(),
                slow: Slow::new((!is_only_slow).then_some(patience)),
                leads: &mut leads,
            };
            search.run(&start, start != *text, clues.clone())
        };
        let fix = interrupt::unless_late(search())?.flatten().map(|(mended, proof)| Fix {
            changes: diff::changes(text, &mended),
            bytes: self.saved.with_text(&mended),
            proof,
        });
        let suspects = if fix.is_none() { leads.suspects(&start, &clues) } else { Vec::new() };
        Ok(Outcome { fix, suspects, edits_tried: progress.position() })
    }
}

/// The line that a compiler's `messages` name first, or 0.
fn first_error_line(messages: &str) -> u32 {
    let place =
        pattern!(r#"(?m)^\S+?:(\d+):(?:\d+:)? (?:fatal )?error|solution\.py"?, line (\d+)"#)
            .captures(messages);
    place
        .and_then(|place| place.iter().skip(1).flatten().next()?.as_str().parse().ok())
        .unwrap_or(0)
}

#[test]
fn the_first_error_is_placed_by_its_line_and_not_its_column() {
    let messages =
        ["solution.cpp:6:2: error: x", "Main.java:6: error: x", "  File \"solution.py\", line 6"];
    assert_eq!(messages.map(first_error_line), [6; 3]);
}
