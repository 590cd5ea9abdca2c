//! The causes that show without any knowledge of the problem.

use anyhow::Result;
use grid_messages::tr;
use judge_runner::compare::{self, Checker};
use judge_runner::{Ending, Flavour, Runnable, Verdict};

use super::symptoms::{self, Scope};
use super::wording;
use crate::diagnosis::{Finding, Id};
use crate::problem::{Problem, Test, TestRun};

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
    let others = problem.smallest(5)?.into_iter().filter(|other| other.input != test.input);
    let unchecked =
        |test: Test| Ok(TestRun { run: program.judge(&test.input, &test.expected)?, test });
    let others: Vec<_> = others.map(unchecked).collect::<Result<_>>()?;
    let allows_prompts = matches!(problem.checker, Some(Checker::Ending(_)));
    if let Some(fault) = wording::fault_of_form(failure, &others, allows_prompts) {
        return Ok(Some(fault));
    }
    let again = problem.judge_within(program, test, program.time_limit())?;
    if again.has_ended() && again.output != run.output {
        return Ok(Some(symptoms::flaky()));
    }
    let [expected, got] =
        [&test.expected, &run.output].map(|text| compare::lines(text).collect::<Vec<_>>());
    if got.is_empty() {
        // It may be silent for want of an answer to this input alone.
        return Ok(others
            .iter()
            .all(|other| other.run.output.trim().is_empty())
            .then(symptoms::no_output));
    }
    Ok((got.len() < expected.len() && expected.starts_with(&got)).then(|| {
        let text = tr!("stops-after", printed = got.len(), lines = expected.len());
        Finding::new(Id::StopsEarly, text)
    }))
}

/// Whether the smallest test fails too, and passes once there is ample memory.
fn big_table(problem: &Problem, program: &dyn Runnable) -> Result<Option<Finding>> {
    let Some(smallest) = problem.smallest(1)?.pop() else { return Ok(None) };
    if problem.judge_within(program, &smallest, program.time_limit())?.verdict
        != Verdict::MemoryLimit
    {
        return Ok(None);
    }
    let Some(roomy) = program.rebuild(Flavour::AmpleMemory)? else { return Ok(None) };
    let roomy = problem.judge(&*roomy, smallest)?.run;
    Ok(roomy.has_ended().then(|| symptoms::big_table(tr!("big-table"), &roomy)))
}
