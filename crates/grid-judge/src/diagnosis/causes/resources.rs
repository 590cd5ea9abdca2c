//! Why a program takes too long or too much memory.

use anyhow::Result;
use grid_messages::{joined, tr};
use grid_problems::{Case, Cut};
use judge_runner::{Code, Ending, Flavour, Verdict};

use super::attribution::Attribution;
use super::experiments::Experiments;
use super::survey::Survey;
use super::{output, wrong_answers};
use crate::diagnosis::case_runner::CaseRunner;
use crate::diagnosis::{Finding, Id, symptoms};
use crate::problem::{FEW_CASES, TestRun};

/// Each run of an idle program takes long, so it gets only the smallest case, or else a rerun.
pub fn waiting(experiments: &Experiments, found: TestRun) -> Result<(TestRun, Option<Finding>)> {
    for cases in [experiments.smallest(1), found.test.cases.clone()] {
        let run = experiments.runner.judge(&cases)?;
        if run.idled {
            return Ok((experiments.runner.failure(cases, run), Some(symptoms::waits())));
        }
    }
    Ok((found, None))
}

/// Whether a tiny input fails, and ends well once there is ample memory.
pub fn big_table(experiments: &Experiments, failure: &TestRun) -> Result<Option<Finding>> {
    let is_tiny =
        matches!(&failure.test.cases[..], [case] if (experiments.runner.problem.is_light)(case));
    let is_shown = is_tiny && failure.run.verdict == Verdict::MemoryLimit;
    let smallest = if is_shown { failure.test.cases.clone() } else { experiments.smallest(1) };
    let run = experiments.runner.judge(&smallest)?;
    // A table that is too large for the stack crashes before it is counted.
    if run.verdict != Verdict::MemoryLimit && !matches!(run.ending, Ending::Crash(_)) {
        return Ok(None);
    }
    let Some(program) = experiments.runner.program.rebuild(Flavour::AmpleMemory)? else {
        return Ok(None);
    };
    let roomy = CaseRunner { program: &*program, ..experiments.runner }.judge(&smallest)?;
    Ok(experiments.read(&smallest, &roomy).map(|_| {
        let side = experiments.runner.problem.sides.end();
        symptoms::big_table(tr!("big-grid-table", side), &roomy)
    }))
}

pub fn explain(experiments: &Experiments, failure: &TestRun) -> Result<Vec<Finding>> {
    let (cases, run) = (&failure.test.cases, &failure.run);
    let are_light = cases.iter().all(experiments.runner.problem.is_light);
    if cases.len() == 1 && are_light {
        return endless(experiments, failure);
    }
    let same_number = experiments.smallest(cases.len());
    let code = experiments.run(&same_number, 2)?.verdict.code();
    if code == run.verdict.code() && experiments.passes_alone(&same_number[0])? {
        let cause = match code {
            Code::TimeLimit => Finding::new(Id::FixedCost, tr!("fixed-cost")),
            Code::MemoryLimit => Finding::new(Id::MemoryLeak, tr!("memory-leak")),
            _ => wrong_answers::state_leak(),
        };
        return Ok(vec![cause]);
    }
    if are_light
        && cases.len() <= FEW_CASES
        && wrong_answers::fails_only_together(experiments, failure)?
    {
        return Ok(vec![wrong_answers::state_leak()]);
    }
    let mut causes = if run.verdict == Verdict::TimeLimit {
        missing_cuts(experiments, cases)?
    } else {
        Vec::new()
    };
    // A slow program may be wrong as well.
    let survey = Survey::in_batches(experiments, &[])?;
    causes.extend(Attribution::new(experiments, &survey.seen).findings(experiments, None));
    causes.extend(output::form_elsewhere(experiments, &survey.form)?);
    Ok(causes)
}

fn endless(experiments: &Experiments, failure: &TestRun) -> Result<Vec<Finding>> {
    if !matches!(experiments.run(&[], 4)?.verdict, Verdict::Accepted | Verdict::WrongAnswer(_)) {
        return Ok(vec![Finding::new(Id::Endless, tr!("never-ends"))]);
    }
    let text = match failure.run.verdict {
        Verdict::MemoryLimit => tr!("endless-memory"),
        Verdict::Flood => tr!("endless-output"),
        _ => tr!("endless-loop"),
    };
    let mut causes = wrong_answers::case_by_case(
        experiments,
        wrong_answers::unanswered(experiments, failure).as_ref(),
    )?;
    let pattern = causes.extract_if(.., |cause| cause.id == Id::Pattern).last();
    let evidence =
        pattern.map(|pattern| joined([pattern.text].into_iter().chain(pattern.evidence)));
    causes.push(Finding { evidence, ..Finding::new(Id::Endless, text) });
    Ok(causes)
}

/// `shown` are the cases that it was too slow for.
pub fn missing_cuts(experiments: &Experiments, shown: &[Case]) -> Result<Vec<Finding>> {
    let mut causes = Vec::<Finding>::new();
    for cut in experiments.runner.problem.knowledge.cuts {
        if !causes.iter().any(|cause| Some(cause.id) == cut.presumes.map(Id::Classic)) {
            causes.extend(missing(experiments, cut, shown)?);
        }
    }
    Ok(causes)
}

/// A paired experiment: cases that only this cut makes quick, and as many that need no search.
fn missing(experiments: &Experiments, cut: &Cut, shown: &[Case]) -> Result<Option<Finding>> {
    let cases = (cut.cases)();
    if experiments.is_quick(&cases)? || !experiments.is_quick(&experiments.smallest(cases.len()))? {
        return Ok(None);
    }
    let shown = shown.last().filter(|_| shown.iter().all(cut.applies));
    let [without, with] = (cut.visits)(shown.unwrap_or(&cases[0]));
    let evidence = tr!("visits", case = shown.unwrap_or(&cases[0]).on_one_line(), without, with);
    // Enough copies that what is slow against a fifth of the limit is slow against all of it.
    let example = shown.is_none().then(|| vec![cases; 10].concat());
    Ok(Some(Finding {
        example,
        ..Finding::new(Id::Classic(cut.id), (cut.text)()).shown_by(evidence)
    }))
}
