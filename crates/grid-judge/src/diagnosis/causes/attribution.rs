//! Which classic mistakes account for a survey's failures.
//!
//! A real program seldom equals a model of its mistake, so none has to. A mistake is named if:
//!
//! 1. the program fails the cases that it must fail, leaving out what earlier mistakes explain;
//! 2. no other named mistake explains the same failures and more;
//! 3. the program passes similar cases that none of the named mistakes can affect;
//! 4. on one of the smallest of those failures, the recorded run goes wrong as the mistake would make it.
//!
//! The third rule keeps a program that always says YES from being told of any one way to do that.

use std::collections::BTreeSet;

use grid_messages::{joined, tr};
use grid_problems::{Case, Mistake};

use super::experiments::Experiments;
use super::survey::Observation;
use crate::diagnosis::finding::{Finding, Id};

/// A shorter survey has too few cases for the third rule, so some mistake may fit it by chance. Only a
/// program that is run on one case at a time, and slowly, gets so few.
const LEAST_CASES: usize = 25;
/// Fewer failures than this are no evidence.
const LEAST_FAILURES: usize = 6;
/// A mistake is judged on up to this many of the cases that it must fail.
const SAMPLE: usize = 300;
/// The percentage of similar cases that may fail for other reasons.
const STRAY_CASES_PERCENT: usize = 4;
/// How many unexplained failures of the same kind there may be, as a percentage of the explained.
const STRAY_FAILURES_PERCENT: usize = 25;
/// The percentage of cases on which a program may differ from a model that fits it.
const MODEL_MISSES_PERCENT: usize = 5;
/// A mistake is not named if more of its forms than this fit at once.
const MOST_FORMS: usize = 2;
/// How many of each named mistake's failures are offered as its witnesses.
const WITNESSES: usize = 3;

/// A mistake that the program is taken to have.
struct Named {
    mistake: Mistake,
    /// The failures that the mistake explains, by their indices in the survey.
    explained: BTreeSet<usize>,
    /// The smallest of those on which the recorded run does not speak against the mistake.
    example: Case,
    /// How many of the cases that the mistake must fail were tried, and how many of those failed.
    tried: usize,
    failed: usize,
}

/// The classic mistakes that fit a survey, and the failures that each explains.
pub struct Attribution<'a> {
    seen: &'a [Observation],
    named: Vec<Named>,
}

impl<'a> Attribution<'a> {
    /// Applies the rules to the observations in `seen`.
    pub fn new(experiments: &Experiments, seen: &'a [Observation]) -> Self {
        let mut found = Self { seen, named: Vec::new() };
        let failures = seen.iter().filter(|one| one.fails()).count();
        if seen.len() >= LEAST_CASES && failures >= LEAST_FAILURES {
            for mistake in (experiments.grid().knowledge.mistakes)() {
                found.named.extend(found.name_if_it_fits(experiments, mistake));
            }
        }
        found.drop_redundant();
        // If several mistakes fit that exclude each other, nothing says which is the true one.
        if found.named.iter().filter(|named| named.mistake.is_exclusive).count() > 1 {
            found.named.retain(|named| !named.mistake.is_exclusive);
        }
        // A program that goes wrong on nearly every side has some other fault than a missed side.
        let ids: Vec<_> = found.named.iter().map(|named| named.mistake.id).collect();
        found
            .named
            .retain(|named| ids.iter().filter(|&&id| id == named.mistake.id).count() <= MOST_FORMS);
        while let Some(index) = found.named.iter().position(|named| !found.is_specific(named)) {
            found.named.remove(index);
        }
        found
    }

