//! What the failing cases share and the passing ones lack, where no named mistake fits.

use std::collections::BTreeSet;

use grid_messages::{joined, listed, tr};
use grid_problems::{Case, Knowledge, Measure, Trait};

use super::survey::Observation;
use crate::diagnosis::finding::{Finding, Id};

/// Fewer failures than this show no pattern.
const LEAST_FAILURES: usize = 5;
const MOST_CLAUSES: usize = 3;
/// A clause is chosen only if it rules out at least one in this many of the passing cases that are left.
const RULES_OUT_ONE_IN: usize = 3;
/// The odds that all the failures have a trait by chance must be under this.
const BY_CHANCE: f64 = 1e-4;
/// A pattern is named only if at least one in this many of the cases that fit it fail.
const FAILS_ONE_IN: usize = 3;
/// A measure's values are listed only if there are at most this many, and if there are
/// [`FAILURES_PER_VALUE`] failures for each.
const MOST_VALUES: usize = 5;
const FAILURES_PER_VALUE: usize = 3;

/// Something that is true of every failing case.
struct Clause {
    words: String,
    holds: Box<dyn Fn(&Case) -> bool>,
}

impl Clause {
    /// The clause that a case has a value of `measure`, and that the value passes `test`.
    fn on_measure(
        words: String,
        measure: fn(&Case) -> Option<usize>,
        test: impl Fn(usize) -> bool + 'static,
    ) -> Self {
        Self { words, holds: Box::new(move |case| measure(case).is_some_and(&test)) }
    }
}

/// The pattern, if the failures in `seen` and the one that is `shown` have something in common that
/// would help to find the mistake. Clauses are chosen greedily, by how many passing cases they rule out.
pub fn of<'a>(
    knowledge: &Knowledge,
    seen: impl Iterator<Item = &'a Observation>,
    shown: Option<&'a Observation>,
) -> Option<Finding> {
    let (failing, mut passing): (Vec<_>, Vec<_>) = seen.partition(|one| one.fails());
    let failed = failing.len();
    if failed < LEAST_FAILURES {
        return None;
    }
    // That only one kind of answer can go wrong is true of nearly every mistake, and says nothing.
    let kinds: BTreeSet<_> = failing.iter().map(|one| one.kind()).collect();
    passing.retain(|one| kinds.contains(&one.kind()));
    let passed = passing.len();

    let mut clauses = shared_clauses(knowledge, &failing);
    if let Some(shown) = shown {
        clauses.retain(|clause| (clause.holds)(&shown.case));
    }
    let mut chosen = Vec::new();
    while chosen.len() < MOST_CLAUSES
        && let Some(index) = most_telling(&clauses, &passing, failed)
    {
        let clause = clauses.remove(index);
        passing.retain(|one| (clause.holds)(&one.case));
        chosen.push(clause.words);
    }
    let alike = failed + passing.len();
    if chosen.is_empty() || FAILS_ONE_IN * failed < alike {
        return None;
    }
    let text = joined([tr!("pattern")].into_iter().chain(chosen).chain(common_answer(&failing)));
    let others = passed - passing.len();
    Some(Finding::new(Id::Pattern, text).shown_by(tr!("pattern-counts", failed, alike, others)))
}

/// The index of the clause that holds for the fewest of the `passing` cases, if it rules out enough
/// of them, and if it could hardly hold for all the `failed` ones by chance.
fn most_telling(clauses: &[Clause], passing: &[&Observation], failed: usize) -> Option<usize> {
    if passing.is_empty() {
        return None;
    }
    let kept = |clause: &Clause| passing.iter().filter(|one| (clause.holds)(&one.case)).count();
    let (index, kept) = clauses.iter().map(kept).enumerate().min_by_key(|&(_, kept)| kept)?;
    let ruled_out = passing.len() - kept;
    let share = (kept + failed) as f64 / (passing.len() + failed) as f64;
    if RULES_OUT_ONE_IN * ruled_out < passing.len() || share.powf(failed as f64) > BY_CHANCE {
        return None;
    }
    Some(index)
}

/// All that is true of every failing case.
fn shared_clauses(knowledge: &Knowledge, failing: &[&Observation]) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for &Trait(words, holds) in knowledge.traits {
        if failing.iter().all(|one| holds(&one.case)) {
            clauses.push(Clause { words: words().into(), holds: Box::new(holds) });
        }
    }
    for &Measure(name, measure) in knowledge.measures {
        let values: Option<BTreeSet<_>> = failing.iter().map(|one| measure(&one.case)).collect();
        let Some(values) = values else { continue };
        let (Some(&least), Some(&most)) = (values.first(), values.last()) else { continue };
        let name = name();
        if least < most {
            let at_least = tr!("measure-at-least", name, least);
            clauses.push(Clause::on_measure(at_least, measure, move |value| value >= least));
            let at_most = tr!("measure-at-most", name, most);
            clauses.push(Clause::on_measure(at_most, measure, move |value| value <= most));
        }
        if values.len() <= MOST_VALUES && failing.len() >= FAILURES_PER_VALUE * values.len() {
            let words = words_for_values(name, &values, failing);
            clauses.push(Clause::on_measure(words, measure, move |value| values.contains(&value)));
        }
    }
    clauses
}

/// Says that the measure `name` has one of these `values`. If each is the character code of a letter
/// in the failing grids, the program may be mixing up counts and letters, and that is said too.
fn words_for_values(name: &str, values: &BTreeSet<usize>, failing: &[&Observation]) -> String {
    let mut letters = Vec::new();
    for &value in values {
        if let Ok(code) = u8::try_from(value)
            && failing.iter().any(|one| one.case.cells.contains(&code))
        {
            letters.push(char::from(code).to_string());
        }
    }
    let count = values.len();
    let all = listed(values);
    if letters.len() == count {
        tr!("measure-is-letter", name, count, all, letters = listed(letters))
    } else {
        tr!("measure-is", name, count, all)
    }
}

/// Says what the program answers to the `failing` cases, if that is always the same.
fn common_answer(failing: &[&Observation]) -> Option<String> {
    let line = &failing.first()?.got;
    if failing.iter().any(|one| one.got != *line) {
        None
    } else if line.is_empty() {
        Some(tr!("gives-no-answer"))
    } else {
        Some(tr!("always-says", line))
    }
}
