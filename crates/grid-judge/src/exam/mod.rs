//! A problem as the commands see it: a built-in one, or a folder of the user's.

mod args;
mod built_in;
mod own;

use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

pub use self::args::{Choice, StressArgs};
pub use self::built_in::BuiltIn;
pub use self::own::Own;
use crate::causes::Diagnosis;
use crate::finding::Finding;
use crate::fixtures::Test;
use crate::problem::{Draw, Problem};
use crate::program::{Flavour, Language, Program, ProgramArgs, StatedLimits, Trial};
use crate::stress::{Effort, Tally};

/// A test, and how a program has failed it.
#[derive(Clone)]
pub struct Counterexample {
    pub test: Test,
    pub trial: Trial,
}

/// A counterexample as a person is shown it.
pub struct Exhibit {
    /// Which part of the input is shown, if not all.
    pub remark: Option<String>,
    pub input: String,
    /// What was expected, and what the program did.
    pub outcome: String,
    pub right_answer: Option<String>,
}

/// A small test on which `fix` screens its candidates.
pub struct Probe {
    pub test: Test,
    /// Ample for any sensible program, and far too little for one that lacks a cut.
    pub fuel: u64,
    /// Whether it is a test of speed, which a program with right answers may fail.
    pub is_for_speed: bool,
}

/// How to look for a counterexample.
#[derive(Clone, Copy)]
pub struct Hunt<'a> {
    pub seed: u64,
    pub effort: Effort,
    /// Whether to try the problem's tests as well as new cases.
    pub with_tests: bool,
    pub progress: &'a ProgressBar,
}

pub trait Exam: Sync {
    /// As the user typed it.
    fn name(&self) -> &str;

    fn title(&self) -> &str;

    fn limits(&self) -> StatedLimits;

    /// Each test that is fair to `language`, or why it cannot be run.
    fn tests(&self, language: Language) -> Box<dyn Iterator<Item = Result<Test>> + '_>;

    /// Whether any program that ends at all gets through `test` at once.
    fn is_tiny(&self, test: &Test) -> bool;

    fn accepts(&self, test: &Test, output: &str) -> Result<bool>;

    fn judge_within(&self, program: &Program, test: &Test, limit: Duration) -> Result<Trial>;

    fn judge(&self, program: &Program, test: &Test) -> Result<Trial> {
        self.judge_within(program, test, program.time_limit())
    }

    /// `None` for a problem of the user's own.
    fn built_in(&self) -> Option<&'static Problem>;

    fn hunt(&self, program: &Program, hunt: Hunt) -> Result<(Tally, Option<Counterexample>)>;

    /// A hunt for a program that is known to be slow. Returns how many cases it passed.
    fn hunt_wrong_answers(&self, program: &Program) -> Result<(u64, Option<Counterexample>)>;

    /// The first input on which a `sanitized` build stops, and its complaint.
    fn sanitize(&self, sanitized: &Program) -> Result<Option<(Finding, Counterexample)>>;

    /// What a program that has passed does that a real judge may refuse.
    fn habits(&self, _program: &Program) -> Result<Vec<Finding>> {
        Ok(Vec::new())
    }

    /// For a program that has passed.
    fn warnings(&self, program: &Program, args: &ProgramArgs) -> Result<Vec<Finding>> {
        let mut warnings = self.habits(program)?;
        if let Some(sanitized) = args.rebuild(Flavour::Sanitized) {
            warnings.extend(self.sanitize(&sanitized)?.map(|(complaint, _)| complaint));
        }
        Ok(warnings)
    }

    /// Makes what was `found` smaller where it can, and looks for its causes.
    fn diagnose(
        &self,
        program: &Program,
        args: &ProgramArgs,
        found: Counterexample,
    ) -> Result<Diagnosis<Counterexample>>;

    /// The cuts that a program with right answers lacks.
    fn missing_cuts(&self, _program: &Program) -> Result<Vec<Finding>> {
        Ok(Vec::new())
    }

    fn exhibit(&self, found: &Counterexample, draw: Draw) -> Exhibit;

    /// The first probes for the program of `args`, the small ones first.
    fn probes(&self, args: &ProgramArgs, found: Option<&Counterexample>) -> Result<Vec<Probe>>;

    /// A probe that shows what was `found`, unless that would be too slow.
    fn probe_of(&self, language: Language, found: &Counterexample) -> Option<Probe>;
}
