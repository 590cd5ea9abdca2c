//! The causes that show without any knowledge of the problem.

use anyhow::Result;

use super::{Own, wording};
use crate::advice::FOR_ANY_PROBLEM;
use crate::causes::{Diagnosis, Rebuilds, symptoms};
use crate::compare;
use crate::exam::{Counterexample, Exam};
use crate::finding::{Finding, Id};
use crate::program::{Ending, Flavour, Program, ProgramArgs, Verdict};

pub fn diagnose(
    own: &Own,
    program: &Program,
    args: &ProgramArgs,
    found: Counterexample,
) -> Result<Diagnosis<Counterexample>> {
    let (mut causes, mut warnings) =
        (Vec::from_iter(explain(own, program, args, &found)?), Vec::new());
    let is_just_heavy = matches!(found.trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        && !own.is_tiny(&found.test);
    if !is_just_heavy {
        let rerun = |other: &Program| own.judge_within(other, &found.test, program.time_limit());
        (causes, warnings) = Rebuilds::new(args).weigh(causes, &FOR_ANY_PROBLEM, rerun)?;
    }
    warnings.extend(program.lints.iter().cloned());
    Ok(Diagnosis { failure: found, causes, warnings })
}

fn explain(
    own: &Own,
    program: &Program,
    args: &ProgramArgs,
    found: &Counterexample,
) -> Result<Option<Finding>> {
    let Counterexample { test, trial } = found;
    Ok(match (&trial.verdict, &trial.exception, &trial.ending) {
        (Verdict::TimeLimit, ..) => {
            (trial.idled && own.judge(program, test)?.idled).then(symptoms::waits)
        }
        (Verdict::Flood, ..) => Some(Finding::new(
            Id::Endless,
            "It prints without end. Check that its loop stops at the end of the input.",
        )),
        (Verdict::RuntimeError(_), Some(exception), _) => {
            Some(symptoms::thrown(exception, &FOR_ANY_PROBLEM))
        }
        (Verdict::RuntimeError(_), None, &Ending::Exit(code)) => {
            own.accepts(test, &trial.output)?.then(|| symptoms::exit_code(code))
        }
        (Verdict::Rejected(_), ..) => of_output(own, program, found)?,
        _ => big_table(own, program, args)?,
    })
}

fn of_output(
    own: &Own,
    program: &Program,
    Counterexample { test, trial }: &Counterexample,
) -> Result<Option<Finding>> {
    if let Some(fault) = wording::fault_of_form(test, &trial.output) {
        return Ok(Some(fault));
    }
    let again = own.judge(program, test)?;
    if again.has_ended() && again.output != trial.output {
        return Ok(Some(symptoms::flaky()));
    }
    let [expected, got] =
        [&test.expected, &trial.output].map(|text| compare::lines(text).collect::<Vec<_>>());
    if got.is_empty() {
        // It may be silent for want of an answer to this input alone.
        for other in own.smallest(5)? {
            if !own.judge(program, &other)?.output.trim().is_empty() {
                return Ok(None);
            }
        }
        return Ok(Some(symptoms::no_output()));
    }
    Ok((got.len() < expected.len() && expected.starts_with(&got)).then(|| {
        let text = format!(
            "It prints the first {} of the {} lines rightly, and then stops. Check that it reads the \
             whole input, and that no `break` or `return` ends it early.",
            got.len(),
            expected.len()
        );
        Finding::new(Id::StopsEarly, text)
    }))
}

/// Whether the smallest test fails too, and passes once there is ample memory.
fn big_table(own: &Own, program: &Program, args: &ProgramArgs) -> Result<Option<Finding>> {
    let Some(smallest) = own.smallest(1)?.pop() else { return Ok(None) };
    if own.judge(program, &smallest)?.verdict != Verdict::MemoryLimit {
        return Ok(None);
    }
    let roomy = own.judge(&args.with_ample_memory().build(Flavour::Judge)?, &smallest)?;
    Ok(roomy.has_ended().then(|| Finding::new(Id::BigTable, symptoms::big_table(&roomy))))
}
