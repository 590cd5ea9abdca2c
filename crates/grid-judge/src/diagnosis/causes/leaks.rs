//! Whether a case fails only after another, because something is left over from the earlier one.

use anyhow::Result;
use grid_messages::tr;
use grid_problems::Case;
use judge_runner::Verdict;

use super::attribution::Attribution;
use super::experiments::{Experiments, Share};
use super::survey::Survey;
use crate::diagnosis::finding::{Finding, Id};
use crate::problem::{FEW_CASES, TestRun};

/// How many of the cases before a wrong one are each tried as the one that disturbs it.
const MOST_SUSPECTS: usize = 20;

/// The cause for state that is kept from case to case.
pub fn state_leak() -> Finding {
    Finding::new(Id::StateLeak, tr!("state-leak"))
}

/// Whether the input of `failure` is a few cases, each of which passes alone.
pub fn fails_only_together(experiments: &Experiments, failure: &TestRun) -> Result<bool> {
    let cases = &failure.test.cases;
    if !(2..=FEW_CASES).contains(&cases.len()) {
        return Ok(false);
    }
    for case in cases {
        if !experiments.passes_alone(case)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The leak, if there is one, in a program that fails some case only after another. `survey` has run
/// each case alone, and `attribution` has the mistakes that show there.
///
/// The disturbance may be a mere effect of such a mistake, as when a misread header leaves input
/// unread. So it is a leak only if it also happens among cases that those mistakes cannot affect.
pub fn find(
    experiments: &Experiments,
    failure: &TestRun,
    survey: &Survey,
    attribution: &Attribution,
) -> Result<Option<Finding>> {
    let is_shown = fails_only_together(experiments, failure)?;
    if is_shown && attribution.is_empty() {
        return Ok(Some(cause_of_shown(failure)));
    }
    let passed = survey.seen.iter().filter(|one| !one.fails()).map(|one| &one.case);
    let mut harmless: Vec<_> = passed.filter(|case| !attribution.may_fail(case)).cloned().collect();
    harmless.sort_by_cached_key(|case| experiments.grid().weigh(case));
    Ok(match failing_together(experiments, &harmless)? {
        None => None,
        Some(_) if is_shown => Some(cause_of_shown(failure)),
        Some(example) => Some(Finding { example: Some(example), ..state_leak() }),
    })
}

/// The cause of a `failure` whose cases each pass alone.
fn cause_of_shown(failure: &TestRun) -> Finding {
    match &failure.verdict {
        Verdict::WrongAnswer(line) if line.actual.is_none() => {
            Finding::new(Id::StopsEarly, tr!("stops-early"))
        }
        _ => state_leak(),
    }
}

/// An input that fails, made of `cases` that each pass alone: a pair if one can be found.
fn failing_together(experiments: &Experiments, cases: &[Case]) -> Result<Option<Vec<Case>>> {
    // What a large case leaves behind shows only in a smaller one after it.
    let there_and_back: Vec<_> = cases.iter().chain(cases.iter().rev()).cloned().collect();
    let Some(wrong) = first_wrong_place(experiments, &there_and_back)? else { return Ok(None) };
    for earlier in there_and_back[..wrong].iter().rev().take(MOST_SUSPECTS) {
        let pair = vec![earlier.clone(), there_and_back[wrong].clone()];
        if first_wrong_place(experiments, &pair)?.is_some() {
            return Ok(Some(pair));
        }
    }
    Ok(Some(there_and_back[..=wrong].into()))
}

/// The index of the first of `cases` with a wrong answer, or of the last if the output cannot be read.
fn first_wrong_place(experiments: &Experiments, cases: &[Case]) -> Result<Option<usize>> {
    let Some(reading) = experiments.run_and_read(cases, Share::Third)? else {
        return Ok(cases.len().checked_sub(1));
    };
    let right = cases.iter().map(experiments.grid().answer);
    Ok(right.zip(reading.answers).position(|(right, got)| right != got))
}
