//! The small inputs on which candidates are screened, and how well an output answers one.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;

use anyhow::Result;

use super::edits::Vocabulary;
use crate::case::{Case, input_of};
use crate::problem::Problem;
use crate::program::{Language, Verdict};
use crate::stress::{FEW_CASES, Failure, Stream};
use crate::supervisor::Scratch;
use crate::{compare, files};

/// A probe's score when all its answers are right.
pub const PERFECT: u32 = 100;
/// Past this many steps of the textbook's search, an input is too slow to screen with.
const MOST_STEPS: u64 = 50_000;

pub struct Probe {
    pub path: PathBuf,
    expected: String,
    /// Ample for any sensible program, and far too little for one that lacks a cut.
    pub fuel: u64,
    /// Whether it is a test of speed, which a program with right answers may fail.
    is_for_speed: bool,
}

/// What a candidate made of a probe.
#[derive(Default)]
pub struct Answers {
    pub text: String,
    /// Whether it ran to its end, and gave exit code 0.
    pub has_ended: bool,
}

impl Probe {
    pub fn most_bytes(&self) -> usize {
        4 * self.expected.len() + 2000
    }

    /// About the share of right answers. It is the guide from one slip to the next, so an output
    /// gets little for being right by chance.
    pub fn score(&self, Answers { text, has_ended }: &Answers) -> u32 {
        if *has_ended && compare::differences(&self.expected, text).next().is_none() {
            return PERFECT;
        }
        let [expected, mut got] =
            [&self.expected, text].map(|text| compare::lines(text).collect::<Vec<_>>());
        let form = 2 * u32::from(*has_ended) + 4 * u32::from(got.len() == expected.len());
        let mut weight = 90;
        if got.len() > expected.len() {
            // Debug lines would put the answers out of step.
            let kinds: BTreeSet<_> = expected.iter().map(|line| compare::kind(line)).collect();
            got.retain(|line| kinds.contains(&compare::kind(line)));
            weight = 45;
        }
        let is_constant = |lines: &[&str]| lines.iter().all(|line| *line == lines[0]);
        if is_constant(&got) && !is_constant(&expected) {
            weight = 10;
        }
        let right = expected.iter().zip(&got).filter(|(expected, got)| expected == got).count();
        form + (weight * right / expected.len().max(1)) as u32
    }
}

pub struct Probes {
    /// A candidate meets the first that the source it came from fails, so the small ones lead.
    pub all: Vec<Probe>,
    pub vocabulary: Vocabulary,
    problem: &'static Problem,
    language: Language,
    folder: Scratch,
}

impl Probes {
    pub fn new(
        problem: &'static Problem,
        language: Language,
        failure: Option<&Failure>,
    ) -> Result<Self> {
        /// The cases in each of the general probes.
        const SIZES: [usize; 5] = [24, 24, 24, 60, 168];
        let (all, vocabulary, folder) = (Vec::new(), Vocabulary::default(), Scratch::new()?);
        let mut probes = Self { all, vocabulary, problem, language, folder };
        let mut sample = sample(problem);
        let shown = failure
            .filter(|failure| failure.trial.verdict != Verdict::TimeLimit)
            .map(telling_cases)
            .unwrap_or_default();
        for (index, size) in SIZES.into_iter().enumerate() {
            let cases: Vec<_> = sample.by_ref().take(size).collect();
            probes.add(&[&cases[..], if index == 0 { &shown } else { &[] }].concat(), false)?;
        }
        failure.map(|failure| probes.learn(failure)).transpose()?;
        let slow_cases =
            problem.knowledge.cuts.iter().flat_map(|cut| (cut.cases)().into_iter().take(1));
        slow_cases
            .collect::<Vec<_>>()
            .chunks(1)
            .try_for_each(|case| probes.add(case, true).map(drop))?;
        Ok(probes)
    }

    /// Whether these are the scores of a candidate that is right on all but the probes of speed.
    pub fn are_right(&self, scores: &[u32]) -> bool {
        let mut results = self.all.iter().zip(scores);
        !scores.is_empty() && results.all(|(probe, &score)| probe.is_for_speed || score == PERFECT)
    }

    pub fn are_fast(&self, scores: &[u32]) -> bool {
        self.all.iter().zip(scores).all(|(probe, &score)| !probe.is_for_speed || score == PERFECT)
    }

    /// Adds a probe for an input that a candidate has failed, unless it is too slow for one.
    pub fn learn(&mut self, failure: &Failure) -> Result<bool> {
        let cases = telling_cases(failure);
        let is_slow =
            failure.trial.verdict == Verdict::TimeLimit && !cases.iter().all(self.problem.is_light);
        self.add(&cases, is_slow)
    }

    fn add(&mut self, cases: &[Case], is_for_speed: bool) -> Result<bool> {
        let steps: Option<u64> =
            cases.iter().map(|case| (self.problem.textbook_steps)(case, MOST_STEPS)).sum();
        let Some(steps) = steps.filter(|&steps| {
            steps <= MOST_STEPS * if self.language.is_compiled() { 10 } else { 1 }
        }) else {
            return Ok(false);
        };
        // A compiled program may clear a large table for each case, and can afford to.
        let each = if self.language.is_compiled() { 25_000 } else { 600 };
        let (input, expected) = (input_of(cases), self.problem.answers(cases));
        let path = self.folder.path().join(format!("{}.in", self.all.len()));
        files::write(&path, &input)?;
        self.vocabulary.learn(&input, &expected);
        self.all.push(Probe {
            path,
            expected,
            fuel: each * (cases.len() as u64 + 1) + 40 * steps,
            is_for_speed,
        });
        Ok(true)
    }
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
