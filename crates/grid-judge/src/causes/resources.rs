//! Why a program takes too long or too much memory.

use anyhow::Result;

use super::attribution::Attribution;
use super::lab::Lab;
use super::survey::Survey;
use super::{output, symptoms, wrong_answers};
use crate::case::Case;
use crate::finding::{Finding, Id};
use crate::knowledge::Cut;
use crate::program::{Code, Ending, Flavour, ProgramArgs, Verdict};
use crate::stress::{FEW_CASES, Failure, Subject};

/// Each run of an idle program takes long, so it gets only the smallest case, or else a rerun.
pub fn waiting(lab: &Lab, found: Failure) -> Result<(Failure, Option<Finding>)> {
    for cases in [lab.smallest(1), found.cases.clone()] {
        let trial = lab.subject.judge(&cases)?;
        if trial.idled {
            return Ok((Failure { cases, trial }, Some(symptoms::waits())));
        }
    }
    Ok((found, None))
}

/// Whether a tiny input fails, and ends well once there is ample memory.
pub fn big_table(lab: &Lab, args: &ProgramArgs, failure: &Failure) -> Result<Option<Finding>> {
    let is_tiny = matches!(&failure.cases[..], [case] if (lab.subject.problem.is_light)(case));
    let is_shown = is_tiny && failure.trial.verdict == Verdict::MemoryLimit;
    let smallest = if is_shown { failure.cases.clone() } else { lab.smallest(1) };
    let trial = lab.subject.judge(&smallest)?;
    // A table that is too large for the stack crashes before it is counted.
    if trial.verdict != Verdict::MemoryLimit && !matches!(trial.ending, Ending::Crash(_)) {
        return Ok(None);
    }
    let program = &args.with_ample_memory().build(Flavour::Judge)?;
    let roomy = Subject { program, ..lab.subject }.judge(&smallest)?;
    Ok(lab.read(&smallest, &roomy).map(|_| {
        let text = format!(
            "{} Size it for the largest grid, which is {side} by {side}.",
            symptoms::big_table(&roomy),
            side = lab.subject.problem.sides.end()
        );
        Finding::new(Id::BigTable, text)
    }))
}

pub fn explain(lab: &Lab, failure: &Failure) -> Result<Vec<Finding>> {
    let Failure { cases, trial } = failure;
    let are_light = cases.iter().all(lab.subject.problem.is_light);
    if cases.len() == 1 && are_light {
        return endless(lab, failure);
    }
    let same_number = lab.smallest(cases.len());
    let code = lab.run(&same_number, 2)?.verdict.code();
    if code == trial.verdict.code() && lab.passes_alone(&same_number[0])? {
        let cause = match code {
            Code::TimeLimit => Finding::new(
                Id::FixedCost,
                "It is as slow on the smallest case as on any other, so each case has a fixed cost, \
                 and a file may hold thousands. Clear only the part of a table that the case uses, or \
                 make the table no larger than the statement needs.",
            ),
            Code::MemoryLimit => Finding::new(
                Id::MemoryLeak,
                "Its memory grows with the number of cases, however small they are. Free or reuse \
                 what each case allocates.",
            ),
            _ => wrong_answers::state_leak(),
        };
        return Ok(vec![cause]);
    }
    if are_light && cases.len() <= FEW_CASES && wrong_answers::fails_only_together(lab, failure)? {
        return Ok(vec![wrong_answers::state_leak()]);
    }
    let mut causes =
        if trial.verdict == Verdict::TimeLimit { missing_cuts(lab, cases)? } else { Vec::new() };
    // A slow program may be wrong as well.
    let survey = Survey::in_batches(lab, &[])?;
    causes.extend(Attribution::new(lab, &survey.seen).findings(lab, None));
    causes.extend(output::form_elsewhere(lab, &survey.form)?);
    Ok(causes)
}

fn endless(lab: &Lab, failure: &Failure) -> Result<Vec<Finding>> {
    if !matches!(lab.run(&[], 4)?.verdict, Verdict::Accepted | Verdict::WrongAnswer(_)) {
        let text = "It never ends, even on an input of just `0 0 0`. Leave the loop when the first \
            number is 0, or when nothing more can be read.";
        return Ok(vec![Finding::new(Id::Endless, text)]);
    }
    let mut text = String::from(match failure.trial.verdict {
        Verdict::MemoryLimit => {
            "On this tiny case it takes ever more memory: a recursion or a queue never ends. Check that \
             each cell is marked before you go on from it, and that every way out is tested."
        }
        Verdict::Flood => {
            "On this tiny case it prints without end. If it repeats an answer, its main loop does not \
             go on to the next case, as when a `continue` skips the reading of the next header."
        }
        _ => {
            "It never ends on this tiny case, so it is not slow but caught in a loop. Look for a way \
             round one of its loops that changes nothing which the loop's condition tests."
        }
    });
    let mut causes =
        wrong_answers::case_by_case(lab, wrong_answers::unanswered(lab, failure).as_ref())?;
    for likeness in causes.extract_if(.., |cause| cause.id == Id::Pattern) {
        text = format!("{text} {}", likeness.text);
    }
    causes.push(Finding::new(Id::Endless, text));
    Ok(causes)
}

/// `shown` are the cases that it was too slow for.
pub fn missing_cuts(lab: &Lab, shown: &[Case]) -> Result<Vec<Finding>> {
    let mut causes = Vec::<Finding>::new();
    for cut in lab.subject.problem.knowledge.cuts {
        if !causes.iter().any(|cause| Some(cause.id) == cut.presumes) {
            causes.extend(missing(lab, cut, shown)?);
        }
    }
    Ok(causes)
}

/// A paired experiment: cases that only this cut makes quick, and as many that need no search.
fn missing(lab: &Lab, cut: &Cut, shown: &[Case]) -> Result<Option<Finding>> {
    let cases = (cut.cases)();
    if lab.is_quick(&cases)? || !lab.is_quick(&lab.smallest(cases.len()))? {
        return Ok(None);
    }
    let shown = shown.last().filter(|_| shown.iter().all(cut.applies));
    let place =
        shown.map_or_else(|| format!("`{}`", cases[0].on_one_line()), |_| "this case".into());
    let [without, with] = (cut.visits)(shown.unwrap_or(&cases[0]));
    let text = format!(
        "{} On {place} a plain search makes {without} visits without it, and {with} with it.",
        cut.text
    );
    // Enough copies that what is slow against a fifth of the limit is slow against all of it.
    let example = shown.is_none().then(|| vec![cases; 10].concat());
    Ok(Some(Finding { example, ..Finding::new(cut.id, text) }))
}