    /// The first and the last rule, and any further checks that the `mistake` brings.
    fn name_if_it_fits(&self, experiments: &Experiments, mistake: Mistake) -> Option<Named> {
        let is_explained = |one: &Observation| one.fails() && mistake.explains(&one.case, &one.got);
        let sample: Vec<_> =
            self.rest().filter(|one| (mistake.must_fail)(&one.case)).take(SAMPLE).collect();
        let tried = sample.len();
        let failed = sample.iter().filter(|one| is_explained(one)).count();
        if failed < LEAST_FAILURES || 100 * failed < mistake.percent * tried {
            return None;
        }
        if let Some(must_pass) = mistake.must_pass
            && !mostly_pass(self.rest().filter(|one| must_pass(&one.case)))
        {
            return None;
        }
        if !self.fits_a_model(&mistake) {
            return None;
        }
        let explained: BTreeSet<_> =
            (0..self.seen.len()).filter(|&index| is_explained(&self.seen[index])).collect();
        let mut cases: Vec<_> = explained.iter().map(|&index| &self.seen[index].case).collect();
        cases.sort_by_cached_key(|case| experiments.grid().weigh(case));
        let sure = cases.iter().filter(|case| (mistake.must_fail)(case));
        let examples: Vec<_> = cases.iter().take(1).chain(sure.take(WITNESSES)).copied().collect();
        let example = example_among(experiments, &mistake, &examples)?.clone();
        Some(Named { mistake, explained, example, tried, failed })
    }

    /// Whether some model of the mistake fails nearly the same cases as the program does.
    fn fits_a_model(&self, mistake: &Mistake) -> bool {
        if mistake.models.is_empty() {
            return true;
        }
        let sample: Vec<_> =
            self.rest().filter(|one| (mistake.may_fail)(&one.case)).take(SAMPLE).collect();
        mistake.models.iter().any(|fails| {
            let misses = sample.iter().filter(|one| fails(&one.case) != one.fails()).count();
            100 * misses <= MODEL_MISSES_PERCENT * sample.len()
        })
    }

    /// The second rule: drops each mistake that explains too little beyond what the others do.
    fn drop_redundant(&mut self) {
        let mut index = 0;
        while index < self.named.len() {
            let named = self.named.remove(index);
            let own =
                named.explained.iter().filter(|&&failure| !self.is_explained(failure)).count();
            if own >= LEAST_FAILURES {
                self.named.insert(index, named);
                index += 1;
            }
        }
    }

    /// The third rule. Cases are similar if their right answers are of one kind.
    fn is_specific(&self, named: &Named) -> bool {
        let kinds: BTreeSet<_> =
            named.explained.iter().map(|&index| self.seen[index].kind()).collect();
        let is_similar = |one: &Observation| kinds.contains(&one.kind());
        let explained = (0..self.seen.len())
            .filter(|&index| self.is_explained(index) && is_similar(&self.seen[index]))
            .count();
        let unexplained = self.unexplained().filter(|one| is_similar(one)).count();
        let controls = self.seen.iter().filter(|one| is_similar(one) && !self.may_fail(&one.case));
        100 * unexplained <= STRAY_FAILURES_PERCENT * explained && mostly_pass(controls)
    }

    fn is_explained(&self, index: usize) -> bool {
        self.named.iter().any(|named| named.explained.contains(&index))
    }

    /// Whether no mistake was named.
    pub fn is_empty(&self) -> bool {
        self.named.is_empty()
    }

    /// Whether a named mistake could make the program fail `case`.
    pub fn may_fail(&self, case: &Case) -> bool {
        self.named.iter().any(|named| (named.mistake.may_fail)(case))
    }

    /// Whether a named mistake leads to the answer that the program gave in `shown`.
    pub fn explains(&self, shown: &Observation) -> bool {
        self.named.iter().any(|named| named.mistake.explains(&shown.case, &shown.got))
    }

