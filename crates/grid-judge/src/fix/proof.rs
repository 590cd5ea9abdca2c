//! Gives a candidate all that the judge has: its own build, the suite, a stress and the sanitizers.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::saved::Saved;
use crate::case::Case;
use crate::finding::{Finding, Id};
use crate::problem::Problem;
use crate::program::{BuildError, Code, Flavour, Program, ProgramArgs, Verdict};
use crate::stress::{self, Effort, Failure, Stream, Subject};
use crate::{causes, interrupt, sanitizer};

const STRESS: Duration = Duration::from_secs(2);

/// What a mended program has passed.
pub struct Proof {
    pub tests: usize,
    pub stress_cases: u64,
    pub is_sanitized: bool,
    /// `Some` if it is too slow, with the cuts that it is known to lack.
    pub slowness: Option<Vec<Finding>>,
}

pub enum Ruling {
    Proved(Proof),
    Refused,
    /// It fails this input. A sanitizer's complaint comes with it.
    Fails(Box<Failure>, Option<Finding>),
}

pub struct Prover<'a> {
    pub problem: &'static Problem,
    /// The cases of each test.
    pub suite: &'a [Vec<Case>],
    pub args: &'a ProgramArgs,
    pub saved: &'a Saved,
    /// Whether the user's source builds by today's standard, so that a fix must too.
    pub is_standard: bool,
}

impl Prover<'_> {
    /// If it `may_be_slow`, a timeout on an input that needs a cut does not count against it.
    pub fn rule(&self, text: &str, may_be_slow: bool) -> Result<Ruling> {
        let args = ProgramArgs { edited: Some(self.saved.with_text(text)), ..self.args.clone() };
        thread::scope(|scope| {
            let checking = scope.spawn(|| {
                let program = &args.rebuild(Flavour::Sanitized)?;
                Some(sanitizer::check(Subject { problem: self.problem, program }))
            });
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
            let is_slow = match self.suite(&program, may_be_slow)? {
                Ok(is_slow) => is_slow,
                Err(failure) => return Ok(Ruling::Fails(failure, None)),
            };
            let checked = checking.join().ok().flatten().transpose()?;
            // A build that was stopped must not pass for one that this machine lacks.
            interrupt::check()?;
            let is_sanitized = checked.is_some();
            if let Some((stop, failure)) = checked.flatten() {
                return Ok(Ruling::Fails(failure.into(), Some(stop.finding())));
            }
            let subject = Subject { problem: self.problem, program: &program };
            let (stress_cases, failure) = if is_slow {
                light_stress(subject)?
            } else {
                let (tally, failure) =
                    stress::search(subject, &[], 2, Effort::Time(STRESS), &ProgressBar::hidden())?;
                (tally.total(), failure)
            };
            if let Some(failure) = failure {
                return Ok(Ruling::Fails(failure.into(), None));
            }
            let slowness = is_slow.then(|| causes::of_slowness(subject, self.suite)).transpose()?;
            Ok(Ruling::Proved(Proof {
                tests: self.suite.len(),
                stress_cases,
                is_sanitized,
                slowness,
            }))
        })
    }

    /// The first test that counts against the program, or else whether it is too slow for any.
    fn suite(&self, program: &Program, may_be_slow: bool) -> Result<Result<bool, Box<Failure>>> {
        let (subject, mut is_slow) = (Subject { problem: self.problem, program }, false);
        for cases in self.suite {
            let failure = Failure { trial: subject.judge(cases)?, cases: cases.clone() };
            match failure.trial.verdict {
                Verdict::Accepted => {}
                Verdict::TimeLimit if may_be_slow && !cases.iter().all(self.problem.is_light) => {
                    is_slow = true;
                }
                _ => return Ok(Err(failure.into())),
            }
        }
        Ok(Ok(is_slow))
    }
}

/// A stress for a slow program, of cases that need no cut.
fn light_stress(subject: Subject) -> Result<(u64, Option<Failure>)> {
    let stream = Stream::new(subject.problem, 2).map(|(_, case)| case);
    let cases: Vec<_> = stream.filter(subject.problem.is_light).take(16_000).collect();
    for cases in cases.chunks(500) {
        let trial = subject.judge(cases)?;
        if trial.verdict.code() != Code::Accepted {
            return Ok((0, Some(Failure { cases: cases.into(), trial })));
        }
    }
    Ok((cases.len() as u64, None))
}
