//! The `verify` command.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use grid_messages::tr;
use grid_problems::Case;
use judge_runner::{Code, Runnable};

use super::checks::Checks;
use super::problem_args::ProblemArgs;
use super::program_args::ProgramArgs;
use super::{replay, show};
use crate::console::Console;
use crate::diagnosis::{self, Report};
use crate::own_problem::{Compare, Comparison, OwnProblem, Settings};
use crate::problem::{Kind, Problem, Test, TestRun};

/// How many lines of a wrong output and of its answer are shown.
const QUOTED_LINES: usize = 8;

/// The arguments of `verify`.
#[derive(clap::Args)]
pub struct VerifyCommand {
    #[command(flatten)]
    program: ProgramArgs,
    /// Run this one input, which needs no answer file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "fixtures")]
    input: Option<PathBuf>,
    /// For a built-in problem: a folder of tests to run in place of its suite
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    console: Console,
}

impl VerifyCommand {
    pub(super) fn run(self) -> Result<Checks> {
        let console = self.console;
        let (problem, input_warnings) = match (&self.input, &self.fixtures) {
            (Some(input), _) => replay::open(&self.problem, input)?,
            (None, Some(folder)) => (self.with_fixtures(folder)?, Vec::new()),
            (None, None) => (self.problem.open(&self.problem.settings())?, Vec::new()),
        };
        let submission = self.program.submission(&problem, &self.problem)?;
        let program = show::build(console, &submission)?;
        show::heading(console, &problem, &submission)?;

        let mut report = Report::of(&problem, submission.origin.name().into(), &program);
        report.warn(input_warnings);
        self.run_tests(&problem, &program, &mut report)?;
        let is_whole_suite = self.input.is_none() && self.fixtures.is_none();
        if is_whole_suite && report.verdict == Code::Accepted {
            report.warn(diagnosis::warnings(&problem, &program)?);
        } else if is_whole_suite {
            report.warn(diagnosis::lints(&program));
        }
        for finding in report.causes.iter().chain(&report.warnings) {
            console.say(show::warning(finding))?;
        }
        if self.input.is_none() {
            let passed = report.passed();
            console.say(tr!("passed-and-failed", passed, failed = report.tests.len() - passed))?;
        }
        console.say(tr!("verdict", code = show::code(report.verdict, 0)))?;
        console.emit(&report)?;
        Ok(Checks::of(report.verdict == Code::Accepted))
    }

    /// Runs the tests, and shows each result as it comes. Of failures that differ only in their
    /// numbers, just the first is shown in detail.
    fn run_tests(
        &self,
        problem: &Problem,
        program: &dyn Runnable,
        report: &mut Report,
    ) -> Result<()> {
        let console = self.console;
        let mut detailed = HashSet::new();
        for result in problem.runs(program) {
            let result = result?;
            report.add_test(problem, program, &result)?;
            show::test(console, &result)?;
            if self.input.is_some() {
                replay::explain(console, problem, program, &result)?;
            } else if detailed.insert(result.verdict.gist()) {
                for line in details(&result).lines() {
                    console.say(format_args!("       {line}"))?;
                }
            }
        }
        Ok(())
    }

    /// The built-in problem, with the tests in `folder` in place of its suite.
    fn with_fixtures(&self, folder: &Path) -> Result<Problem> {
        let settings = self.problem.settings();
        let problem = self.problem.open(&settings)?;
        let Kind::BuiltIn { grid, .. } = problem.kind else { bail!(tr!("takes-no-fixtures")) };
        let comparison = Comparison { compare: Some(Compare::Lines), ..Comparison::default() };
        let (_, fixtures) = OwnProblem::open(folder, &Settings { comparison, ..settings })?;
        let mut tests = Vec::new();
        for test in fixtures.common_tests() {
            let test = test?;
            let (cases, _) = (grid.read)(&test.input);
            tests.push(Test { cases, ..test });
        }
        Ok(Problem { test_set: Box::new(tests), ..problem })
    }
}

/// The details of a verdict. In a built-in problem, a wrong line comes with its case.
fn details(result: &TestRun) -> String {
    if let Some(case) = result.wrong_case()
        && case.cells.len() <= Case::MOST_CELLS_SHOWN
    {
        return format!("{}\n{case}", result.verdict);
    }
    diagnosis::verdict_with_outputs(result, QUOTED_LINES)
}
