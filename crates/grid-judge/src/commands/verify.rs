//! The `verify` command.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;

use super::checks::Checks;
use super::{replay, show};
use crate::case::Case;
use crate::console::{self, Console};
use crate::fixtures::{Folder, Test};
use crate::host::Host;
use crate::problem::Problem;
use crate::program::{Code, Program, ProgramArgs, Trial, Verdict};
use crate::report::Report;
use crate::stress::Subject;
use crate::{problems, warnings};

#[derive(clap::Args)]
#[command(mut_group("program", |group| group.requires("problem")))]
pub struct Verify {
    /// [default, from a checkout: every problem]
    #[arg(value_parser = problems::parser())]
    problem: Option<&'static Problem>,
    /// A folder of NAME.in files, each with NAME.out or NAME.ans
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// Run this one input, which needs no answer file; `-` is standard input
    #[arg(long, value_name = "FILE", requires = "program", conflicts_with = "fixtures")]
    input: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    console: Console,
}

impl Verify {
    pub(super) fn run(self, host: &Host) -> Result<Checks> {
        if let (Some(problem), Some(input)) = (self.problem, &self.input) {
            return replay::run(self.console, problem, &self.program, input);
        }
        let (mut passed, mut failed, mut verdict) = (0, 0, Code::Accepted);
        for problem in problems::chosen(self.problem) {
            let (program, name) = if self.program.is_given() {
                (show::build(self.console, &self.program)?, self.program.name())
            } else {
                (self.program.own_solver(&host.solver(problem)?)?, problem.name.into())
            };
            self.console.say(format_args!("{}: {program}", problem.name))?;
            let mut report = Report::of(name, &program);
            let unusable = if let Some(folder) = self.own_folder(host, problem)? {
                self.run_tests(problem, &program, folder.tests(), &mut report)?
            } else {
                let unusable = self.run_tests(
                    problem,
                    &program,
                    host.suite(problem)?.tests(program.language),
                    &mut report,
                )?;
                if report.verdict == Code::Accepted {
                    report.warn(warnings::of_passing(
                        Subject { problem, program: &program },
                        &self.program,
                    )?);
                } else {
                    report.warn(program.lints.clone());
                }
                unusable
            };
            show::findings(self.console, "warning", &report.warnings)?;
            passed += report.passed();
            failed += report.tests.len() - report.passed() + unusable;
            verdict = verdict.max(report.verdict);
            // With tests missing, an AC would claim more than is known.
            if unusable == 0 || report.verdict != Code::Accepted {
                self.console.emit(&report)?;
            }
        }
        self.console.say(format_args!("{passed} passed, {failed} failed"))?;
        if failed > 0 && verdict == Code::Accepted {
            self.console.say("Verdict: none, since some tests could not be run")?;
        } else {
            show::overall(self.console, verdict)?;
        }
        Ok(Checks::of(failed == 0))
    }

    /// The fixtures, unless they are the suite for users' programs.
    fn own_folder(&self, host: &Host, problem: &Problem) -> Result<Option<Folder>> {
        match &self.fixtures {
            Some(folder) if self.problem.is_some() => Folder::on_disk(folder.clone()).map(Some),
            Some(folder) => Folder::on_disk(folder.join(problem.name)).map(Some),
            None if self.program.is_given() => Ok(None),
            None => host.fixtures(problem, "").map(Some),
        }
    }

    /// Returns how many tests could not be run.
    fn run_tests(
        &self,
        problem: &Problem,
        program: &Program,
        tests: impl Iterator<Item = Result<Test>>,
        report: &mut Report,
    ) -> Result<usize> {
        let (mut unusable, mut complaints) = (0, HashSet::new());
        for test in tests {
            let test = match test {
                Ok(test) => test,
                Err(error) => {
                    self.console
                        .complain(format_args!("FAIL {}", console::inert(&format!("{error:#}"))))?;
                    unusable += 1;
                    continue;
                }
            };
            let trial = program.judge(&test.input, &test.expected)?;
            report.add_test(&test.name, &trial);
            let (code, name) = (show::code(trial.verdict.code(), 4), console::inert(&test.name));
            self.console.say(format_args!("{code} {name:<32} {}", trial.usage()))?;
            if complaints.insert(trial.verdict.gist()) {
                for line in details(problem, &test, &trial).lines() {
                    self.console.say(format_args!("       {line}"))?;
                }
            }
        }
        Ok(unusable)
    }
}

fn details(problem: &Problem, test: &Test, Trial { verdict, .. }: &Trial) -> String {
    if let Verdict::WrongAnswer(difference) = verdict
        && let Some(case) = (problem.read)(&test.input).0.get(difference.case)
        && case.cells.len() <= Case::MOST_CELLS_SHOWN
    {
        return format!("{verdict}\n{case}");
    }
    verdict.to_string()
}
