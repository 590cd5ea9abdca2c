//! The oracle for the search for a fix. It gives a candidate all that the judge has: its own build,
//! the tests, the sanitizers and a stress.

mod case_probes;
mod test_probes;

use std::time::Duration;
use std::{fmt, panic, thread};

use anyhow::Result;
use grid_messages::{joined, tr};
use judge_repair::{
    Check, Clue, Clues, Fixer, Oracle, Probe, Progress, Purpose, Repair, RepairError, Rules,
};
use judge_runner::{
    Flavour, Language, NoteKind, Origin, Program, Project, RunError, Runnable, Submission, Verdict,
};
use serde::Serialize;

use super::finding::{Finding, Id};
use super::report::{Report, compiler_warnings};
use super::stress::{self, Effort, Plan};
use super::{causes, sanitizer};
use crate::problem::{Kind, Problem, Test, TestRun};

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
        let Self { tests, stress_cases: cases, slowness, .. } = self;
        let passes = match slowness {
            Some(_) => tr!("proof-of-answers", cases),
            None if *cases > 0 => tr!("proof", tests, cases),
            None => tr!("proof-by-tests", tests),
        };
        f.write_str(&joined(
            [passes].into_iter().chain((*cases == 0).then(|| tr!("may-fit-tests"))),
        ))
    }
}

/// A source that fails, and all that is known of how.
pub struct FailingSource<'a> {
    pub problem: &'a Problem,
    pub project: &'a Project,
    pub submission: &'a Submission,
    pub report: &'a Report,
    pub failure: Option<&'a TestRun>,
    /// Whether an edit may not take its words from the test of this name.
    pub is_secret: &'a (dyn Fn(&str) -> bool + Sync),
}

/// A small test to screen with.
struct Screening {
    test: Test,
    fuel: u64,
    is_for_speed: bool,
}

impl FailingSource<'_> {
    /// After it has a fix that is slow, it looks for a fast one for as long as its `patience` lasts.
    pub fn repair(
        &self,
        fixer: &Fixer,
        patience: Duration,
        progress: &dyn Fn(Progress),
    ) -> Result<Repair<Proof>> {
        let causes = self.report.causes.iter().map(clue);
        let clues = Clues {
            findings: causes
                .chain(
                    self.report
                        .warnings
                        .iter()
                        .map(|warning| Clue { is_cause: false, ..clue(warning) }),
                )
                .collect(),
            is_guess: false,
            errors: self.report.error.clone().unwrap_or_default(),
            error_line: self.report.error.as_deref().map(Clues::first_error_line),
            is_only_slow: self.failure.is_some_and(|failure| self.problem.is_only_slow(failure)),
        };
        Ok(fixer.search(self, &clues, &self.submission.supervision, patience, progress)?)
    }

    fn probe(&self, Screening { test, fuel, is_for_speed }: Screening) -> Probe<'_> {
        let (input, expected) = (test.input.to_vec(), test.expected.to_string());
        let is_secret = (self.is_secret)(&test.name);
        let accepts =
            Box::new(move |output: &str| self.problem.accepts(&test, output).map_err(for_search));
        Probe { input, expected, accepts, fuel, is_for_speed, is_secret }
    }

    fn fails(&self, failure: TestRun, complaint: Option<&Finding>) -> Check<'_, Proof> {
        let (language, is_timeout) =
            (self.project.language(), failure.verdict == Verdict::TimeLimit);
        let screening = match self.problem.kind {
            Kind::BuiltIn { grid, .. } => case_probes::of_failure(grid, language, &failure),
            Kind::Own { .. } => test_probes::of_test(language, failure.test, Some(&failure.run)),
        };
        Check::Fails {
            is_timeout,
            probe: screening.map(|one| self.probe(one)),
            complaint: complaint.map(clue),
        }
    }

    fn check_built(&self, candidate: &Submission, may_be_slow: bool) -> Result<Check<'_, Proof>> {
        let problem = self.problem;
        thread::scope(|scope| {
            let is_c = matches!(self.project.language(), Language::C | Language::Cpp);
            let checking = scope.spawn(move || {
                let sanitized =
                    if is_c { if_it_builds(candidate, Flavour::Sanitized)? } else { None };
                sanitized.map(|sanitized| sanitizer::first_stop(problem, &sanitized)).transpose()
            });
            let Some(program) = if_it_builds(candidate, Flavour::Judge)? else {
                return Ok(Check::Refused);
            };
            // A source that builds by today's standard must still do so.
            let was_standard = self.report.error.is_none()
                && self.report.warnings.iter().all(|one| one.id != Id::Dialect);
            if was_standard && program.notes().iter().any(|note| note.kind == NoteKind::Dialect) {
                return Ok(Check::Refused);
            }
            let mut allowed = self.report.compiler_warnings.clone();
            let mut is_new = |kind: &String| {
                allowed
                    .iter()
                    .position(|old| old == kind)
                    .map(|at| allowed.swap_remove(at))
                    .is_none()
            };
            if self.report.error.is_none() && compiler_warnings(&program).iter().any(&mut is_new) {
                return Ok(Check::Refused);
            }
            let (mut tests, mut is_slow) = (0, false);
            for result in problem.runs(&program) {
                let result = result?;
                if may_be_slow && problem.is_only_slow(&result) {
                    is_slow = true;
                } else if result.has_failed() {
                    return Ok(self.fails(result, None));
                }
                tests += 1;
            }
            let checked = checking.join().unwrap_or_else(|why| panic::resume_unwind(why))?;
            let is_sanitized = checked.is_some();
            if let Some((complaint, failure)) = checked.flatten() {
                return Ok(self.fails(failure, Some(&complaint)));
            }
            let (stress_cases, failure) = if is_slow {
                stress::find_wrong_answer(problem, &program)?
            } else {
                let (tally, failure) = stress::find_failure(
                    problem,
                    &program,
                    Plan::after_tests(2, Effort::Time(STRESS)),
                )?;
                (tally.total(), failure)
            };
            if let Some(failure) = failure {
                return Ok(self.fails(failure, None));
            }
            let slowness =
                if is_slow { Some(causes::of_slowness(problem, &program)?) } else { None };
            Ok(Check::Passes(Proof { tests, stress_cases, is_sanitized, slowness }))
        })
    }
}

