//! Which classic mistakes account for a survey's failures.
//!
//! A real program seldom equals a model of its mistake, so none has to. A mistake is named if:
//!
//! 1. the program fails the cases that it must fail, leaving out what earlier mistakes explain;
//! 2. no other named mistake explains the same failures and more;
//! 3. the program passes similar cases that none of the named mistakes can affect.
//!
//! The last keeps a program that always says YES from being told of any one way to do that.

use std::collections::BTreeSet;

use grid_messages::{joined, tr};
use grid_problems::{Case, Mistake};

use super::experiments::Experiments;
use super::survey::Observation;
use crate::diagnosis::{Finding, Id};

/// Fewer failures than this are no evidence.
const LEAST: usize = 6;
/// A mistake is judged on up to this many of the cases that it must fail.
const SAMPLE: usize = 300;
/// In a hundred: how many similar cases may fail for other reasons, and how many such failures there
/// may be beside those that a mistake explains.
const STRAY_CASES: usize = 4;
const STRAY_FAILURES: usize = 25;
/// In a hundred: on how many cases a program may differ from a model that fits it.
const MODEL_MISSES: usize = 5;

struct Named {
    mistake: Mistake,
    /// The failures that it explains, by their places in the survey.
    explained: BTreeSet<usize>,
    /// Of the cases that it must fail, how many fail and how many were tried.
    score: (usize, usize),
}

pub struct Attribution<'a> {
    seen: &'a [Observation],
    named: Vec<Named>,
}

impl<'a> Attribution<'a> {
    pub fn new(experiments: &Experiments, seen: &'a [Observation]) -> Self {
        let mut found = Self { seen, named: Vec::new() };
        if seen.iter().filter(|one| one.fails()).count() >= LEAST {
            for mistake in (experiments.runner.problem.knowledge.mistakes)() {
                found.named.extend(found.test(experiments, mistake));
            }
        }
        found.drop_narrow();
        if found.named.iter().filter(|named| named.mistake.is_exclusive).count() > 1 {
            found.named.retain(|named| !named.mistake.is_exclusive);
        }
        while let Some(index) = found.named.iter().position(|named| !found.is_specific(named)) {
            found.named.remove(index);
        }
        found
    }

    fn test(&self, experiments: &Experiments, mistake: Mistake) -> Option<Named> {
        let is_due = |one: &Observation| one.fails() && mistake.explains(&one.case, &one.got);
        let tried: Vec<_> =
            self.rest().filter(|one| (mistake.must_fail)(&one.case)).take(SAMPLE).collect();
        let score = (tried.iter().filter(|one| is_due(one)).count(), tried.len());
        if score.0 < LEAST || 100 * score.0 < mistake.percent * score.1 {
            return None;
        }
        let is_cleared = mistake
            .must_pass
            .is_none_or(|must_pass| mostly_pass(self.rest().filter(|one| must_pass(&one.case))));
        let is_quick = |cases: &[Case]| experiments.is_quick(cases).unwrap_or(false);
        if !is_cleared
            || !self.fits_a_model(&mistake)
            || mistake.timing_test.is_some_and(|timing_test| !timing_test(&is_quick))
        {
            return None;
        }
        let explained = (0..self.seen.len()).filter(|&index| is_due(&self.seen[index])).collect();
        Some(Named { mistake, explained, score })
    }

    /// Whether some model of the mistake fails nearly the same cases as the program does.
    fn fits_a_model(&self, mistake: &Mistake) -> bool {
        if mistake.models.is_empty() {
            return true;
        }
        let tried: Vec<_> =
            self.rest().filter(|one| (mistake.may_fail)(&one.case)).take(SAMPLE).collect();
        mistake.models.iter().any(|fails| {
            let misses = tried.iter().filter(|one| fails(&one.case) != one.fails()).count();
            100 * misses <= MODEL_MISSES * tried.len()
        })
    }

    fn drop_narrow(&mut self) {
        let mut index = 0;
        while index < self.named.len() {
            let named = self.named.remove(index);
            let own =
                named.explained.iter().filter(|&&failure| !self.is_explained(failure)).count();
            if own >= LEAST {
                self.named.insert(index, named);
                index += 1;
            }
        }
    }

    fn is_specific(&self, named: &Named) -> bool {
        let kinds: BTreeSet<_> =
            named.explained.iter().map(|&index| self.seen[index].kind()).collect();
        let is_like = |one: &&Observation| kinds.contains(&one.kind());
        let controls = self.seen.iter().filter(is_like).filter(|one| !self.may_fail(&one.case));
        let explained = (0..self.seen.len())
            .filter(|&index| self.is_explained(index) && is_like(&&self.seen[index]));
        100 * self.unexplained().filter(is_like).count() <= STRAY_FAILURES * explained.count()
            && mostly_pass(controls)
    }

    fn is_explained(&self, index: usize) -> bool {
        self.named.iter().any(|named| named.explained.contains(&index))
    }

    pub fn is_empty(&self) -> bool {
        self.named.is_empty()
    }

    pub fn may_fail(&self, case: &Case) -> bool {
        self.named.iter().any(|named| (named.mistake.may_fail)(case))
    }

    pub fn explains(&self, shown: &Observation) -> bool {
        self.named.iter().any(|named| named.mistake.explains(&shown.case, &shown.got))
    }

    pub fn unexplained(&self) -> impl Iterator<Item = &'a Observation> {
        self.rest().filter(|one| one.fails())
    }

    /// For each named mistake, a few of the failures that it was named for.
    pub fn witnesses(&self) -> impl Iterator<Item = &'a Observation> {
        self.named.iter().flat_map(|named| {
            let failures = named.explained.iter().rev().map(|&index| &self.seen[index]);
            failures.filter(|one| (named.mistake.must_fail)(&one.case)).take(3)
        })
    }

    /// All but the failures that are explained.
    pub fn rest(&self) -> impl Iterator<Item = &'a Observation> {
        self.seen
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.is_explained(*index))
            .map(|(_, one)| one)
    }

    /// Those that explain the `shown` failure come first. The others bring an example of their own.
    pub fn findings(&self, experiments: &Experiments, shown: Option<&Observation>) -> Vec<Finding> {
        let is_shown = |named: &Named| {
            shown.is_some_and(|one| one.fails() && named.mistake.explains(&one.case, &one.got))
        };
        let mut named: Vec<_> = self.named.iter().collect();
        named.sort_by_key(|named| !is_shown(named));
        let mut ids = BTreeSet::new();
        named.retain(|named| ids.insert(named.mistake.id));
        let finding = |named: &Named| {
            let (Mistake { id, text, .. }, (failed, tried)) = (&named.mistake, named.score);
            let failures = named.explained.iter().map(|&index| &self.seen[index]);
            let example = failures
                .min_by_key(|one| experiments.runner.problem.weigh(&one.case))
                .filter(|_| !is_shown(named));
            let such_as = example.map(|one| tr!("such-as", case = one.case.on_one_line()));
            let finding = Finding::new(
                Id::Classic(id),
                joined([*text, such_as.as_deref().unwrap_or_default()]),
            );
            Finding {
                example: example.map(|one| vec![one.case.clone()]),
                ..finding.shown_by(tr!("fails-so-many", failed, tried))
            }
        };
        named.into_iter().map(finding).collect()
    }
}

fn mostly_pass<'a>(cases: impl Iterator<Item = &'a Observation>) -> bool {
    let (failed, all) =
        cases.fold((0, 0), |(failed, all), one| (failed + usize::from(one.fails()), all + 1));
    100 * failed <= STRAY_CASES * all
}
