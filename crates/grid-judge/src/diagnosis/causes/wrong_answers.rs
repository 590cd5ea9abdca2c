//! Why the output is wrong.

use anyhow::Result;
use grid_messages::tr;
use grid_problems::Case;
use judge_runner::Verdict;

use super::attribution::Attribution;
use super::experiments::Experiments;
use super::survey::{Observation, Survey, observe};
use super::{likeness, output};
use crate::diagnosis::{Finding, Id};
use crate::problem::{FEW_CASES, TestRun};

/// How many of a survey's unexplained failures are tried alone.
const RETRIED: usize = 6;

pub fn explain(experiments: &Experiments, failure: &TestRun) -> Result<Vec<Finding>> {
    if let Some(cause) = output::silence(experiments)? {
        return Ok(vec![cause]);
    }
    let problem = experiments.runner.problem;
    let mut near = failure.culprit().map(problem.variants).unwrap_or_default();
    near.retain(|case| {
        problem.is_legal(std::slice::from_ref(case))
            && (problem.textbook_steps)(case, 1000).is_some()
    });
    let survey = Survey::in_batches(experiments, &near)?;
    let reading = experiments.read(&failure.test.cases, &failure.run);
    let mut causes = reading.as_ref().map(output::form).unwrap_or_default();
    if output::form(&survey.form).iter().any(|cause| !has(&causes, cause.id)) {
        let mut others = output::form_elsewhere(experiments, &survey.form)?;
        others.retain(|cause| !has(&causes, cause.id));
        causes.extend(others);
    }
    let shown = reading.map_or_else(
        || unanswered(experiments, failure),
        |reading| first_wrong(experiments, failure, reading.answers),
    );

    let attribution = Attribution::new(experiments, &survey.seen);
    let is_shown_explained = shown.as_ref().is_none_or(|shown| attribution.explains(shown));
    let is_thin = survey.seen.len() < experiments.light.len() / 2;
    if is_thin && let Some(cause) = output::one_case_only(experiments)? {
        causes.push(cause);
    } else if !is_shown_explained && fails_only_together(experiments, failure)?
        || passes_any_alone(experiments, &attribution)?
    {
        causes.extend(leak(experiments, failure, shown.as_ref())?);
        return Ok(causes);
    } else if !is_thin {
        if survey.seen.iter().all(|one| !one.fails()) {
            causes.extend(
                shown.as_ref().map_or(Ok(None), |shown| gives_up(experiments, &shown.case))?,
            );
        }
        causes.extend(conclude(experiments, &attribution, shown.as_ref()));
        return Ok(causes);
    }
    causes.extend(case_by_case(experiments, shown.as_ref())?);
    Ok(causes)
}

/// The mistakes of a program that cannot be given many cases at once.
pub fn case_by_case(
    experiments: &Experiments,
    shown: Option<&Observation>,
) -> Result<Vec<Finding>> {
    let survey = Survey::one_by_one(experiments)?;
    Ok(conclude(experiments, &Attribution::new(experiments, &survey.seen), shown))
}

/// The failure's own case, as one that got no answer.
pub fn unanswered(experiments: &Experiments, failure: &TestRun) -> Option<Observation> {
    Some(observe(experiments, failure.culprit()?, String::new()))
}

fn first_wrong(
    experiments: &Experiments,
    failure: &TestRun,
    answers: Vec<String>,
) -> Option<Observation> {
    failure
        .test
        .cases
        .iter()
        .zip(answers)
        .map(|(case, got)| observe(experiments, case, got))
        .find(Observation::fails)
}

fn has(causes: &[Finding], id: Id) -> bool {
    causes.iter().any(|cause| cause.id == id)
}

fn conclude(
    experiments: &Experiments,
    attribution: &Attribution,
    shown: Option<&Observation>,
) -> Vec<Finding> {
    let mut causes = attribution.findings(experiments, shown);
    if attribution.is_empty() || shown.is_some_and(|shown| !attribution.explains(shown)) {
        let likeness =
            likeness::of(&experiments.runner.problem.knowledge, attribution.rest(), shown);
        causes.splice(..0, likeness);
    }
    causes
}

