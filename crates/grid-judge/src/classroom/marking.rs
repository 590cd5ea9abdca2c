//! Grades one program: the tests, then a short stress.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::RwLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use grid_problems::GridProblem;
use judge_repair::{Fix, Fixer};
use judge_runner::{
    Code, Flavour, Origin, Project, RunError, Runnable, Submission, Supervision, Verdict,
};

use super::mark::{Credit, Score};
use super::rerun::{Sharing, shared};
use crate::diagnosis::repair::{FailingSource, Proof};
use crate::diagnosis::stress::{Effort, Plan};
use crate::diagnosis::{Report, stress};
use crate::problem::{GivenLimits, Problem, TestRun};
use crate::{console, diagnosis};

pub struct Marker<'a> {
    pub problem: &'a Problem,
    limits: GivenLimits,
    supervision: Supervision,
    /// Whether students may see nothing of any test but the samples.
    pub keeps_secrets: bool,
    /// The names of the tests that count towards a mark.
    counted: BTreeSet<String>,
    samples: BTreeSet<String>,
    machine: RwLock<()>,
}

pub struct Graded {
    pub report: Report,
    pub score: Result<Score, NoMark>,
    pub found: Option<TestRun>,
    pub fix: Option<Fix<Proof>>,
}

/// Why a program has no mark. Its report has the details.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoMark {
    /// It was cut out of a text, perhaps wrongly, and does not build.
    Unread,
    /// The machine, the sandbox or a validator has failed.
    OurFailure,
}

impl<'a> Marker<'a> {
    pub fn new(
        problem: &'a Problem,
        limits: GivenLimits,
        supervision: Supervision,
        shows_tests: bool,
    ) -> Result<Self> {
        // A sample's answer can be copied.
        let (mut samples, mut others) = (BTreeSet::new(), BTreeSet::new());
        for test in problem.common_tests() {
            let test = test?;
            if test.is_sample { &mut samples } else { &mut others }.insert(test.name);
        }
        let counted = if others.is_empty() { samples.clone() } else { others };
        anyhow::ensure!(!counted.is_empty(), "a mark needs tests, and the problem has none");
        let keeps_secrets = !shows_tests && problem.grid.is_none();
        Ok(Self {
            problem,
            limits,
            supervision,
            keeps_secrets,
            counted,
            samples,
            machine: RwLock::new(()),
        })
    }

    pub fn counts(&self, test: &str) -> bool {
        self.counted.contains(test)
    }

    pub fn is_secret(&self, test: &str) -> bool {
        self.keeps_secrets && !self.samples.contains(test)
    }

    pub fn grade(&self, project: &Project) -> Graded {
        let (name, submission) = (&project.main().name, self.submission(project, None));
        let judged =
            || self.judge(name, &shared(&self.machine, || submission.build(Flavour::Judge))?);
        judged().unwrap_or_else(|error| {
            let mut report = Report::unbuilt(name.clone(), console::described(&error));
            let score = match error.downcast_ref() {
                Some(RunError::Refused(_)) if project.main().is_cut_from_text() => {
                    Err(NoMark::Unread)
                }
                Some(RunError::Refused(_)) => Ok(Score {
                    counted: vec![Credit::Failed; self.counted.len()],
                    ..Score::default()
                }),
                Some(RunError::NoTool(_)) => Err(NoMark::OurFailure),
                _ => {
                    report.verdict = Code::JudgeError;
                    Err(NoMark::OurFailure)
                }
            };
            Graded { report, score, found: None, fix: None }
        })
    }

    /// `None` too for a program that `fix` does not take.
    pub fn fix(
        &self,
        project: &Project,
        graded: &Graded,
        time: Duration,
    ) -> Result<Option<Fix<Proof>>> {
        let Ok(fixer) = Fixer::new(project) else { return Ok(None) };
        let source = FailingSource {
            problem: self.problem,
            project,
            submission: &self.submission(project, Some(Instant::now() + time)),
            report: &graded.report,
            failure: graded.found.as_ref(),
            keeps_secrets: self.keeps_secrets,
        };
        Ok(source.repair(&fixer, time / 6, &|_| {})?.fix)
    }

    fn submission(&self, project: &Project, deadline: Option<Instant>) -> Submission {
        let supervision = Supervision { deadline, ..self.supervision.clone() };
        self.problem.limits.submission(self.limits, Origin::Source(project.clone()), supervision)
    }

