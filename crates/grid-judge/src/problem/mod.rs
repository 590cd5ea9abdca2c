//! A problem as the commands see it. A built-in one differs from the user's own only in that its
//! inputs can be read as cases.

mod built_in;
mod generated;
mod limits;
pub mod test_runs;

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};
use grid_messages::tr;
use grid_problems::{Case, GridProblem, input_of};
use judge_runner::compare::{self, Checker, Question};
use judge_runner::text::inert;
use judge_runner::{Language, Run, RunError, Runnable, Verdict};

pub use self::generated::TestGenerator;
pub use self::limits::{DefaultLimits, GivenLimits, seconds};

#[derive(Clone, Default)]
pub struct Test {
    /// Its path below the problem, with `/` and no extension.
    pub name: String,
    pub input: Vec<u8>,
    pub expected: String,
    /// Whether it is one that the statement shows.
    pub is_sample: bool,
    /// The arguments of a package's output validator.
    pub flags: Vec<String>,
    /// In a built-in problem, what the input holds.
    pub cases: Vec<Case>,
}

/// A test, and a program's run on it.
#[derive(Clone)]
pub struct TestRun {
    pub test: Test,
    pub run: Run,
}

pub type Tests<'a> = Box<dyn Iterator<Item = Result<Test>> + 'a>;

pub trait TestSet: Sync {
    /// Each test that is fair to `language`. They may be large, so each is read as its turn comes.
    fn tests(&self, language: Language) -> Tests<'_>;

    fn count(&self) -> usize {
        self.tests(Language::Unknown).count()
    }
}

pub struct Problem {
    /// As the user typed it.
    pub name: String,
    pub title: String,
    /// What is known of a built-in problem.
    pub grid: Option<&'static GridProblem>,
    pub test_set: Box<dyn TestSet>,
    /// With none, each line is the answer to one case.
    pub checker: Option<Checker>,
    pub generator: Option<TestGenerator>,
    pub limits: DefaultLimits,
    /// See [`Self::of_every_size`].
    pub every_size: OnceLock<[Test; 2]>,
}

impl Test {
    pub fn of_cases(problem: &GridProblem, cases: Vec<Case>) -> Self {
        Self {
            input: input_of(&cases).into(),
            expected: problem.answers(&cases),
            cases,
            ..Self::default()
        }
    }

    /// One of a built-in problem's suite.
    pub fn named(name: &str, problem: &GridProblem, cases: Vec<Case>) -> Self {
        Self { name: name.into(), is_sample: name == "sample", ..Self::of_cases(problem, cases) }
    }

    fn question(&self) -> Question<'_> {
        Question { input: &self.input, answer: &self.expected, flags: &self.flags }
    }
}

impl TestRun {
    pub fn has_failed(&self) -> bool {
        self.run.verdict != Verdict::Accepted
    }

    /// The case with the first wrong line.
    pub fn wrong_case(&self) -> Option<&Case> {
        let Verdict::WrongAnswer(difference) = &self.run.verdict else { return None };
        self.test.cases.get(difference.case)
    }

    /// That case, or else the last.
    pub fn culprit(&self) -> Option<&Case> {
        self.wrong_case().or(self.test.cases.last())
    }
}

impl TestSet for Vec<Test> {
    fn tests(&self, _: Language) -> Tests<'_> {
        Box::new(self.iter().cloned().map(Ok))
    }
}

/// A failure that needs more cases than this is about their number, not about any one of them.
pub const FEW_CASES: usize = 12;

impl Problem {
    /// Its name, and for one of the user's own how it was understood.
    pub fn summary(&self) -> String {
        let name = inert(&self.name);
        match &self.checker {
            Some(checker) => tr!("own-problem", name, tests = self.test_set.count(), checker),
            None => name,
        }
    }

    /// Whether no new input can be made.
    pub fn has_tests_alone(&self) -> bool {
        self.grid.is_none() && self.generator.is_none()
    }

    /// The tests that every language gets.
    pub fn common_tests(&self) -> Tests<'_> {
        self.test_set.tests(Language::Unknown)
    }

    /// Runs the tests, and gives each as soon as it can.
    pub fn runs<'a>(
        &'a self,
        program: &'a dyn Runnable,
    ) -> impl Iterator<Item = Result<TestRun>> + 'a {
        let judge = move |test: &Test, limit| self.judge_within(program, test, limit);
        test_runs::of(self.test_set.tests(program.language()), program, judge)
    }

    pub fn judge(&self, program: &dyn Runnable, test: Test) -> Result<TestRun> {
        Ok(TestRun { run: self.judge_within(program, &test, program.time_limit())?, test })
    }

    pub fn judge_within(
        &self,
        program: &dyn Runnable,
        test: &Test,
        limit: Duration,
    ) -> Result<Run> {
        let mut run = program.judge_within(&test.input, &test.expected, limit)?;
        if let (Some(checker), Verdict::Accepted | Verdict::WrongAnswer(_)) =
            (&self.checker, &run.verdict)
        {
            let complaint = checker
                .complaint(test.question(), &run.output)
                .with_context(|| tr!("on-test", name = inert(&test.name)))?;
            run.verdict = complaint.map_or(Verdict::Accepted, Verdict::Rejected);
        }
        Ok(run)
    }

    /// An output on which the checker crashes is not accepted.
    pub fn accepts(&self, test: &Test, output: &str) -> Result<bool> {
        Ok(match &self.checker {
            Some(checker) => match checker.complaint(test.question(), output) {
                Err(RunError::NoVerdict(..)) => false,
                complaint => complaint?.is_none(),
            },
            None => compare::differences(&test.expected, output).next().is_none(),
        })
    }

    /// Whether it is over a limit on an input that a right program has to work for.
    pub fn is_only_costly(&self, TestRun { test, run }: &TestRun) -> bool {
        let is_tiny = match self.grid {
            Some(grid) => test.cases.len() <= FEW_CASES && test.cases.iter().all(grid.is_light),
            None => test.is_sample,
        };
        matches!(run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) && !is_tiny
    }

    pub fn is_only_slow(&self, failure: &TestRun) -> bool {
        failure.run.verdict == Verdict::TimeLimit && self.is_only_costly(failure)
    }

    /// The `count` shortest tests, the shortest first.
    pub fn smallest(&self, count: usize) -> Result<Vec<Test>> {
        self.common_tests().try_fold(Vec::new(), |mut kept, test| {
            kept.push(test?);
            kept.sort_by_key(|test| test.input.len());
            kept.truncate(count);
            Ok(kept)
        })
    }
}
