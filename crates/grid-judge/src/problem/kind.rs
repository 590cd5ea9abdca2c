//! The two kinds of problem, and what follows from the difference.

use std::sync::OnceLock;

use grid_problems::GridProblem;
use judge_runner::compare::{self, Checker, Question};
use judge_runner::{RunError, Verdict};

use super::generated::TestGenerator;
use super::test::{FEW_CASES, Test};

/// How much the judge knows of a problem.
pub enum Kind {
    /// Tempter of the Bone or Robot Motion. An input is a list of cases that the judge can solve,
    /// generate and shrink, and each line of output answers one case.
    BuiltIn {
        grid: &'static GridProblem,
        /// The inputs for a sanitized build, which are made on first use.
        sanitizer_tests: OnceLock<Vec<Test>>,
    },
    /// A problem of the user's own, whose inputs and outputs are only text to the judge.
    Own { checker: Checker, generator: Option<Box<TestGenerator>> },
}

impl Kind {
    /// The verdict on an `output`. Every verdict that depends on an output comes from here.
    pub(super) fn compare(&self, test: &Test, output: &str) -> Result<Verdict, RunError> {
        match self {
            Self::BuiltIn { .. } => {
                let difference = compare::differences(&test.expected, output).next();
                Ok(difference.map_or(Verdict::Accepted, Verdict::WrongAnswer))
            }
            Self::Own { checker, .. } => {
                let question =
                    Question { input: &test.input, answer: &test.expected, flags: &test.flags };
                let complaint = checker.complaint(question, output)?;
                Ok(complaint.map_or(Verdict::Accepted, Verdict::Rejected))
            }
        }
    }

    /// The solver, the generators and the classic mistakes of a built-in problem.
    pub fn grid(&self) -> Option<&'static GridProblem> {
        match self {
            Self::BuiltIn { grid, .. } => Some(grid),
            Self::Own { .. } => None,
        }
    }

    /// The user's generator, if they have given one.
    pub fn generator(&self) -> Option<&TestGenerator> {
        match self {
            Self::BuiltIn { .. } => None,
            Self::Own { generator, .. } => generator.as_deref(),
        }
    }

    /// Whether the problem's tests are all that there is, because no new input can be made.
    pub fn has_tests_alone(&self) -> bool {
        matches!(self, Self::Own { generator: None, .. })
    }

    /// Whether programs are meant for HDU or UVa, so that those judges' habits call for warnings.
    pub fn is_on_online_judge(&self) -> bool {
        matches!(self, Self::BuiltIn { .. })
    }

    /// Whether the judge can work out the answer to any input. Such a problem needs no answer files,
    /// its tests cannot be wrong, and they are no secret.
    pub fn has_solver(&self) -> bool {
        matches!(self, Self::BuiltIn { .. })
    }

    /// Whether a program may print prompts before its answers.
    pub fn allows_prompts(&self) -> bool {
        matches!(self, Self::Own { checker: Checker::Ending(_), .. })
    }

    /// Whether the comparison refuses prompts, and `--compare ending` could take its place.
    pub fn could_allow_prompts(&self) -> bool {
        let Self::Own { checker, .. } = self else { return false };
        matches!(checker, Checker::Lines(_) | Checker::Tokens(_) | Checker::DefaultValidator)
    }

    /// Whether `test` is so small that any program which ends at all passes it within the limits.
    pub(super) fn is_tiny(&self, test: &Test) -> bool {
        match self {
            Self::BuiltIn { grid, .. } => {
                test.cases.len() <= FEW_CASES && test.cases.iter().all(grid.is_light)
            }
            Self::Own { .. } => test.is_sample,
        }
    }
}
