//! One test, and a program's judged run on it.

use std::sync::Arc;
use std::time::Duration;

use encoding_rs::Encoding;
use grid_problems::{Case, GridProblem, input_of};
use judge_runner::{Run, RunError, Runnable, Verdict};

/// Longer texts are not split into words, since a list of words takes many times the text's memory.
pub const BULKY_BYTES: usize = 1 << 18;

/// A failure that needs more cases than this is about their number, not about any one of them.
pub const FEW_CASES: usize = 12;

/// An input and its answer. Both may be large, so all the clones of a test share them.
#[derive(Clone, Default)]
pub struct Test {
    /// The test's path below the problem, with `/` and no extension.
    pub name: String,
    pub input: Arc<Vec<u8>>,
    pub expected: Arc<String>,
    /// Whether the statement shows this test.
    pub is_sample: bool,
    /// The arguments of a package's output validator.
    pub flags: Vec<String>,
    /// In a built-in problem, the cases that the input holds.
    pub cases: Vec<Case>,
    /// For a test that was read from files: its index in the problem's set, to read it again by.
    pub place: Option<usize>,
    /// The encodings that the input and the answer were taken to be in, where those were guesses.
    pub guessed_encodings: [Option<&'static Encoding>; 2],
}

/// A test, a program's run on it, and the problem's verdict on that run.
#[derive(Clone)]
pub struct TestRun {
    pub test: Test,
    pub run: Run,
    pub verdict: Verdict,
}

impl Test {
    /// A nameless test of a built-in problem, whose answer comes from our own solver.
    pub fn of_cases(grid: &GridProblem, cases: Vec<Case>) -> Self {
        Self {
            input: input_of(&cases).into_bytes().into(),
            expected: grid.answers(&cases).into(),
            cases,
            ..Self::default()
        }
    }

    /// A test of a built-in problem's suite.
    pub fn named(name: &str, grid: &GridProblem, cases: Vec<Case>) -> Self {
        Self { name: name.into(), is_sample: name == "sample", ..Self::of_cases(grid, cases) }
    }

    /// Runs `program` on this test's input for up to `limit`, without looking at its output.
    pub fn measure(&self, program: &dyn Runnable, limit: Duration) -> Result<Run, RunError> {
        program.run(&self.input, self.expected.len(), limit)
    }
}

impl TestRun {
    /// Whether the verdict is anything but AC.
    pub fn has_failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether the program ended well and within its limits, but its output is wrong.
    pub fn has_wrong_output(&self) -> bool {
        self.has_failed() && self.run.fault.is_none()
    }

    /// Whether the verdict is TLE or MLE.
    pub fn is_over_limit(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    /// Whether the answer and the output are too long for experiments that split them into words.
    pub fn is_bulky(&self) -> bool {
        self.test.expected.len() + self.run.output.len() > BULKY_BYTES
    }

    /// The case with the first wrong line.
    pub fn wrong_case(&self) -> Option<&Case> {
        let Verdict::WrongAnswer(difference) = &self.verdict else { return None };
        self.test.cases.get(difference.case)
    }

    /// The case to blame: the one with the first wrong line, or else the last.
    pub fn culprit(&self) -> Option<&Case> {
        self.wrong_case().or(self.test.cases.last())
    }
}
