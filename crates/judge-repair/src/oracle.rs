//! What the search is given, and what it tells as it goes.

use judge_runner::pattern;

use crate::Result;
use crate::edits::Purpose;

/// Knows what a right program is.
pub trait Oracle: Sync {
    /// What a source that it accepts has passed.
    type Proof;

    /// What it knows of the problem.
    fn rules(&self) -> Rules;

    /// The first inputs to screen with, the small ones first.
    fn probes(&self) -> Result<Vec<Probe<'_>>>;

    /// Its last word on a `source`. If that `may_be_slow`, only a timeout on a tiny input counts.
    fn check(&self, source: Vec<u8>, may_be_slow: bool) -> Result<Check<'_, Self::Proof>>;
}

/// Which edits are worth a try in one problem.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    /// Whether a few tests are all that an edit would have to pass. Nearly any edit might, so only
    /// those are tried that make a source build or that change printed text.
    pub has_tests_alone: bool,
    /// The most rows or columns that an input has.
    pub largest_side: Option<usize>,
    /// Each is `search if TEST`, which guards the outer call of a recursion; `turn back if TEST`, at
    /// its start; `stay inside ROWS, COLUMNS`, for each neighbour that it reads; or `repeat until TEST`,
    /// around a program that reads one case. These are the holes:
    ///
    /// | Hole | Stands for |
    /// | --- | --- |
    /// | `$1`, `$2`, `$3` | the first numbers that are read |
    /// | `$count(L, name)` | how many cells have the letter L, in a new variable `name` if need be |
    /// | `$place(L, name)` | the row plus the column of the cell with the letter L, likewise |
    /// | `$depth`, `$left` | a parameter that each call raises, or lowers, by 1 |
    /// | `$found` | a flag that the recursion sets |
    pub templates: &'static [&'static str],
}

type OutputTest<'a> = dyn Fn(&str) -> Result<bool> + Sync + 'a;

/// A small test on which candidates are screened.
pub struct Probe<'a> {
    /// What a candidate reads.
    pub input: Vec<u8>,
    /// A right output.
    pub expected: String,
    /// Whether an output is right.
    pub accepts: Box<OutputTest<'a>>,
    /// Ample for any sensible program, and far too little for one that lacks a cut.
    pub fuel: u64,
    /// Whether it is a test of speed, which a program with right answers may fail.
    pub is_for_speed: bool,
    /// Whether an edit must take none of its letters and words.
    pub is_secret: bool,
}

/// What an [`Oracle`] makes of a source.
pub enum Check<'a, P> {
    /// It is right.
    Passes(P),
    /// It does not build as it should.
    Refused,
    /// It fails on some input.
    Fails {
        /// Whether that is by the time limit.
        is_timeout: bool,
        /// That input, unless it is too slow to screen with.
        probe: Option<Probe<'a>>,
        /// A sanitizer's, if only a sanitizer sees the failure.
        complaint: Option<Clue>,
    },
}

/// What is known of why a source fails.
#[derive(Clone, Default)]
pub struct Clues {
    /// Its causes and warnings.
    pub findings: Vec<Clue>,
    /// If it does not build: the line of the compiler's first error, or 0 if that names none.
    pub error_line: Option<u32>,
    /// The compiler's messages, if it does not build.
    pub errors: String,
    /// Whether its answers are right as far as it gets.
    pub is_only_slow: bool,
    /// Whether it is the user's source with a guessed edit.
    pub is_guess: bool,
}

/// A cause or a warning.
#[derive(Clone)]
pub struct Clue {
    /// As the user has seen it.
    pub name: String,
    /// The line that it points to.
    pub line: Option<u32>,
    /// Whether it is known to bear on the failure, as a warning is not.
    pub is_cause: bool,
    /// The kind of edit that it calls for.
    pub calls_for: Option<Purpose>,
}

/// What a search is doing.
#[derive(Clone, Copy)]
pub enum Progress {
    /// It has tried so many more edits.
    Tried(u64),
    /// It has given one to the oracle.
    Checking,
}

impl Clues {
    /// The line that a compiler's `messages` name first, or 0.
    pub fn first_error_line(messages: &str) -> u32 {
        let place =
            pattern!(r#"(?m)^.+?\.\w+:(\d+):(?:\d+:)? (?:fatal )?error|\.\w+"?, line (\d+)"#)
                .captures(messages);
        place
            .and_then(|place| place.iter().skip(1).flatten().next()?.as_str().parse().ok())
            .unwrap_or(0)
    }
}

#[test]
fn the_first_error_is_placed_by_its_line_and_not_its_column() {
    let messages = ["my dog.cpp:6:2: error: x", "Main.java:6: error: x", "  File \"a.py\", line 6"];
    assert_eq!(messages.map(Clues::first_error_line), [6; 3]);
}