impl Oracle for FailingSource<'_> {
    type Proof = Proof;

    fn rules(&self) -> Rules {
        let grid = self.problem.kind.grid();
        Rules {
            has_tests_alone: self.problem.kind.has_tests_alone(),
            largest_side: grid.map(|grid| *grid.sides.end()),
            templates: grid.map_or(&[], |grid| grid.knowledge.templates),
        }
    }

    fn probes(&self) -> Result<Vec<Probe<'_>>, RepairError> {
        let screenings = match self.problem.kind {
            Kind::BuiltIn { grid, .. } => {
                case_probes::first(grid, self.project.language(), self.failure)
            }
            Kind::Own { .. } => test_probes::first(self.problem, self.submission, self.failure)
                .map_err(for_search)?,
        };
        Ok(screenings.into_iter().map(|screening| self.probe(screening)).collect())
    }

    fn check(&self, source: Vec<u8>, may_be_slow: bool) -> Result<Check<'_, Proof>, RepairError> {
        let candidate = Submission {
            origin: Origin::Source(self.project.edited(source)),
            ..self.submission.clone()
        };
        match self.check_built(&candidate, may_be_slow).map_err(for_search) {
            // An edit may make it print what the checker cannot read.
            Err(RepairError::Run(RunError::NoVerdict(..))) => Ok(Check::Refused),
            checked => checked,
        }
    }
}

fn if_it_builds(submission: &Submission, flavour: Flavour) -> Result<Option<Program>> {
    match submission.build(flavour) {
        Err(RunError::Refused(_)) => Ok(None),
        built => Ok(Some(built?)),
    }
}

fn clue(finding: &Finding) -> Clue {
    let calls_for = match finding.id {
        Id::Wording => Some(Purpose::Wording),
        Id::StateLeak => Some(Purpose::Reset),
        Id::ExtraOutput | Id::NoOutput => Some(Purpose::Removal),
        Id::UndefinedBehaviour | Id::Exception => Some(Purpose::Size),
        Id::BigTable | Id::FixedCost => Some(Purpose::Shrinking),
        _ => None,
    };
    Clue { name: finding.id.to_string(), line: finding.line, is_cause: true, calls_for }
}

/// The search must be able to tell its deadline from any other failure.
fn for_search(error: anyhow::Error) -> RepairError {
    error.downcast().map_or_else(|other| RepairError::Oracle(other.into()), RepairError::Run)
}
