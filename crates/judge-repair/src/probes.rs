//! The small inputs on which candidates are screened, and how well an output answers one.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, PoisonError};

use judge_runner::{compare, text};

use crate::Result;
use crate::edits::Vocabulary;
use crate::oracle::Probe;

/// A probe's score when all its answers are right.
pub const PERFECT: u32 = 100;

/// Scores the outputs on one probe.
pub struct Scorer<'a> {
    pub probe: Probe<'a>,
    /// Whether each output is accepted. A validator takes long, and most candidates print alike.
    known: Mutex<HashMap<String, bool>>,
}

/// What a candidate made of a probe.
#[derive(Default)]
pub struct Answers {
    pub text: String,
    /// Whether it ran to its end, and gave exit code 0.
    pub has_ended: bool,
}

impl Scorer<'_> {
    /// About the share of right answers. It is the guide from one slip to the next, so an output
    /// gets little for being right by chance.
    pub fn score(&self, Answers { text, has_ended }: &Answers) -> Result<u32> {
        if *has_ended && self.accepts(text)? {
            return Ok(PERFECT);
        }
        let [expected, mut got] =
            [&self.probe.expected, text].map(|text| compare::lines(text).collect::<Vec<_>>());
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
        Ok(form + (weight * right / expected.len().max(1)) as u32)
    }

    fn accepts(&self, output: &str) -> Result<bool> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = known().get(output).copied();
        let is_accepted = earlier.map_or_else(|| (self.probe.accepts)(output), Ok)?;
        known().insert(output.into(), is_accepted);
        Ok(is_accepted)
    }
}

#[derive(Default)]
pub struct Probes<'a> {
    /// A candidate meets the first that the source it came from fails, so the small ones lead.
    pub all: Vec<Scorer<'a>>,
    pub vocabulary: Vocabulary,
}

impl<'a> Probes<'a> {
    pub fn add(&mut self, probe: Probe<'a>) {
        if !probe.is_secret {
            self.vocabulary.learn(&text::decode(&probe.input), &probe.expected);
        }
        self.all.push(Scorer { probe, known: Mutex::default() });
    }

    /// Whether these are the scores of a candidate that is right on all but the probes of speed.
    pub fn are_right(&self, scores: &[u32]) -> bool {
        let mut results = self.all.iter().zip(scores);
        !scores.is_empty()
            && results.all(|(Scorer { probe, .. }, &score)| probe.is_for_speed || score == PERFECT)
    }

    /// How many of the probes of speed it passes.
    pub fn speed(&self, scores: &[u32]) -> usize {
        self.all
            .iter()
            .zip(scores)
            .filter(|&(scorer, &score)| scorer.probe.is_for_speed && score == PERFECT)
            .count()
    }

    pub fn are_fast(&self, scores: &[u32]) -> bool {
        self.all
            .iter()
            .zip(scores)
            .all(|(Scorer { probe, .. }, &score)| !probe.is_for_speed || score == PERFECT)
    }
}
