//! Grades one program: the tests, then a short stress.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::RwLock;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::mark::{Credit, Score};
use super::seat::Seat;
use crate::causes;
use crate::exam::{Counterexample, Exam, Hunt};
use crate::fix::{Evidence, Fix, Fixer};
use crate::fixtures::Test;
use crate::interrupt::Deadline;
use crate::problem::Problem;
use crate::program::{
    BuildError, Code, Flavour, Language, LimitArgs, Program, ProgramArgs, Project, Trial, Verdict,
};
use crate::report::Report;
use crate::stress::Effort;
use crate::supervisor::Sandbox;

pub struct Marker<'a> {
    pub exam: &'a dyn Exam,
    limits: LimitArgs,
    sandbox: Option<Sandbox>,
    /// Whether students may see nothing of any test but the samples.
    pub keeps_secrets: bool,
    /// The names of the tests that count towards a mark.
    counted: BTreeSet<String>,
    machine: RwLock<()>,
}

pub struct Graded {
    pub report: Report,
    pub score: Result<Score, NoMark>,
    pub found: Option<Counterexample>,
    pub fix: Option<Fix>,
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
        exam: &'a dyn Exam,
        limits: LimitArgs,
        sandbox: Option<Sandbox>,
        shows_tests: bool,
    ) -> Result<Self> {
        // The slowest language gets the tests that all get. A sample's answer can be copied.
        let (mut samples, mut others) = (BTreeSet::new(), BTreeSet::new());
        for test in exam.tests(Language::Python) {
            let test = test?;
            if test.is_sample() { &mut samples } else { &mut others }.insert(test.name);
        }
        let counted = if others.is_empty() { samples } else { others };
        anyhow::ensure!(!counted.is_empty(), "a mark needs tests, and the problem has none");
        let keeps_secrets = !shows_tests && exam.built_in().is_none();
        Ok(Self { exam, limits, sandbox, keeps_secrets, counted, machine: RwLock::new(()) })
    }

    pub fn counts(&self, test: &str) -> bool {
        self.counted.contains(test)
    }

    pub fn is_secret(&self, test: &str) -> bool {
        self.keeps_secrets && !Test::names_sample(test)
    }

    pub fn grade(&self, project: &Project) -> Graded {
        let args = self.args(project);
        self.judge(&args).unwrap_or_else(|error| {
            let mut report = Report::unbuilt(args.name(), format!("{error:#}"));
            let score = match error.downcast_ref() {
                Some(BuildError::Refused(_)) if project.main().is_cut_from_text() => {
                    Err(NoMark::Unread)
                }
                Some(BuildError::Refused(_)) => Ok(Score {
                    counted: vec![Credit::Failed; self.counted.len()],
                    ..Score::default()
                }),
                Some(BuildError::NoTool(_)) => Err(NoMark::OurFailure),
                _ => {
                    report.verdict = Code::JudgeError;
                    Err(NoMark::OurFailure)
                }
            };
            Graded { report, score, found: None, fix: None }
        })
    }

    /// `None` too for a program that `fix` does not take.
    pub fn fix(&self, project: &Project, graded: &Graded, time: Duration) -> Result<Option<Fix>> {
        let (args, _deadline) = (self.args(project), Deadline::after(time));
        let Ok(fixer) = Fixer::new(&args) else { return Ok(None) };
        let evidence = Evidence {
            exam: self.exam,
            report: &graded.report,
            failure: graded.found.as_ref(),
            keeps_secrets: self.keeps_secrets,
        };
        Ok(fixer.search(evidence, time / 6, &ProgressBar::hidden())?.fix)
    }

    fn args(&self, project: &Project) -> ProgramArgs {
        ProgramArgs {
            sandbox: self.sandbox.clone(),
            ..ProgramArgs::of_project(project.clone(), self.limits)
        }
    }

    fn judge(&self, args: &ProgramArgs) -> Result<Graded> {
        let mut seat = Seat::take(&self.machine);
        let program = args.build(Flavour::Judge)?;
        let (mut report, mut runs) = (Report::of(args.name(), &program), Vec::new());
        for test in self.exam.tests(program.language) {
            let test = test?;
            let trial = self.run(&program, &test, &mut seat)?;
            report.add_test(&test, &trial);
            runs.push(Counterexample { test, trial });
        }
        let mut score = self.score(&runs);

        runs.retain(|run| run.trial.verdict != Verdict::Accepted);
        let mut found = runs.into_iter().min_by_key(|Counterexample { test, trial }| {
            (self.is_secret(&test.name), Reverse(trial.verdict.code()), test.input.len())
        });
        if found.is_none() {
            let progress = &ProgressBar::hidden();
            let hunt = Hunt { seed: 1, effort: Effort::Fixed, with_tests: false, progress };
            found = self.exam.hunt(&program, hunt)?.1;
            score.fails_elsewhere = found.is_some();
        }
        if let Some(failure) = found.take() {
            found = Some(report.add_diagnosis(self.exam.diagnose(&program, args, failure)?));
        } else {
            report.warn(self.exam.warnings(&program, args)?);
        }
        Ok(Graded { report, score: Ok(score), found, fix: None })
    }

    /// Programs that run side by side can halve each other's speed. So each gets twice the limit, and
    /// one that needs the extra time is run again while no other runs.
    fn run(&self, program: &Program, test: &Test, seat: &mut Seat) -> Result<Trial> {
        let limit = program.time_limit();
        let trial = self.exam.judge_within(program, test, 2 * limit)?;
        if trial.verdict == Verdict::TimeLimit || trial.time + trial.idle <= limit {
            return Ok(trial);
        }
        // The machine may have other work too.
        seat.alone(|| match self.exam.judge(program, test)? {
            first if first.verdict == Verdict::TimeLimit => self.exam.judge(program, test),
            first => Ok(first),
        })
    }

    fn score(&self, runs: &[Counterexample]) -> Score {
        let problem = self.exam.built_in();
        let misworded = problem.map(|problem| misworded(problem, runs)).unwrap_or_default();
        let is_constant = problem.is_some_and(|problem| is_constant(problem, runs));
        let mut score = Score { is_constant, ..Score::default() };
        for Counterexample { test, trial } in runs {
            let credit = match trial.verdict {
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
fn misworded<'a>(problem: &Problem, runs: &'a [Counterexample]) -> BTreeSet<&'a String> {
    let are_right = |runs: &[&Counterexample]| {
        let cases: Vec<_> = runs.iter().flat_map(|run| (problem.read)(&run.test.input).0).collect();
        let lines = runs.iter().flat_map(|run| [run.trial.output.trim_end(), "\n"]);
        causes::has_right_answers(problem, &cases, &lines.collect::<String>())
    };
    let wrong: Vec<_> =
        runs.iter().filter(|run| matches!(run.trial.verdict, Verdict::WrongAnswer(_))).collect();
    // Words of the program's own can be learnt only from many answers at once.
    let are_all_right = are_right(&wrong);
    let right = wrong.iter().filter(|&&run| are_all_right || are_right(&[run]));
    right.map(|run| &run.test.name).collect()
}

/// Whether it has one answer, in whatever form, for finished tests that need several.
fn is_constant(problem: &Problem, runs: &[Counterexample]) -> bool {
    let ended = || runs.iter().filter(|run| run.trial.has_ended());
    let count = |outputs: String| {
        let answers = (problem.knowledge.answers_in)(&outputs).into_iter().map(|found| found.1);
        answers.collect::<BTreeSet<_>>().len()
    };
    count(ended().flat_map(|run| [&run.trial.output, "\n"]).collect()) == 1
        && count(ended().map(|run| run.test.expected.as_str()).collect()) > 1
}
