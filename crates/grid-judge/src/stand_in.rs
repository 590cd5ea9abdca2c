//! Programs and problems for tests that start no process.

use std::time::Duration;

use grid_problems::Case;
use judge_runner::{Language, Run, RunError, Runnable};

use crate::problem::{Problem, Test};

/// A program whose output and time are a function of its input.
pub struct StandIn<F>(pub F);

impl<F: Fn(&str) -> (String, Duration) + Send + Sync> Runnable for StandIn<F> {
    fn judge_within(&self, input: &[u8], expected: &str, limit: Duration) -> Result<Run, RunError> {
        let (output, time) = self.0(&String::from_utf8_lossy(input));
        Ok(Run::simulated(output, time, expected, limit))
    }

    fn time_limit(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn language(&self) -> Language {
        Language::Cpp
    }

    fn wait(&self, _: Duration) {}
}

/// A program that prints a line for each case of a built-in problem, given the case and its right line.
pub fn answering(
    problem: &Problem,
    line: impl Fn(&Case, String) -> String + Send + Sync,
) -> impl Runnable {
    let grid = problem.grid.unwrap();
    StandIn(move |input: &str| {
        let cases = (grid.read)(input.as_bytes()).0;
        (cases.iter().map(|case| line(case, (grid.answer)(case)) + "\n").collect(), Duration::ZERO)
    })
}

/// Robot Motion with only these tests, each a name and an input.
pub fn robot_motion(tests: &[(&str, &str)]) -> Problem {
    let grid = grid_problems::named("robot-motion").unwrap();
    let test =
        |&(name, input): &(&str, &str)| Test::named(name, grid, (grid.read)(input.as_bytes()).0);
    Problem {
        test_set: Box::new(tests.iter().map(test).collect::<Vec<_>>()),
        ..Problem::built_in(grid)
    }
}
