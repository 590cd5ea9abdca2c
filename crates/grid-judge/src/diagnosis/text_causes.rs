//! The causes in a problem of the user's own, whose inputs and outputs are only text to the judge.

use std::cell::OnceCell;

use anyhow::Result;
use grid_messages::tr;
use judge_runner::{Run, Runnable, Verdict, compare};

use super::any_problem::Specialist;
use super::encoding;
use super::finding::{Finding, Id};
use super::wording::{self, Transcript};
use crate::problem::{BULKY_BYTES, Problem, Test, TestRun, test_runs};

/// A failure's output is compared with the outputs on this many of the smallest tests.
const OTHER_TESTS: usize = 5;

/// Experiments on a program with nothing but the problem's tests.
pub struct TextSpecialist<'a> {
    problem: &'a Problem,
    program: &'a dyn Runnable,
    others: OnceCell<OtherRuns>,
}

/// What the program does on the smallest tests, the failing one aside.
struct OtherRuns {
    /// The runs that have ended, and whose texts are short enough to split into words.
    readable: Vec<(Test, Run)>,
    are_all_silent: bool,
}

impl<'a> TextSpecialist<'a> {
    /// A specialist for one failure of `program`.
    pub fn new(problem: &'a Problem, program: &'a dyn Runnable) -> Self {
        Self { problem, program, others: OnceCell::new() }
    }

    fn other_runs(&self, failure: &TestRun) -> Result<&OtherRuns> {
        if let Some(known) = self.others.get() {
            return Ok(known);
        }
        let mut tests = Vec::new();
        for test in self.problem.smallest(OTHER_TESTS) {
            let test = test?;
            if test.input.len() > BULKY_BYTES {
                break;
            }
            if test.input != failure.test.input {
                tests.push(test);
            }
        }
        let mut others = OtherRuns { readable: Vec::new(), are_all_silent: true };
        for result in test_runs::measured(self.program, tests.into_iter().map(Ok)) {
            let (test, run) = result?;
            others.are_all_silent &= run.is_silent();
            if run.has_ended() && test.expected.len() + run.output.len() <= BULKY_BYTES {
                others.readable.push((test, run));
            }
        }
        Ok(self.others.get_or_init(|| others))
    }

    fn cause_of_wrong_output(&self, failure: &TestRun) -> Result<Option<Finding>> {
        if let Some(cause) = encoding::misreading(self.problem, self.program, failure)? {
            return Ok(Some(cause));
        }
        if let Some(cause) = self.fault_of_form(failure)? {
            return Ok(Some(cause));
        }
        Ok(stopping_early(&failure.test.expected, &failure.run.output))
    }

    fn fault_of_form(&self, failure: &TestRun) -> Result<Option<Finding>> {
        if failure.is_bulky() {
            return Ok(None);
        }
        let others = &self.other_runs(failure)?.readable;
        let others: Vec<_> = others.iter().map(|(test, run)| Transcript::of(test, run)).collect();
        let failure = Transcript::of(&failure.test, &failure.run);
        Ok(wording::fault_of_form(failure, &others, self.problem.kind.allows_prompts()))
    }
}

impl Specialist for TextSpecialist<'_> {
    fn tiny_test(&self, _: &TestRun) -> Result<Option<Test>> {
        self.problem.smallest(1).next().transpose()
    }

    /// Only a right output is known to be an answer.
    fn has_answers(&self, result: &TestRun) -> Result<bool> {
        self.problem.accepts(&result.test, &result.run.output)
    }

    fn is_silent_elsewhere(&self, failure: &TestRun) -> Result<bool> {
        Ok(self.other_runs(failure)?.are_all_silent)
    }

    fn answers_differ(&self, first: &TestRun, second: &TestRun) -> bool {
        first.has_wrong_output() && second.run.has_ended() && first.run.output != second.run.output
    }

    /// Answers cannot be told from other text here, and a debug line may well vary, as a timing does.
    fn outranks_flaky(&self, cause: Id) -> bool {
        matches!(cause, Id::Encoding | Id::Wording | Id::ExtraOutput)
    }

    fn causes(&self, failure: &TestRun) -> Result<Vec<Finding>> {
        let cause = match failure.verdict {
            Verdict::Flood => Some(Finding::new(Id::Endless, tr!("floods"))),
            Verdict::Rejected(_) => self.cause_of_wrong_output(failure)?,
            _ => None,
        };
        Ok(Vec::from_iter(cause))
    }
}

/// The cause, if `output` has some of the `expected` lines, all of them right, and lacks the rest.
fn stopping_early(expected: &str, output: &str) -> Option<Finding> {
    let lines = compare::lines(expected).count();
    let printed = compare::lines(output).count();
    let first_wrong = compare::differences(expected, output).next()?;
    if printed == 0 || first_wrong.actual.is_some() {
        return None;
    }
    Some(Finding::new(Id::StopsEarly, tr!("stops-after", printed, lines)))
}
