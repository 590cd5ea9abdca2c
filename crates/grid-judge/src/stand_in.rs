//! Programs for unit tests, which start no process.

use std::time::Duration;

use grid_problems::{Case, GridProblem};
use judge_runner::{Language, Run, RunError, Runnable};

/// A program whose output and time are a function of its input. Its time limit is one second.
pub struct StandIn<F>(pub F);

impl<F: Fn(&str) -> (String, Duration) + Send + Sync> Runnable for StandIn<F> {
    fn run(&self, input: &[u8], _: usize, limit: Duration) -> Result<Run, RunError> {
        let (output, time) = self.0(&String::from_utf8_lossy(input));
        Ok(Run::simulated(output, time, limit))
    }

    fn time_limit(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn language(&self) -> Language {
        Language::Cpp
    }
}

/// The built-in problem that the unit tests use.
pub fn robot_motion() -> &'static GridProblem {
    grid_problems::named("robot-motion").unwrap()
}

/// A program for Robot Motion that prints `line(case, right_line)` for each case.
pub fn answering(line: impl Fn(&Case, String) -> String + Send + Sync) -> impl Runnable {
    let grid = robot_motion();
    StandIn(move |input: &str| {
        let cases = (grid.read)(input.as_bytes()).0;
        (cases.iter().map(|case| line(case, (grid.answer)(case)) + "\n").collect(), Duration::ZERO)
    })
}
