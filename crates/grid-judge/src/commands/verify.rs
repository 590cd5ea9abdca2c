//! The `verify` command.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_messages::tr;
use grid_problems::Case;
use judge_runner::Code;

use super::problem_args::ProblemArgs;
use super::program_args::ProgramArgs;
use super::{Checks, replay, show};
use crate::console::Console;
use crate::diagnosis;
use crate::diagnosis::Report;
use crate::own_problem::{Compare, Comparison, OwnProblem, Settings};
use crate::problem::{Problem, Test, TestRun};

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
        let (problem, replayed) = match (&self.input, &self.fixtures) {
            (Some(input), _) => replay::open(&self.problem, input)?,
            (None, Some(folder)) => (self.with_fixtures(folder)?, Vec::new()),
            (None, None) => (self.problem.open(&self.problem.settings())?, Vec::new()),
        };
        let submission = self.program.submission(&problem, &self.problem)?;
        let program = show::build(console, &submission)?;
        show::heading(console, &problem, &submission)?;

        let (mut report, mut complaints) =
            (Report::of(&problem, submission.origin.name().into(), &program), HashSet::new());
        report.warn(replayed);
        for result in problem.runs(&program) {
            let result = result?;
            report.add_test(&problem, &program, &result)?;
            show::test(console, &result)?;
            if self.input.is_some() {
                replay::explain(console, &problem, &program, &result)?;
            } else if complaints.insert(result.verdict.gist()) {
                details(&result)
                    .lines()
                    .try_for_each(|line| console.say(format_args!("       {line}")))?;
            }
        }
        let is_whole_suite = self.input.is_none() && self.fixtures.is_none();
        if is_whole_suite && report.verdict == Code::Accepted {
            report.warn(diagnosis::warnings(&problem, &program)?);
        } else if is_whole_suite {
            report.warn(diagnosis::lints(&program));
        }
        report
            .causes
            .iter()
            .chain(&report.warnings)
            .try_for_each(|warning| console.say(show::warning(warning)))?;
        if self.input.is_none() {
            let passed = report.passed();
            console.say(tr!("passed-and-failed", passed, failed = report.tests.len() - passed))?;
        }
        console.say(tr!("verdict", code = show::code(report.verdict, 0)))?;
        console.emit(&report)?;
        Ok(Checks::of(report.verdict == Code::Accepted))
    }

    fn with_fixtures(&self, folder: &Path) -> Result<Problem> {
        let settings = self.problem.settings();
        let problem = self.problem.open(&settings)?;
        let grid = problem.kind.grid().with_context(|| tr!("takes-no-fixtures"))?;
        let with_cases = |test: Test| Test { cases: (grid.read)(&test.input).0, ..test };
        let comparison = Comparison { compare: Some(Compare::Lines), ..Comparison::default() };
        let fixtures = OwnProblem::open(folder, &Settings { comparison, ..settings })?.1;
        let tests: Vec<_> =
            fixtures.common_tests().map(|test| test.map(with_cases)).collect::<Result<_>>()?;
        Ok(Problem { test_set: Box::new(tests), ..problem })
    }
}

/// In a built-in problem, a wrong line comes with its case.
fn details(result: &TestRun) -> String {
    if let Some(case) = result.wrong_case()
        && case.cells.len() <= Case::MOST_CELLS_SHOWN
    {
        return format!("{}\n{case}", result.verdict);
    }
    diagnosis::verdict_with_outputs(result, 8)
}