/// Whether the failure is of a few cases, each of which passes alone.
pub fn fails_only_together(experiments: &Experiments, failure: &TestRun) -> Result<bool> {
    let mut is_so = (2..=FEW_CASES).contains(&failure.test.cases.len());
    for case in &failure.test.cases {
        is_so = is_so && experiments.passes_alone(case)?;
    }
    Ok(is_so)
}

/// Whether the survey's batches may have misled it.
fn passes_any_alone(experiments: &Experiments, attribution: &Attribution) -> Result<bool> {
    for one in attribution.unexplained().take(RETRIED).chain(attribution.witnesses()) {
        if experiments.passes_alone(&one.case)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Some case fails only after another. That may be a mere effect of a mistake that shows alone too,
/// as when a misread header leaves input unread. So it is a leak only if it happens without those.
fn leak(
    experiments: &Experiments,
    failure: &TestRun,
    shown: Option<&Observation>,
) -> Result<Vec<Finding>> {
    let survey = Survey::one_by_one(experiments)?;
    let attribution = Attribution::new(experiments, &survey.seen);
    let mut causes =
        attribution.findings(experiments, shown.filter(|_| failure.test.cases.len() == 1));
    let harmless =
        survey.seen.iter().filter(|one| !one.fails() && !attribution.may_fail(&one.case));
    let mut harmless: Vec<_> = harmless.map(|one| one.case.clone()).collect();
    harmless.sort_by_cached_key(|case| experiments.runner.problem.weigh(case));
    let is_shown = fails_only_together(experiments, failure)?;
    let example = if is_shown && attribution.is_empty() {
        None
    } else {
        failing_company(experiments, &harmless)?
    };
    if is_shown && attribution.is_empty() || example.is_some() {
        let stops_early =
            matches!(&failure.run.verdict, Verdict::WrongAnswer(line) if line.actual.is_none());
        let cause = if stops_early && is_shown { stopping_early() } else { state_leak() };
        causes.insert(0, Finding { example: example.filter(|_| !is_shown), ..cause });
    }
    if failure.test.cases.len() == 1 && attribution.is_empty() {
        causes.splice(..0, conclude(experiments, &attribution, shown));
    }
    Ok(causes)
}

/// A few of `cases`, each of which passes alone, that fail together.
fn failing_company(experiments: &Experiments, cases: &[Case]) -> Result<Option<Vec<Case>>> {
    let first_wrong_place = |cases: &[Case]| -> Result<Option<usize>> {
        let right = cases.iter().map(experiments.runner.problem.answer);
        Ok(match experiments.read(cases, &experiments.run(cases, 3)?) {
            Some(reading) => right.zip(reading.answers).position(|(right, got)| right != got),
            None => cases.len().checked_sub(1),
        })
    };
    // What a large case leaves behind shows only in a smaller one after it.
    let there_and_back: Vec<_> = cases.iter().chain(cases.iter().rev()).cloned().collect();
    let Some(last) = first_wrong_place(&there_and_back)? else { return Ok(None) };
    for earlier in there_and_back[..last].iter().rev().take(20) {
        let pair = vec![earlier.clone(), there_and_back[last].clone()];
        if first_wrong_place(&pair)?.is_some() {
            return Ok(Some(pair));
        }
    }
    Ok(Some(there_and_back[..=last].into()))
}

pub fn state_leak() -> Finding {
    Finding::new(Id::StateLeak, tr!("state-leak"))
}

fn stopping_early() -> Finding {
    Finding::new(Id::StopsEarly, tr!("stops-early"))
}

/// It has passed thousands of cheap cases, and fails `case`.
fn gives_up(experiments: &Experiments, case: &Case) -> Result<Option<Finding>> {
    const LITTLE_WORK: u64 = 2000;
    let problem = experiments.runner.problem;
    let Some(costly) = &problem.knowledge.costly else { return Ok(None) };
    if (problem.textbook_steps)(case, LITTLE_WORK).is_some() || experiments.passes_alone(case)? {
        return Ok(None);
    }
    for twin in (costly.twins)(case) {
        if experiments.passes_alone(&twin)? {
            let evidence = tr!("passes-twin", case = twin.on_one_line());
            return Ok(Some(Finding::new(Id::GivesUp, tr!("gives-up")).shown_by(evidence)));
        }
    }
    Ok(None)
}
