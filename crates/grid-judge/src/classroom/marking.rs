//! Grades one program: the tests, then a short stress.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::RwLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use grid_problems::GridProblem;
use judge_repair::{Fix, Fixer};
use judge_runner::{
    Code, Flavour, Language, Origin, Project, RunError, Runnable, Submission, Supervision, Verdict,
    pattern, text,
};

use super::failure::KeptFailure;
use super::mark::{Credit, Score};
use super::rerun::{Sharing, shared};
use super::steadiness::{FailedRuns, Variation};
use crate::diagnosis::repair::{FailingSource, Proof};
use crate::diagnosis::stress::{Effort, Plan};
use crate::diagnosis::{Finding, Id, Report, stress};
use crate::problem::{GivenLimits, Problem, TestRun};
use crate::{console, diagnosis};

pub struct Marker<'a> {
    pub problem: &'a Problem,
    limits: GivenLimits,
    supervision: Supervision,
    /// Whether students may see nothing of any test but the samples that do not count.
    pub keeps_secrets: bool,
    /// The names of the tests that count towards a mark.
    counted: BTreeSet<String>,
    samples: BTreeSet<String>,
    machine: RwLock<()>,
}

pub struct Graded {
    /// Without its `input`, which may be large.
    pub report: Report,
    pub score: Result<Score, NoMark>,
    pub failure: Option<KeptFailure>,
    pub variation: Option<Variation>,
    pub fix: Option<Fix<Proof>>,
}

/// Why a program has no mark. Its report has the details.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoMark {
    /// It was cut out of a text, perhaps wrongly, and does not build.
    Unread,
    /// It fails a test only because we have guessed an encoding wrongly.
    Misread,
    /// The machine, a toolchain, the sandbox or a validator has failed.
    OurFailure,
}

impl Graded {
    /// The failure that its report explains, without the program's output.
    pub fn restored_failure(&self, problem: &Problem) -> Result<Option<TestRun>> {
        self.failure.as_ref().map(|failure| failure.restored(problem)).transpose()
    }
}

/// What the tests have shown of a program.
#[derive(Default)]
struct Tested {
    score: Score,
    /// The one that is best to show.
    failure: Option<TestRun>,
    failed_runs: FailedRuns,
    misreading: Option<Finding>,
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
        for test in problem.test_set.list(Language::Unknown) {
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
        self.keeps_secrets && (self.counts(test) || !self.samples.contains(test))
    }

