//! Searches for the smallest edit that makes a program right.
//!
//! A common fault has a cure, which is filled in with the program's own names and tried first.
//! A slip is a small edit, and a judge is a strong test of a guess at one. So thousands of likely
//! edits are screened on small inputs, and the first that the [`Oracle`] accepts is the fix. Nothing
//! here knows a problem: the letters and words that an edit may use come from the oracle's probes.
//!
//! | Module | Job |
//! | --- | --- |
//! | `oracle` | what the search is given |
//! | `syntax`, `edits` | read a source, and list the edits to it by how likely they are |
//! | `probes`, `screen` | the small inputs, and each candidate's scores on them |
//! | `batch`, `languages` | build and run hundreds of candidates at a time |
//! | `queue`, `search` | decide what to try next |
//! | `suspects` | the lines to look at, if there is no fix |
//! | `diff`, `saved` | the lines that a fix changes, and the file with them |

#![expect(clippy::missing_errors_doc, reason = "`RepairError` says how anything here can fail")]

mod batch;
mod diff;
mod edits;
mod languages;
mod oracle;
mod probes;
mod queue;
mod saved;
mod screen;
mod search;
mod suspects;
mod syntax;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use grid_messages::tr;
use judge_runner::languages::missing_imports;
use judge_runner::{Language, Project, RunError, Scratch, Supervision};

pub use self::diff::{Change, Move};
pub use self::edits::Purpose;
pub use self::oracle::{Check, Clue, Clues, Oracle, Probe, Progress, Rules};
use self::saved::Saved;
use self::screen::BatchScreen;
use self::search::Search;
pub use self::suspects::Suspect;
use self::syntax::{Grammar, Source};

grid_messages::catalogue!();

/// The edits of a longer source would be too many even to list.
const MOST_TOKENS: usize = 4000;
const MOST_KIB: usize = 64;

type Result<T, E = RepairError> = std::result::Result<T, E>;

/// Why a search could not be made.
#[derive(Debug, thiserror::Error)]
pub enum RepairError {
    /// There is no grammar for it.
    #[error("{}", tr!("other-language", language = _0))]
    Language(Language),
    /// It has too many edits.
    #[error("{}", tr!("too-long", tokens = MOST_TOKENS, kib = MOST_KIB))]
    TooLong,
    /// The candidates could not be built or run.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The oracle has failed in some way of its own.
    #[error(transparent)]
    Oracle(Box<dyn std::error::Error + Send + Sync>),
}

/// An edit that the oracle has accepted.
pub struct Fix<P> {
    /// In order of line.
    pub changes: Vec<Change>,
    /// The same, if they only move some lines.
    pub moved: Option<Move>,
    /// The mended file.
    pub bytes: Vec<u8>,
    /// What the oracle says that it has passed.
    pub proof: P,
}

/// What a search has come to.
pub struct Repair<P> {
    /// The likeliest that was found.
    pub fix: Option<Fix<P>>,
    /// Where there is no fix.
    pub suspects: Vec<Suspect>,
    /// Whether the deadline has ended the search.
    pub is_cut_short: bool,
}

/// The search for a fix to one source.
pub struct Fixer<'a> {
    project: &'a Project,
    grammar: &'static Grammar,
    saved: Saved,
    /// For the source as it is.
    prepared: Mutex<Option<BatchScreen>>,
}

/// Whether sources in this language can be mended.
pub fn takes(language: Language) -> bool {
    languages::grammar(language).is_some()
}

impl<'a> Fixer<'a> {
    /// Only the project's main source is edited.
    pub fn new(project: &'a Project) -> Result<Self> {
        let language = project.language();
        let grammar = languages::grammar(language).ok_or(RepairError::Language(language))?;
        let saved = Saved::new(&project.main().bytes);
        if saved.text.len() > MOST_KIB << 10
            || syntax::count_tokens(grammar, &saved.text) > MOST_TOKENS
        {
            return Err(RepairError::TooLong);
        }
        Ok(Self { project, grammar, saved, prepared: Mutex::default() })
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, line: u32) -> &str {
        self.saved.text.split('\n').nth((line as usize).wrapping_sub(1)).unwrap_or_default()
    }

    /// Compiles the source's headers, which a search would otherwise do first. This may go on beside
    /// the diagnosis. If it fails, the search says how.
    pub fn prepare(&self, supervision: &Supervision) {
        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        *prepared = self.screen(&self.saved.text, supervision).ok();
    }

    fn screen(&self, text: &str, supervision: &Supervision) -> Result<BatchScreen> {
        let (workspace, grammar) = (Scratch::new(supervision)?, self.grammar);
        let builder =
            languages::builder(self.project, &Source::new(grammar, text.into()), &workspace)?;
        Ok(BatchScreen { workspace, builder, grammar })
    }

    /// Searches until it has a fix, has no likely edit left, or the deadline of the `supervision` comes. After
    /// it has a fix that is slow, it looks for a fast one for as long as its `patience` lasts.
    pub fn search<P>(
        &self,
        oracle: &dyn Oracle<Proof = P>,
        clues: &Clues,
        supervision: &Supervision,
        patience: Duration,
        progress: &dyn Fn(Progress),
    ) -> Result<Repair<P>> {
        let Self { project, grammar, saved, prepared } = self;
        let start = if clues.error_line.is_some() {
            let clean = edits::cleaned(grammar, &saved.text);
            edits::with_imports(&clean, &missing_imports(project.language(), &clean, &clues.errors))
        } else {
            saved.text.clone()
        };
        let search = || {
            let ready = || prepared.lock().unwrap_or_else(PoisonError::into_inner).take();
            let ready = (start == saved.text).then(ready).flatten();
            let screen = &ready.map_or_else(|| self.screen(&start, supervision), Ok)?;
            let patience = if clues.is_only_slow { None } else { Some(patience) };
            Search::new(oracle, screen, grammar, saved, patience, progress)?
                .run(&start, clues.clone())
        };
        let (found, is_cut_short) = match search() {
            Err(RepairError::Run(RunError::Deadline)) => (None, true),
            found => (found?, false),
        };
        let fix = found.map(|(mended, proof)| Fix {
            changes: diff::changes(&saved.text, &mended),
            moved: diff::moved(&saved.text, &mended),
            bytes: saved.with_text(&mended),
            proof,
        });
        let suspects = if fix.is_none() { suspects::of(clues) } else { Vec::new() };
        Ok(Repair { fix, suspects, is_cut_short })
    }
}
