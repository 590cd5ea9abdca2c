//! A problem as the commands see it. A built-in one differs from the user's own only in that its
//! inputs can be read as cases.

mod built_in;
mod generated;
mod limits;
pub mod test_runs;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use grid_messages::tr;
use grid_problems::{Case, GridProblem, input_of};
use judge_runner::compare::{self, Checker, Question};
use judge_runner::text::inert;
use judge_runner::{Language, Run, RunError, Runnable, Verdict};

pub use self::generated::TestGenerator;
pub use self::limits::{DefaultLimits, GivenLimits, seconds};

/// Its input and its answer may be large, so all its clones share them.
#[derive(Clone, Default)]
pub struct Test {
    /// Its path below the problem, with `/` and no extension.
    pub name: String,
    pub input: Arc<Vec<u8>>,
    pub expected: Arc<String>,
    /// Whether it is one that the statement shows.
    pub is_sample: bool,
    /// The arguments of a package's output validator.
    pub flags: Vec<String>,
    /// In a built-in problem, what the input holds.
    pub cases: Vec<Case>,
    /// If it was read from files: its place in the problem's set, from which it can be read again.
    pub place: Option<usize>,
    /// The encodings that its input and its answer were taken to be in, where those were guesses.
    pub guessed_encodings: [Option<&'static Encoding>; 2],
}

/// What is known of a test before it is read.
pub struct Listing {
    pub name: String,
    pub is_sample: bool,
    pub input_bytes: u64,
}

/// A test, and a program's run on it.
#[derive(Clone)]
pub struct TestRun {
    pub test: Test,
    pub run: Run,
}

pub type Tests<'a> = Box<dyn Iterator<Item = Result<Test>> + 'a>;

/// Tests may be large, so each is read only as its turn comes.
pub trait TestSet: Sync {
    /// Each test that is fair to `language`. Those that every language gets come first.
    fn list(&self, language: Language) -> Vec<Listing>;

    /// The test at `place` in that list.
    fn read(&self, place: usize) -> Result<Test>;

    /// The files and folders that give away its answers.
    fn secrets(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn tests(&self, language: Language) -> Tests<'_> {
        Box::new((0..self.list(language).len()).map(|place| self.read(place)))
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
            input: input_of(&cases).into_bytes().into(),
            expected: problem.answers(&cases).into(),
            cases,
            ..Self::default()
        }
    }

    /// One of a built-in problem's suite.
    pub fn named(name: &str, problem: &GridProblem, cases: Vec<Case>) -> Self {
        Self { name: name.into(), is_sample: name == "sample", ..Self::of_cases(problem, cases) }
    }

    fn listing(&self) -> Listing {
        let (name, is_sample) = (self.name.clone(), self.is_sample);
        Listing { name, is_sample, input_bytes: self.input.len() as u64 }
    }

    fn question(&self) -> Question<'_> {
        Question { input: &self.input, answer: &self.expected, flags: &self.flags }
    }
}

impl TestRun {
    pub fn has_failed(&self) -> bool {
        self.run.verdict != Verdict::Accepted
    }

    /// Whether its texts are too long for experiments that take them apart.
    pub fn is_bulky(&self) -> bool {
        self.test.expected.len() + self.run.output.len() > BULKY_BYTES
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
    fn list(&self, _: Language) -> Vec<Listing> {
        self.iter().map(Test::listing).collect()
    }

    fn read(&self, place: usize) -> Result<Test> {
        self.get(place).cloned().context("there is no such test")
    }
}

/// A list of the words of a text takes many times the text's own memory.
pub const BULKY_BYTES: usize = 1 << 18;

/// A failure that needs more cases than this is about their number, not about any one of them.
pub const FEW_CASES: usize = 12;

impl Problem {
    /// Its name, and for one of the user's own how it was understood.
    pub fn summary(&self) -> String {
        let name = inert(&self.name);
        let Some(checker) = &self.checker else { return name };
        let (tests, samples) = self.counts();
        tr!("own-problem", name, tests, checker, samples)
    }

    /// How many tests every language gets, and how many of those are samples.
    pub fn counts(&self) -> (usize, usize) {
        let tests = self.test_set.list(Language::Unknown);
        (tests.len(), tests.iter().filter(|test| test.is_sample).count())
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
    pub fn smallest(&self, count: usize) -> Tests<'_> {
        let mut tests: Vec<_> =
            self.test_set.list(Language::Unknown).into_iter().enumerate().collect();
        tests.sort_by_key(|(_, test)| test.input_bytes);
        Box::new(tests.into_iter().take(count).map(|(place, _)| self.test_set.read(place)))
    }
}
