//! The causes that show without any knowledge of the problem.

use anyhow::Result;
use grid_messages::tr;
use judge_runner::compare::{self, Checker};
use judge_runner::{Ending, Flavour, Runnable, Verdict};

use super::symptoms::{self, Scope};
use super::{encoding, wording};
use crate::diagnosis::{Finding, Id};
use crate::problem::{BULKY_BYTES, Problem, TestRun};

pub fn cause(
    problem: &Problem,
    program: &dyn Runnable,
    found: &TestRun,
) -> Result<Option<Finding>> {
    let TestRun { test, run } = found;
    Ok(match (&run.verdict, &run.exception, &run.ending) {
        (Verdict::TimeLimit, ..) => (run.idled
            && problem.judge_within(program, test, program.time_limit())?.idled)
            .then(symptoms::waits),
        (Verdict::Flood, ..) => Some(Finding::new(Id::Endless, tr!("floods"))),
        (Verdict::RuntimeError(_), Some(exception), _) => {
            Some(symptoms::thrown(exception, &run.errors, program, Scope::AnyProblem))
        }
        (Verdict::RuntimeError(_), None, &Ending::Exit(code)) => {
            problem.accepts(test, &run.output)?.then(|| symptoms::exit_code(code))
        }
        (Verdict::Rejected(_), ..) => of_output(problem, program, found)?,
        _ => big_table(problem, program)?,
    })
}

fn of_output(
    problem: &Problem,
    program: &dyn Runnable,
    failure @ TestRun { test, run }: &TestRun,
) -> Result<Option<Finding>> {
    if let Some(cause) = encoding::misreading(problem, program, failure)? {
        return Ok(Some(cause));
    }
    let (mut others, mut are_silent) = (Vec::new(), true);
    for other in problem.smallest(5) {
        let other = other?;
        if other.input.len() > BULKY_BYTES {
            break;
        } else if other.input != test.input {
            let other = TestRun { run: program.judge(&other.input, &other.expected)?, test: other };
            are_silent &= other.run.output.trim().is_empty();
            if !other.is_bulky() {
                others.push(other);
            }
        }
    }
    let allows_prompts = matches!(problem.checker, Some(Checker::Ending(_)));
    if let Some(fault) = wording::fault_of_form(failure, &others, allows_prompts) {
        return Ok(Some(fault));
    }
    let again = problem.judge_within(program, test, program.time_limit())?;
    if again.has_ended() && again.output != run.output {
        return Ok(Some(symptoms::flaky()));
    }
    let [lines, printed] = [&*test.expected, &run.output].map(|text| compare::lines(text).count());
    if printed == 0 {
        // It may be silent for want of an answer to this input alone.
        return Ok(are_silent.then(symptoms::no_output));
    }
    let first_wrong = compare::differences(&test.expected, &run.output).next();
    let stops_early = first_wrong.is_some_and(|line| line.actual.is_none());
    Ok(stops_early.then(|| Finding::new(Id::StopsEarly, tr!("stops-after", printed, lines))))
}

/// Whether the smallest test fails too, and passes once there is ample memory.
fn big_table(problem: &Problem, program: &dyn Runnable) -> Result<Option<Finding>> {
    let Some(smallest) = problem.smallest(1).next().transpose()? else { return Ok(None) };
    if problem.judge_within(program, &smallest, program.time_limit())?.verdict
        != Verdict::MemoryLimit
    {
        return Ok(None);
    }
    let Some(roomy) = program.rebuild(Flavour::AmpleMemory)? else { return Ok(None) };
    let roomy = problem.judge(&*roomy, smallest)?.run;
    Ok(roomy.has_ended().then(|| symptoms::big_table(tr!("big-table"), &roomy)))
}
