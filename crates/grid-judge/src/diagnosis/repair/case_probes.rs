//! The cases on which `fix` screens its candidates.

use std::collections::{BTreeMap, VecDeque};

use grid_problems::{Case, CaseStream, GridProblem};
use judge_runner::{Language, Verdict, compare};

use super::Screening;
use crate::problem::{FEW_CASES, Test, TestRun};

/// Past this many steps of the textbook's search, an input is too slow to screen with.
const MOST_STEPS: u64 = 50_000;

pub fn first(
    problem: &'static GridProblem,
    language: Language,
    failure: Option<&TestRun>,
) -> Vec<Screening> {
    /// The cases in each of the general probes.
    const SIZES: [usize; 5] = [24, 24, 24, 60, 168];
    let (mut sample, mut probes) = (sample(problem), Vec::new());
    let wrong = failure.filter(|failure| failure.verdict != Verdict::TimeLimit);
    let mut shown = wrong.map(telling_cases).unwrap_or_default();
    for size in SIZES {
        let cases: Vec<_> = sample.by_ref().take(size).chain(shown.drain(..)).collect();
        probes.extend(of_cases(problem, language, &cases, false));
    }
    probes.extend(failure.and_then(|failure| of_failure(problem, language, failure)));
    for cut in problem.knowledge.cuts {
        probes.extend(of_cases(problem, language, &(cut.cases)()[..1], true));
    }
    probes
}

pub fn of_failure(
    problem: &'static GridProblem,
    language: Language,
    failure: &TestRun,
) -> Option<Screening> {
    let cases = telling_cases(failure);
    let is_slow = failure.verdict == Verdict::TimeLimit && !cases.iter().all(problem.is_light);
    of_cases(problem, language, &cases, is_slow)
}

fn of_cases(
    problem: &'static GridProblem,
    language: Language,
    cases: &[Case],
    is_for_speed: bool,
) -> Option<Screening> {
    // A compiled program may clear a large table for each case, and can afford to.
    let (most, each) =
        if language.is_compiled() { (10 * MOST_STEPS, 25_000) } else { (MOST_STEPS, 600) };
    let steps = cases.iter().map(|case| (problem.textbook_steps)(case, MOST_STEPS));
    let steps = steps.sum::<Option<u64>>().filter(|&steps| steps <= most)?;
    Some(Screening {
        test: Test::of_cases(problem, cases.into()),
        fuel: each * (cases.len() as u64 + 1) + 40 * steps,
        is_for_speed,
    })
}

/// The few cases of a failure that are most likely to show it.
fn telling_cases(TestRun { test: Test { cases, .. }, verdict, .. }: &TestRun) -> Vec<Case> {
    match verdict {
        Verdict::WrongAnswer(difference) if difference.case < cases.len() => {
            cases[difference.case.saturating_sub(FEW_CASES - 1)..=difference.case].into()
        }
        Verdict::TimeLimit if cases.len() > FEW_CASES => {
            cases.iter().step_by(cases.len() / 3).cloned().collect()
        }
        _ => cases.clone(),
    }
}

/// Cases of all sizes that need some search but not much, with each kind of answer in turn.
fn sample(problem: &'static GridProblem) -> impl Iterator<Item = Case> {
    let mut by_kind = BTreeMap::<_, VecDeque<_>>::new();
    let mut cases: Vec<_> = CaseStream::new(problem, 0).take(2500).collect();
    cases.retain(|case| (problem.is_light)(case) && (problem.textbook_steps)(case, 100).is_some());
    // Most generated cases with no search at all are left out.
    let is_searched = |(index, case): &(usize, Case)| {
        index % 6 == 0 || (problem.textbook_steps)(case, 100) > Some(3)
    };
    for (_, case) in cases.into_iter().enumerate().skip(100).filter(is_searched) {
        by_kind.entry(compare::kind(&(problem.answer)(&case))).or_default().push_back(case);
    }
    (0..300)
        .flat_map(move |_| by_kind.values_mut().filter_map(VecDeque::pop_front).collect::<Vec<_>>())
}
