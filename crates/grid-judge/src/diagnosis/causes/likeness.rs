//! What the failing cases share and the passing ones lack, where no named mistake fits.

use std::collections::BTreeSet;

use grid_messages::{joined, listed, tr};
use grid_problems::{Case, Knowledge, Measure, Trait};

use super::survey::Observation;
use crate::diagnosis::{Finding, Id};

const LEAST_FAILURES: usize = 5;
const MOST_CLAUSES: usize = 3;
/// A few values of a measure are named only if each recurs.
const MOST_VALUES: usize = 5;
/// The odds that all the failures have a trait by chance must be under this.
const BY_CHANCE: f64 = 1e-4;

struct Clause {
    words: String,
    holds: Box<dyn Fn(&Case) -> bool>,
}

/// The pattern, if the failures in `seen` and the one that is `shown` have
/// something in common that would help to find the mistake.
pub fn of<'a>(
    knowledge: &Knowledge,
    seen: impl Iterator<Item = &'a Observation>,
    shown: Option<&'a Observation>,
) -> Option<Finding> {
    let (failing, mut passing): (Vec<_>, Vec<_>) = seen.partition(|one| one.fails());
    // That only one kind of answer can go wrong is true of nearly every mistake, and says nothing.
    let kinds: BTreeSet<_> = failing.iter().map(|one| one.kind()).collect();
    passing.retain(|one| kinds.contains(&one.kind()));
    let (failed, passed) = (failing.len(), passing.len());
    if failed < LEAST_FAILURES {
        return None;
    }
    let (mut clauses, mut chosen) = (shared_clauses(knowledge, &failing), Vec::new());
    clauses.retain(|clause| shown.is_none_or(|shown| (clause.holds)(&shown.case)));
    while chosen.len() < MOST_CLAUSES && !passing.is_empty() {
        let kept = |clause: &Clause| passing.iter().filter(|one| (clause.holds)(&one.case)).count();
        let Some((index, kept)) =
            clauses.iter().map(kept).enumerate().min_by_key(|&(_, kept)| kept)
        else {
            break;
        };
        let share = (kept + failed) as f64 / (passing.len() + failed) as f64;
        if 3 * kept > 2 * passing.len() || share.powf(failed as f64) > BY_CHANCE {
            break;
        }
        let clause = clauses.remove(index);
        passing.retain(|one| (clause.holds)(&one.case));
        chosen.push(clause.words);
    }
    let alike = failed + passing.len();
    (!chosen.is_empty() && 3 * failed >= alike).then(|| {
        let text = joined([tr!("pattern")].into_iter().chain(chosen).chain(direction(&failing)));
        let others = passed - passing.len();
        Finding::new(Id::Pattern, text).shown_by(tr!("pattern-counts", failed, alike, others))
    })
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
        let Some(values) =
            failing.iter().map(|one| measure(&one.case)).collect::<Option<BTreeSet<_>>>()
        else {
            continue;
        };
        let name = name();
        let mut add = |words: String, test: Box<dyn Fn(usize) -> bool>| {
            let holds = Box::new(move |case: &Case| measure(case).is_some_and(&test));
            clauses.push(Clause { words, holds });
        };
        let (Some(&least), Some(&most)) = (values.first(), values.last()) else { continue };
        if least < most {
            add(tr!("measure-at-least", name, least), Box::new(move |value| value >= least));
            add(tr!("measure-at-most", name, most), Box::new(move |value| value <= most));
        }
        if values.len() <= MOST_VALUES && failing.len() >= 3 * values.len() {
            let letter = |&value: &usize| {
                u8::try_from(value)
                    .ok()
                    .filter(|code| failing.iter().any(|one| one.case.cells.contains(code)))
            };
            let letters: Option<Vec<_>> =
                values.iter().map(|value| Some(char::from(letter(value)?).to_string())).collect();
            let (count, all) = (values.len(), listed(&values));
            let words = match letters {
                Some(letters) => {
                    tr!("measure-is-letter", name, count, all, letters = listed(letters))
                }
                None => tr!("measure-is", name, count, all),
            };
            add(words, Box::new(move |value| values.contains(&value)));
        }
    }
    clauses
}

fn direction(failing: &[&Observation]) -> Option<String> {
    let lines: BTreeSet<_> = failing.iter().map(|one| one.got.as_str()).collect();
    match Vec::from_iter(lines)[..] {
        [""] => Some(tr!("gives-no-answer")),
        [line] => Some(tr!("always-says", line)),
        _ => None,
    }
}
