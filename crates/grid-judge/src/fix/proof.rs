//! Gives a candidate all that the judge has: its own build, the suite, a stress and the sanitizers.

use std::time::Duration;
use std::{fmt, thread};

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;

use super::saved::Saved;
use crate::exam::{Counterexample, Exam, Hunt};
use crate::finding::{Finding, Id};
use crate::interrupt;
use crate::program::{BuildError, Flavour, Program, ProgramArgs, Verdict};
use crate::stress::Effort;

const STRESS: Duration = Duration::from_secs(2);

/// What a mended program has passed.
#[derive(Serialize)]
pub struct Proof {
    pub tests: usize,
    pub stress_cases: u64,
    #[serde(rename = "sanitizers")]
    pub is_sanitized: bool,
    /// `Some` if it is too slow, with the cuts that it is known to lack.
    #[serde(skip)]
    pub slowness: Option<Vec<Finding>>,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tests, stress_cases, is_sanitized, slowness } = self;
        match slowness {
            None => write!(f, "With this, the program passes all {tests} tests"),
            Some(_) => write!(
                f,
                "With this, the program is right on each of the {tests} tests that it finishes"
            ),
        }?;
        if *stress_cases > 0 {
            write!(
                f,
                " and {} stress of {stress_cases} cases",
                if slowness.is_some() { "in a" } else { "a" }
            )?;
        }
        f.write_str(if *is_sanitized { ", and no sanitizer stops it." } else { "." })?;
        if *stress_cases == 0 {
            f.write_str(" No other input was tried, so the edit may fit these tests alone.")?;
        }
        slowness.as_ref().map_or(Ok(()), |_| f.write_str(" It is still too slow to be accepted."))
    }
}

pub enum Ruling {
    Proved(Proof),
    Refused,
    /// It fails this input. A sanitizer's complaint comes with it.
    Fails(Box<Counterexample>, Option<Finding>),
}

pub struct Prover<'a> {
    pub exam: &'a dyn Exam,
    pub args: &'a ProgramArgs,
    pub saved: &'a Saved,
    /// Whether the user's source builds by today's standard, so that a fix must too.
    pub is_standard: bool,
}

impl Prover<'_> {
    /// If it `may_be_slow`, a timeout on any but a tiny input does not count against it.
    pub fn rule(&self, text: &str, may_be_slow: bool) -> Result<Ruling> {
        let args = ProgramArgs { edited: Some(self.saved.with_text(text)), ..self.args.clone() };
        thread::scope(|scope| {
            let checking =
                scope.spawn(|| Some(self.exam.sanitize(&args.rebuild(Flavour::Sanitized)?)));
            let program = match args.build(Flavour::Judge) {
                Err(error) if matches!(error.downcast_ref(), Some(BuildError::Refused(_))) => {
                    return Ok(Ruling::Refused);
                }
                built => built?,
            };
            if self.is_standard && program.warning.as_ref().is_some_and(|one| one.id == Id::Dialect)
            {
                return Ok(Ruling::Refused);
            }
            let (tests, is_slow) = match self.suite(&program, may_be_slow)? {
                Ok(passed) => passed,
                Err(failure) => return Ok(Ruling::Fails(failure, None)),
            };
            let checked = checking.join().ok().flatten().transpose()?;
            // A build that was stopped must not pass for one that this machine lacks.
            interrupt::check()?;
            let is_sanitized = checked.is_some();
            if let Some((complaint, failure)) = checked.flatten() {
                return Ok(Ruling::Fails(failure.into(), Some(complaint)));
            }
            let (stress_cases, failure) = if is_slow {
                self.exam.hunt_wrong_answers(&program)?
            } else {
                let (effort, progress) = (Effort::Time(STRESS), &ProgressBar::hidden());
                let (tally, failure) = self
                    .exam
                    .hunt(&program, Hunt { seed: 2, effort, with_tests: false, progress })?;
                (tally.total(), failure)
            };
            if let Some(failure) = failure {
                return Ok(Ruling::Fails(failure.into(), None));
            }
            let slowness = is_slow.then(|| self.exam.missing_cuts(&program)).transpose()?;
            Ok(Ruling::Proved(Proof { tests, stress_cases, is_sanitized, slowness }))
        })
    }

    /// The first test that counts against the program; or else how many there are, and whether it is
    /// too slow for any.
    fn suite(
        &self,
        program: &Program,
        may_be_slow: bool,
    ) -> Result<Result<(usize, bool), Box<Counterexample>>> {
        let (mut count, mut is_slow) = (0, false);
        for test in self.exam.tests(program.language) {
            let test = test?;
            let trial = self.exam.judge(program, &test)?;
            match trial.verdict {
                Verdict::Accepted => {}
                Verdict::TimeLimit if may_be_slow && !self.exam.is_tiny(&test) => is_slow = true,
                _ => return Ok(Err(Counterexample { test, trial }.into())),
            }
            count += 1;
        }
        Ok(Ok((count, is_slow)))
    }
}
