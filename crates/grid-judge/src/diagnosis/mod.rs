//! Finds how a program fails, why, and what to change. It goes by what the program does.
//!
//! | Module | Job |
//! | --- | --- |
//! | `stress` | finds a failure, and makes it small |
//! | `causes` | the experiments on a built-in problem, whose inputs are cases |
//! | `any_problem`, `wording`, `encoding` | the experiments that need no knowledge of the problem |
//! | `sanitizer` | what other builds of a C or C++ source show |
//! | `warnings` | what passes here, but may not on a real judge |
//! | `finding`, `symptoms`, `view`, `report` | the ids and the words for all that |
//! | `repair` | the oracle for the search for a fix |

mod any_problem;
mod case_runner;
mod causes;
mod encoding;
mod finding;
pub mod repair;
mod report;
mod sanitizer;
pub mod stress;
mod symptoms;
#[cfg(test)]
mod tests;
mod view;
mod warnings;
mod wording;

use std::{panic, thread};

use anyhow::Result;
use grid_problems::Case;
use judge_runner::{Flavour, NoteKind, Runnable};

use self::case_runner::CaseRunner;
pub use self::encoding::misreading;
pub use self::finding::{Finding, Id};
pub use self::report::{Report, TestResult};
use self::sanitizer::Rebuilds;
pub use self::view::{FailureView, verdict_with_outputs};
use crate::problem::{Problem, TestRun};

pub struct Diagnosis {
    /// The small failure that the causes explain.
    pub failure: TestRun,
    pub causes: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

/// Makes a `failure` smaller where it can, and looks for its causes.
pub fn diagnose(problem: &Problem, program: &dyn Runnable, failure: TestRun) -> Result<Diagnosis> {
    let needs_rebuilds = |failure: &TestRun| !failure.run.idled && !problem.is_only_costly(failure);
    thread::scope(|scope| {
        // Compiling takes as long as all the rest, so it goes on beside it.
        let building = needs_rebuilds(&failure).then(|| scope.spawn(|| Rebuilds::new(program)));
        let (failure, mut causes) = if let Some(grid) = problem.grid {
            let runner = CaseRunner { problem: grid, program };
            causes::of_failure(runner, &suite(problem, program)?, failure)?
        } else {
            let cause = any_problem::cause(problem, program, &failure)?;
            (failure, Vec::from_iter(cause))
        };
        let mut warnings = Vec::new();
        if needs_rebuilds(&failure) {
            let rebuilds = match building {
                Some(building) => building.join().unwrap_or_else(|why| panic::resume_unwind(why)),
                None => Rebuilds::new(program),
            };
            warnings.extend(rebuilds?.weigh(problem, &failure, &mut causes)?);
        }
        warnings.extend(lints(program));
        Ok(Diagnosis { failure, causes, warnings })
    })
}

/// For a program that has passed.
pub fn warnings(problem: &Problem, program: &dyn Runnable) -> Result<Vec<Finding>> {
    let mut found = match problem.grid {
        Some(grid) => warnings::of_habits(CaseRunner { problem: grid, program })?,
        None => Vec::new(),
    };
    if let Some(sanitized) = program.rebuild(Flavour::Sanitized)? {
        found.extend(sanitizer::first_stop(problem, &*sanitized)?.map(|(complaint, _)| complaint));
    }
    Ok(found)
}

/// For a program that has failed: the compiler's warnings of what is nearly always a mistake.
pub fn lints(program: &dyn Runnable) -> impl Iterator<Item = Finding> {
    program.notes().iter().filter(|note| note.kind == NoteKind::Lint).map(Finding::from)
}

/// The cases of each of a built-in problem's tests.
fn suite(problem: &Problem, program: &dyn Runnable) -> Result<Vec<Vec<Case>>> {
    problem.test_set.tests(program.language()).map(|test| Ok(test?.cases)).collect()
}
