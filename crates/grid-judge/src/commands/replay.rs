//! `verify --input`: one input of the user's, whose answers come from our own solver or a reference.

use std::io::{self, Read};
use std::path::Path;
use std::slice;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use grid_messages::cli::{Label, tell};
use grid_messages::tr;
use grid_problems::{Case, GridProblem, input_of};
use judge_runner::{Runnable, Verdict, compare, files, text};

use super::problem_args::{Choice, ProblemArgs};
use crate::console;
use crate::console::Console;
use crate::diagnosis::{self, Finding, Id};
use crate::own_problem::OwnProblem;
use crate::problem::{Problem, Test, TestRun};

/// For our solver, on a case far outside the statement.
const PATIENCE: Duration = Duration::from_secs(10);
/// Later wrong cases get their two lines, and no picture.
const MOST_DRAWN: usize = 50;

/// The problem with the input at `path` for its one test, and the warnings on that input.
pub fn open(args: &ProblemArgs, path: &Path) -> Result<(Problem, Vec<Finding>)> {
    let (mut name, mut bytes, settings) = (String::from("<stdin>"), Vec::new(), args.settings());
    if path == Path::new("-") {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        (name, bytes) = (text::shown(path), files::read(path)?);
    }
    let (problem, test, warnings) = match &args.choice {
        Choice::BuiltIn(grid, _) => {
            let test = solved(grid, &bytes, &name)?;
            let outside = (grid.departure)(&input_of(&test.cases)).map(|(number, cause)| {
                let text = tr!("outside-statement", number, cause);
                Finding::new(Id::OutsideStatement, text)
            });
            (args.open(&settings)?, test, Vec::from_iter(outside))
        }
        Choice::Own(folder) => {
            let (own, problem) = OwnProblem::open(folder, &settings)?;
            let test = own.test_of(&problem, &settings, path, bytes)?;
            (problem, test, Vec::new())
        }
    };
    Ok((Problem { test_set: Box::new(vec![Test { name, ..test }]), ..problem }, warnings))
}

/// However the file was saved, the program gets its cases in the judge's exact form.
fn solved(grid: &GridProblem, bytes: &[u8], name: &str) -> Result<Test> {
    let (cases, remarks) = (grid.read)(bytes);
    remarks.notes.iter().for_each(|note| tell(Label::Note, format_args!("{name}:{note}")));
    if let Some(fault) = remarks.fault {
        bail!("{name}:{fault}");
    }
    ensure!(!cases.is_empty(), tr!("holds-no-case", name));
    let answers = cases.iter().zip(1..).map(|(case, number)| {
        let line = (grid.answer_within)(case, PATIENCE);
        Ok(line.with_context(|| tr!("too-hard", number, seconds = PATIENCE.as_secs()))? + "\n")
    });
    Ok(Test {
        input: input_of(&cases).into_bytes().into(),
        expected: answers.collect::<Result<String>>()?.into(),
        cases,
        ..Test::default()
    })
}

/// Shows how the run has failed, and in a built-in problem on which cases.
pub fn explain(
    console: Console,
    problem: &Problem,
    program: &dyn Runnable,
    result @ TestRun { test, run }: &TestRun,
) -> Result<()> {
    if let (Some(grid), Verdict::WrongAnswer(_)) = (problem.grid, &run.verdict) {
        // With a line too many or too few, only the first wrong line is sure of its case.
        let is_aligned = compare::lines(&run.output).count() == test.cases.len();
        let wrong = compare::differences(&test.expected, &run.output);
        for (count, difference) in wrong.take(if is_aligned { usize::MAX } else { 1 }).enumerate() {
            console.say(format_args!("\n{difference}"))?;
            if let Some(case) = test.cases.get(difference.case)
                && count < MOST_DRAWN
            {
                draw(console, grid, case)?;
            }
        }
        return Ok(());
    }
    diagnosis::verdict_with_outputs(result, 30).lines().try_for_each(|line| console.say(line))?;
    if let Some(grid) = problem.grid
        && run.verdict != Verdict::Accepted
    {
        let Some(index) = first_to_fail_alone(program, test)? else {
            return console.say(tr!("none-fails-alone"));
        };
        console.say(tr!("fails-alone", number = index + 1))?;
        draw(console, grid, &test.cases[index])?;
    }
    Ok(())
}

/// A crash or a timeout names no case, so they are tried one by one for a while.
fn first_to_fail_alone(program: &dyn Runnable, test: &Test) -> Result<Option<usize>> {
    let deadline = Instant::now() + 3 * program.time_limit();
    for (index, (case, answer)) in test.cases.iter().zip(test.expected.lines()).enumerate() {
        let input = input_of(slice::from_ref(case));
        if test.cases.len() == 1
            || program.judge(input.as_bytes(), answer)?.verdict != Verdict::Accepted
        {
            return Ok(Some(index));
        } else if Instant::now() > deadline {
            break;
        }
    }
    Ok(None)
}

fn draw(console: Console, grid: &GridProblem, case: &Case) -> Result<()> {
    if case.cells.len() <= Case::MOST_CELLS_SHOWN {
        console.say(format_args!("\n{}", case.to_string().trim_end()))?;
    }
    let picture = (grid.explain)(case, &|scene| console::picture(scene, usize::MAX));
    console.say(format_args!("\n{}", tr!("right-answer", picture)))
}