    fn judge(&self, name: &str, program: &dyn Runnable) -> Result<Graded> {
        let Self { problem, machine, .. } = self;
        let mut runs: Vec<_> =
            problem.runs(&Sharing { program, machine }).collect::<Result<_>>()?;
        let (mut report, mut score) =
            (Report::of(problem, name.into(), program), self.score(&runs));
        runs.iter().for_each(|one| report.add_test(one));

        runs.retain(TestRun::has_failed);
        let mut failure = runs.into_iter().min_by_key(|TestRun { test, run }| {
            (self.is_secret(&test.name), Reverse(run.verdict.code()), test.input.len())
        });
        shared(machine, || {
            if failure.is_none() {
                failure =
                    stress::find_failure(problem, program, Plan::after_tests(1, Effort::Fixed))?.1;
                score.fails_elsewhere = failure.is_some();
            }
            let found = if let Some(failure) = failure {
                Some(report.add_diagnosis(diagnosis::diagnose(problem, program, failure)?))
            } else {
                report.warn(diagnosis::warnings(problem, program)?);
                None
            };
            Ok(Graded { report, score: Ok(score), found, fix: None })
        })
    }

    fn score(&self, runs: &[TestRun]) -> Score {
        let problem = self.problem.grid;
        let misworded = problem.map(|problem| misworded(problem, runs)).unwrap_or_default();
        let is_constant = problem.is_some_and(|problem| is_constant(problem, runs));
        let mut score = Score { is_constant, ..Score::default() };
        for TestRun { test, run } in runs {
            let credit = match run.verdict {
                Verdict::Accepted => Credit::Passed,
                _ if misworded.contains(&test.name) => Credit::Misworded,
                _ => Credit::Failed,
            };
            if self.counts(&test.name) {
                score.counted.push(credit);
            } else {
                score.fails_elsewhere |= credit != Credit::Passed;
            }
        }
        score
    }
}

/// The names of the tests where it has the right answers in the wrong form.
fn misworded<'a>(problem: &GridProblem, runs: &'a [TestRun]) -> BTreeSet<&'a String> {
    let are_right = |runs: &[&TestRun]| {
        let cases: Vec<_> = runs.iter().flat_map(|one| one.test.cases.clone()).collect();
        let lines = runs.iter().flat_map(|one| [one.run.output.trim_end(), "\n"]);
        grid_problems::has_right_answers(problem, &cases, &lines.collect::<String>())
    };
    let wrong: Vec<_> =
        runs.iter().filter(|one| matches!(one.run.verdict, Verdict::WrongAnswer(_))).collect();
    // Words of the program's own can be learnt only from many answers at once.
    let are_all_right = are_right(&wrong);
    let right = wrong.iter().filter(|&&one| are_all_right || are_right(&[one]));
    right.map(|one| &one.test.name).collect()
}

/// Whether it has one answer, in whatever form, for finished tests that need several.
fn is_constant(problem: &GridProblem, runs: &[TestRun]) -> bool {
    let ended = || runs.iter().filter(|one| one.run.has_ended());
    let count = |outputs: String| {
        let lines: BTreeSet<_> = outputs.lines().collect();
        let answers = lines.into_iter().flat_map(problem.knowledge.answers_in).map(|found| found.1);
        answers.collect::<BTreeSet<_>>().len()
    };
    count(ended().flat_map(|one| [&one.run.output, "\n"]).collect()) == 1
        && count(ended().map(|one| one.test.expected.as_str()).collect()) > 1
}

#[test]
fn a_program_is_marked_by_its_tests_and_the_stress() {
    use crate::stand_in::{answering, robot_motion};

    let problem = robot_motion(&[
        ("sample", "1 1 1 N"),
        ("a", "1 2 1 EW"),
        ("b", "1 2 1 EE"),
        ("c", "2 1 1 S S"),
        ("d", "1 1 1 W"),
    ]);
    let marker =
        Marker::new(&problem, GivenLimits::default(), Supervision::default(), false).unwrap();
    let marked = |answer: fn(&grid_problems::Case, String) -> String| {
        let graded = marker.judge("a.c", &answering(&problem, answer)).unwrap();
        (graded.report.verdict.to_string(), graded.percent().unwrap())
    };
    assert_eq!(marked(|_, right| right), ("AC".into(), 100));
    assert_eq!(
        marked(|case, right| if case.rows > 2 { String::new() } else { right }),
        ("WA".into(), 75)
    );
    assert_eq!(marked(|case, right| if case.cols > 1 { String::new() } else { right }).1, 50);
    assert_eq!(
        marked(|case, right| if case.cols > 1 { String::new() } else { right.to_uppercase() }).1,
        45
    );
    assert_eq!(marked(|_, _| "2 step(s) to exit".into()).1, 0);
}
