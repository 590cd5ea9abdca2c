//! The `verify` command.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::checks::Checks;
use super::{replay, show};
use crate::case::Case;
use crate::console::{self, Console};
use crate::exam::{BuiltIn, Choice, Exam, Own, StressArgs};
use crate::fixtures::{Folder, Test};
use crate::host::Host;
use crate::problem::Problem;
use crate::problems;
use crate::program::{Code, Program, ProgramArgs, Trial, Verdict};
use crate::report::Report;

#[derive(clap::Args)]
#[command(mut_group("program", |group| group.requires("problem")))]
pub struct Verify {
    #[arg(value_parser = Choice::parse, help = format!("{} [default, from a checkout: both built-in ones]", Choice::HELP))]
    problem: Option<Choice>,
    /// A folder of NAME.in files, each with NAME.out or NAME.ans
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// Run this one input, which needs no answer file; `-` is standard input
    #[arg(long, value_name = "FILE", requires = "program", conflicts_with = "fixtures")]
    input: Option<PathBuf>,
    /// For --input in a problem of your own: a right solution
    #[arg(long, value_name = "FILE", requires = "input")]
    reference: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    console: Console,
}

/// The results of all the problems that were run.
struct Totals {
    passed: usize,
    failed: usize,
    verdict: Code,
}

impl Verify {
    pub(super) fn run(mut self, host: &Host) -> Result<Checks> {
        self.program.load()?;
        let stress = StressArgs { generator: None, reference: self.reference.take() };
        let mut totals = Totals { passed: 0, failed: 0, verdict: Code::Accepted };
        let chosen = match &self.problem {
            Some(Choice::Own(path)) => {
                ensure!(self.program.is_given(), "name your program with --solution or --command");
                ensure!(
                    self.fixtures.is_none(),
                    "a problem of your own has its tests, and takes no --fixtures"
                );
                let own = Own::open(path, &stress, self.program.limits)?;
                self.program.limits.stated = own.limits();
                if let Some(input) = &self.input {
                    return replay::run_own(self.console, &own, &stress, &self.program, input);
                }
                self.verify(
                    &own,
                    None,
                    None,
                    &show::build(self.console, &self.program)?,
                    &mut totals,
                )?;
                Vec::new()
            }
            Some(Choice::BuiltIn(problem)) => vec![*problem],
            None => problems::ALL.into(),
        };
        for problem in chosen {
            stress.refuse_for(problem)?;
            if let Some(input) = &self.input {
                return replay::run(self.console, problem, &self.program, input);
            }
            let program = if self.program.is_given() {
                show::build(self.console, &self.program)?
            } else {
                self.program.own_solver(&host.solver(problem)?)?
            };
            let (exam, folder) =
                (BuiltIn { problem, suite: host.suite(problem)? }, self.own_folder(host, problem)?);
            self.verify(&exam, Some(problem), folder.as_ref(), &program, &mut totals)?;
        }
        let Totals { passed, failed, verdict } = totals;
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

    /// Runs the tests in `folder`, or else the exam's. A built-in `problem` can show the wrong case.
    fn verify(
        &self,
        exam: &dyn Exam,
        problem: Option<&Problem>,
        folder: Option<&Folder>,
        program: &Program,
        totals: &mut Totals,
    ) -> Result<()> {
        show::heading(self.console, exam.name(), program)?;
        let name = if self.program.is_given() { self.program.name() } else { exam.name().into() };
        let (mut report, mut unusable, mut complaints) =
            (Report::of(name, program), 0, HashSet::new());
        for test in
            folder.map_or_else(|| exam.tests(program.language), |folder| Box::new(folder.tests()))
        {
            let test = match test {
                Ok(test) => test,
                Err(error) => {
                    self.console
                        .complain(format_args!("FAIL {}", console::inert(&format!("{error:#}"))))?;
                    unusable += 1;
                    continue;
                }
            };
            let trial = exam.judge(program, &test)?;
            report.add_test(&test, &trial);
            show::test(self.console, &test, &trial)?;
            if complaints.insert(trial.verdict.gist()) {
                for line in details(problem, &test, &trial).lines() {
                    self.console.say(format_args!("       {line}"))?;
                }
            }
        }
        if folder.is_none() && report.verdict != Code::Accepted {
            report.warn(program.lints.clone());
        } else if folder.is_none() && unusable == 0 {
            report.warn(exam.warnings(program, &self.program)?);
        }
        show::findings(self.console, "warning", &report.warnings)?;
        totals.passed += report.passed();
        totals.failed += report.tests.len() - report.passed() + unusable;
        totals.verdict = totals.verdict.max(report.verdict);
        // With tests missing, an AC would claim more than is known.
        if unusable == 0 || report.verdict != Code::Accepted {
            self.console.emit(&report)?;
        }
        Ok(())
    }
}

fn details(problem: Option<&Problem>, test: &Test, Trial { verdict, .. }: &Trial) -> String {
    if let (Some(problem), Verdict::WrongAnswer(difference)) = (problem, verdict)
        && let Some(case) = (problem.read)(&test.input).0.get(difference.case)
        && case.cells.len() <= Case::MOST_CELLS_SHOWN
    {
        return format!("{verdict}\n{case}");
    }
    verdict.to_string()
}