    pub fn grade(&self, project: &Project) -> Graded {
        let (name, submission) = (&project.main().name, self.submission(project, None));
        let judged = || {
            let program = shared(&self.machine, || {
                submission.check_toolchain()?;
                submission.build(Flavour::Judge)
            })?;
            self.judge(name, &program, may_read_clock(project))
        };
        judged().unwrap_or_else(|error| {
            let (name, words) = (name.clone(), console::described(&error));
            let (report, score) = match error.downcast_ref() {
                Some(RunError::Refused(_)) if project.main().is_cut_from_text() => {
                    (Report::unbuilt(name, words), Err(NoMark::Unread))
                }
                Some(RunError::Refused(_)) => {
                    let counted = vec![Credit::Failed; self.counted.len()];
                    (Report::unbuilt(name, words), Ok(Score { counted, ..Score::default() }))
                }
                _ => (Report::unjudged(name, words), Err(NoMark::OurFailure)),
            };
            Graded { report, score, failure: None, variation: None, fix: None }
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
        let failure = graded.restored_failure(self.problem)?;
        let source = FailingSource {
            problem: self.problem,
            project,
            submission: &self.submission(project, Some(Instant::now() + time)),
            report: &graded.report,
            failure: failure.as_ref(),
            is_secret: &|test| self.is_secret(test),
        };
        Ok(source.repair(&fixer, time / 6, &|_| {})?.fix)
    }

    fn submission(&self, project: &Project, deadline: Option<Instant>) -> Submission {
        let mut supervision = self.supervision.clone();
        supervision.deadline = deadline;
        self.problem.limits.submission(self.limits, Origin::Source(project.clone()), supervision)
    }

    fn judge(&self, name: &str, program: &dyn Runnable, may_read_clock: bool) -> Result<Graded> {
        let Self { problem, machine, .. } = self;
        let (mut report, sharing) =
            (Report::of(problem, name.into(), program), Sharing::new(program, machine));
        let Tested { mut score, mut failure, failed_runs, misreading } =
            self.test(&sharing, &mut report)?;
        let is_borderline = sharing.is_borderline();
        if failure.is_none() {
            failure =
                stress::find_failure(problem, &sharing, Plan::after_tests(1, Effort::Fixed))?.1;
            score.fails_elsewhere = failure.is_some();
        }
        let failure = shared(machine, || self.explain(program, failure, &mut report))?;

        let is_flaky = report.causes.iter().any(|cause| cause.id == Id::Flaky);
        let variation = if is_flaky || failed_runs.vary(problem, &sharing, may_read_clock)? {
            Some(Variation::Output)
        } else {
            is_borderline.then_some(Variation::Time)
        };
        let score = if misreading.is_some() { Err(NoMark::Misread) } else { Ok(score) };
        if let Some(cause) = misreading {
            report.causes = vec![cause];
        }
        Ok(Graded { report, score, failure, variation, fix: None })
    }

    /// Runs the tests. Outputs may be long, so few are kept.
    fn test(&self, program: &dyn Runnable, report: &mut Report) -> Result<Tested> {
        let rank = |TestRun { test, run }: &TestRun| {
            (self.is_secret(&test.name), Reverse(run.verdict.code()), test.input.len())
        };
        let (mut tested, mut grid_runs) = (Tested::default(), Vec::new());
        for (place, result) in self.problem.runs(program).enumerate() {
            let result = result?;
            report.add_test(&result);
            tested.failed_runs.note(place, &result);
            if tested.misreading.is_none() {
                tested.misreading = diagnosis::misreading(self.problem, program, &result)?;
            }
            if self.problem.grid.is_some() {
                grid_runs.push(result.clone());
            }
            if result.has_failed()
                && tested.failure.as_ref().is_none_or(|best| rank(&result) < rank(best))
            {
                tested.failure = Some(result);
            }
        }
        tested.score = self.score(report, &grid_runs);
        Ok(tested)
    }

    /// Adds the causes of a `failure` to the `report`, or else the warnings on a program that passes.
    fn explain(
        &self,
        program: &dyn Runnable,
        failure: Option<TestRun>,
        report: &mut Report,
    ) -> Result<Option<KeptFailure>> {
        let Some(failure) = failure else {
            report.warn(diagnosis::warnings(self.problem, program)?);
            return Ok(None);
        };
        let failure = report.add_diagnosis(diagnosis::diagnose(self.problem, program, failure)?);
        report.input = None;
        let is_secret = self.is_secret(&failure.test.name);
        Ok(Some(KeptFailure::new(self.problem, failure, is_secret)))
    }

    /// `grid_runs` are those of a built-in problem, whose outputs can be understood.
    fn score(&self, report: &Report, grid_runs: &[TestRun]) -> Score {
        let problem = self.problem.grid;
        let misworded = problem.map(|problem| misworded(problem, grid_runs)).unwrap_or_default();
        let is_constant = problem.is_some_and(|problem| is_constant(problem, grid_runs));
        let mut score = Score { is_constant, ..Score::default() };
        for test in &report.tests {
            let credit = match test.verdict {
                Code::Accepted => Credit::Passed,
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

/// Whether it is worth a second's wait to see if the time changes its results.
fn may_read_clock(project: &Project) -> bool {
    let mut files = project.others().chain([project.main()]);
    files.any(|file| pattern!("(?i)time|clock|date").is_match(&text::decode(&file.bytes)))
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
        let graded = marker.judge("a.c", &answering(&problem, answer), false).unwrap();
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

#[test]
fn a_timeout_in_the_stress_is_run_again() {
    use std::sync::atomic::{AtomicU32, Ordering};

    let problem = crate::stand_in::robot_motion(&[("a", "1 2 1 EW")]);
    let (grid, runs) = (problem.grid.unwrap(), AtomicU32::new(0));
    // Its first run after the test is slowed by others.
    let program = crate::stand_in::StandIn(|input: &str| {
        let millis = if runs.fetch_add(1, Ordering::Relaxed) == 1 { 1500 } else { 0 };
        (grid.answers(&(grid.read)(input.as_bytes()).0), Duration::from_millis(millis))
    });
    let marker =
        Marker::new(&problem, GivenLimits::default(), Supervision::default(), false).unwrap();
    assert_eq!(marker.judge("a.c", &program, false).unwrap().percent(), Some(100));
}