    /// The failures that no named mistake explains.
    pub fn unexplained(&self) -> impl Iterator<Item = &'a Observation> {
        self.rest().filter(|one| one.fails())
    }

    /// For each named mistake, a few of the failures that it was named for.
    pub fn witnesses(&self) -> impl Iterator<Item = &'a Observation> {
        self.named.iter().flat_map(|named| {
            let failures = named.explained.iter().rev().map(|&index| &self.seen[index]);
            failures.filter(|one| (named.mistake.must_fail)(&one.case)).take(WITNESSES)
        })
    }

    /// All the observations but the failures that are explained.
    fn rest(&self) -> impl Iterator<Item = &'a Observation> {
        let indices = (0..self.seen.len()).filter(|&index| !self.is_explained(index));
        indices.map(|index| &self.seen[index])
    }

    /// A cause for each named mistake. The mistakes that explain the `shown` failure come first, and
    /// each of the others brings an example of its own.
    pub fn findings(&self, experiments: &Experiments, shown: Option<&Observation>) -> Vec<Finding> {
        let explains_shown = |named: &Named| {
            shown.is_some_and(|one| {
                one.fails()
                    && named.mistake.explains(&one.case, &one.got)
                    && example_among(experiments, &named.mistake, &[&one.case]).is_some()
            })
        };
        let mut ordered: Vec<_> = self.named.iter().collect();
        ordered.sort_by_key(|named| !explains_shown(named));
        let mut findings = Vec::<Finding>::new();
        for named in ordered {
            // Several forms of a mistake may share an id.
            if findings.iter().any(|known| known.id == Id::Classic(named.mistake.id)) {
                continue;
            }
            findings.push(named.finding((!explains_shown(named)).then_some(&named.example)));
        }
        findings
    }
}

impl Named {
    fn finding(&self, example: Option<&Case>) -> Finding {
        let Self { mistake, tried, failed, .. } = self;
        let such_as = example.map(|case| tr!("such-as", case = case.on_one_line()));
        let text = joined([mistake.text, such_as.as_deref().unwrap_or_default()]);
        let evidence = tr!("fails-so-many", failed, tried);
        Finding {
            example: example.map(|case| vec![case.clone()]),
            ..Finding::new(Id::Classic(mistake.id), text).shown_by(evidence)
        }
    }
}

/// The first of the `cases` on which the `mistake` could have led to the program's run. Where no run can
/// be told, the answers must do, unless another mistake gives the same.
fn example_among<'c>(
    experiments: &Experiments,
    mistake: &Mistake,
    cases: &[&'c Case],
) -> Option<&'c Case> {
    let mut is_told = false;
    for case in cases {
        match experiments.own_run_alone(case) {
            Ok(Some(own_run)) if own_run.agrees_with(mistake.id) => return Some(case),
            Ok(Some(_)) => is_told = true,
            Ok(None) | Err(_) => {}
        }
    }
    cases.first().copied().filter(|_| !is_told && !mistake.has_twin)
}

fn mostly_pass<'a>(observations: impl Iterator<Item = &'a Observation>) -> bool {
    let observations: Vec<_> = observations.collect();
    let failed = observations.iter().filter(|one| one.fails()).count();
    100 * failed <= STRAY_CASES_PERCENT * observations.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnosis::case_runner::CaseRunner;
    use crate::diagnosis::tracing::Tracing;
    use crate::problem::Problem;
    use crate::stand_in::answering;

    /// A slow machine cuts a survey short at any length.
    #[test]
    fn no_short_survey_gives_a_mistake_to_a_program_that_hardly_searches() {
        let grid = grid_problems::named("tempter").unwrap();
        let problem = Problem::built_in(grid);
        let program = answering(|_, right| right);
        let tracing = Tracing::new(CaseRunner::new(&problem, &program).unwrap());
        let experiments = Experiments::new(&tracing).unwrap();
        for last_time_searched in [0, 2] {
            let observe = |case: &Case| {
                let is_searched = case.number <= last_time_searched;
                let got = if is_searched { (grid.answer)(case) } else { "NO".into() };
                Observation::new(&experiments, case, got)
            };
            let seen: Vec<_> = experiments.first_light(60).iter().map(observe).collect();
            for length in 0..=seen.len() {
                assert!(Attribution::new(&experiments, &seen[..length]).is_empty(), "{length}");
            }
        }
    }
}
