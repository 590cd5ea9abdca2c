//! `verify --input`: one input of the user's, whose answers come from our own solver or a reference.

use std::io::{self, Read};
use std::path::Path;
use std::slice;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::checks::Checks;
use super::show;
use crate::case::{Case, input_of};
use crate::console::{self, Console};
use crate::exam::{Exam, Own, StressArgs};
use crate::finding::{Finding, Id};
use crate::fixtures::Test;
use crate::problem::Problem;
use crate::program::{Code, Program, ProgramArgs, Trial, Verdict};
use crate::report::Report;
use crate::{compare, files};

/// For our solver, on a case far outside the statement.
const PATIENCE: Duration = Duration::from_secs(10);
/// Later wrong cases get their two lines, and no picture.
const MOST_DRAWN: usize = 50;

pub fn run(console: Console, problem: &Problem, args: &ProgramArgs, path: &Path) -> Result<Checks> {
    let (name, bytes) = read(path)?;
    let cases = cases_in(problem, &bytes, &console::inert(&name))?;
    let answers = cases.iter().zip(1..).map(|(case, number)| {
        let line = (problem.answer_within)(case, PATIENCE);
        Ok(line.with_context(|| format!("case {number} is too hard to settle in {PATIENCE:?}"))?
            + "\n")
    });
    let answers = answers.collect::<Result<Vec<_>>>()?;

    let program = show::build(console, args)?;
    let (input, mut report) = (input_of(&cases), Report::of(args.name(), &program));
    show::heading(console, problem.name, &program)?;
    if let Some((number, cause)) = (problem.departure)(&input) {
        let warning = format!(
            "case {number} is outside the statement, so a right program may fail it: {cause}"
        );
        report.warnings.push(Finding::new(Id::OutsideStatement, warning));
    }
    let test = Test { name, input: input.into(), expected: answers.concat(), flags: Vec::new() };
    let trial = program.judge(&test.input, &test.expected)?;
    report.add_test(&test, &trial);
    show::test(console, &test, &trial)?;
    Replay { console, problem, cases: &cases, answers: &answers }.explain(&program, &trial)?;
    conclude(console, &report)
}

/// The same for a problem of the user's own, whose input is given as it is.
pub fn run_own(
    console: Console,
    own: &Own,
    stress: &StressArgs,
    args: &ProgramArgs,
    path: &Path,
) -> Result<Checks> {
    let (name, input) = read(path)?;
    let (test, program) =
        (Test { name, ..own.test_of(path, input, stress)? }, show::build(console, args)?);
    show::heading(console, own.name(), &program)?;
    let (trial, mut report) = (own.judge(&program, &test)?, Report::of(args.name(), &program));
    report.add_test(&test, &trial);
    show::test(console, &test, &trial)?;
    trial.verdict.to_string().lines().try_for_each(|line| console.say(line))?;
    conclude(console, &report)
}

fn conclude(console: Console, report: &Report) -> Result<Checks> {
    show::findings(console, "warning", &report.warnings)?;
    show::overall(console, report.verdict)?;
    console.emit(report)?;
    Ok(Checks::of(report.verdict == Code::Accepted))
}

/// Its name and its bytes.
fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    if path != Path::new("-") {
        return Ok((path.display().to_string(), files::read(path)?));
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(("<stdin>".into(), bytes))
}

/// However the file was saved, the program gets its cases in the judge's exact form.
fn cases_in(problem: &Problem, bytes: &[u8], name: &str) -> Result<Vec<Case>> {
    let (cases, remarks) = (problem.read)(bytes);
    remarks.notes.iter().for_each(|note| console::tell("note", format_args!("{name}:{note}")));
    if let Some(fault) = remarks.fault {
        bail!("{name}:{fault}");
    }
    ensure!(!cases.is_empty(), "{name} holds no case");
    Ok(cases)
}

struct Replay<'a> {
    console: Console,
    problem: &'a Problem,
    cases: &'a [Case],
    answers: &'a [String],
}

impl Replay<'_> {
    fn explain(&self, program: &Program, trial: &Trial) -> Result<()> {
        match &trial.verdict {
            Verdict::Accepted => Ok(()),
            Verdict::WrongAnswer(_) => {
                // With a line too many or too few, only the first wrong line is sure of its case.
                let is_aligned = compare::lines(&trial.output).count() == self.cases.len();
                let expected = self.answers.concat();
                let wrong = compare::differences(&expected, &trial.output);
                for (count, difference) in
                    wrong.take(if is_aligned { usize::MAX } else { 1 }).enumerate()
                {
                    self.console.say(format_args!("\n{difference}"))?;
                    if let Some(case) =
                        self.cases.get(difference.case).filter(|_| count < MOST_DRAWN)
                    {
                        self.draw(case)?;
                    }
                }
                Ok(())
            }
            verdict => {
                verdict.to_string().lines().try_for_each(|line| self.console.say(line))?;
                let Some(index) = self.first_to_fail_alone(program)? else {
                    return self.console.say("No case that was tried fails alone.");
                };
                self.console.say(format_args!("Case {} fails alone.", index + 1))?;
                self.draw(&self.cases[index])
            }
        }
    }

    /// A crash or a timeout names no case, so they are tried one by one for a while.
    fn first_to_fail_alone(&self, program: &Program) -> Result<Option<usize>> {
        let deadline = Instant::now() + 3 * program.time_limit();
        for (index, (case, answer)) in self.cases.iter().zip(self.answers).enumerate() {
            let input = input_of(slice::from_ref(case));
            if self.cases.len() == 1
                || program.judge(input.as_bytes(), answer)?.verdict != Verdict::Accepted
            {
                return Ok(Some(index));
            } else if Instant::now() > deadline {
                break;
            }
        }
        Ok(None)
    }

    fn draw(&self, case: &Case) -> Result<()> {
        if case.cells.len() <= Case::MOST_CELLS_SHOWN {
            self.console.say(format_args!("\n{}", case.to_string().trim_end()))?;
        }
        show::right_answer(self.console, &(self.problem.explain)(case, &console::picture))
    }
}
