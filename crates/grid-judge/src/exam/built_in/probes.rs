//! The cases on which `fix` screens its candidates.

use std::collections::{BTreeMap, VecDeque};

use super::BuiltIn;
use crate::case::Case;
use crate::compare;
use crate::exam::Probe;
use crate::problem::Problem;
use crate::program::{Language, Verdict};
use crate::stress::{FEW_CASES, Failure, Stream};

/// Past this many steps of the textbook's search, an input is too slow to screen with.
const MOST_STEPS: u64 = 50_000;

pub fn first(exam: &BuiltIn, language: Language, failure: Option<&Failure>) -> Vec<Probe> {
    /// The cases in each of the general probes.
    const SIZES: [usize; 5] = [24, 24, 24, 60, 168];
    let (mut sample, mut probes) = (sample(exam.problem), Vec::new());
    let wrong = failure.filter(|failure| failure.trial.verdict != Verdict::TimeLimit);
    let mut shown = wrong.map(telling_cases).unwrap_or_default();
    for size in SIZES {
        let cases: Vec<_> = sample.by_ref().take(size).chain(shown.drain(..)).collect();
        probes.extend(of_cases(exam, language, &cases, false));
    }
    probes.extend(failure.and_then(|failure| of_failure(exam, language, failure)));
    for cut in exam.problem.knowledge.cuts {
        probes.extend(of_cases(exam, language, &(cut.cases)()[..1], true));
    }
    probes
}

pub fn of_failure(exam: &BuiltIn, language: Language, failure: &Failure) -> Option<Probe> {
    let cases = telling_cases(failure);
    let is_slow =
        failure.trial.verdict == Verdict::TimeLimit && !cases.iter().all(exam.problem.is_light);
    of_cases(exam, language, &cases, is_slow)
}

fn of_cases(
    exam: &BuiltIn,
    language: Language,
    cases: &[Case],
    is_for_speed: bool,
) -> Option<Probe> {
    // A compiled program may clear a large table for each case, and can afford to.
    let (most, each) =
        if language.is_compiled() { (10 * MOST_STEPS, 25_000) } else { (MOST_STEPS, 600) };
    let steps = cases.iter().map(|case| (exam.problem.textbook_steps)(case, MOST_STEPS));
    let steps = steps.sum::<Option<u64>>().filter(|&steps| steps <= most)?;
    Some(Probe {
        test: exam.test(cases),
        fuel: each * (cases.len() as u64 + 1) + 40 * steps,
        is_for_speed,
    })
}

/// The few cases of a failure that are most likely to show it.
fn telling_cases(Failure { cases, trial }: &Failure) -> Vec<Case> {
    match &trial.verdict {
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
fn sample(problem: &'static Problem) -> impl Iterator<Item = Case> {
    let mut by_kind = BTreeMap::<_, VecDeque<_>>::new();
    let mut cases = Stream::new(problem, 0).take_plain(2500);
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
