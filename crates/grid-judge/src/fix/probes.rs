//! The small inputs on which candidates are screened, and how well an output answers one.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::Evidence;
use super::edits::Vocabulary;
use crate::exam::{self, Counterexample, Exam};
use crate::fixtures::Test;
use crate::program::{Language, ProgramArgs};
use crate::supervisor::Scratch;
use crate::{compare, files};

/// A probe's score when all its answers are right.
pub const PERFECT: u32 = 100;

/// One of the exam's probes, ready for the drivers.
pub struct Probe<'a> {
    pub path: PathBuf,
    pub fuel: u64,
    test: Test,
    is_for_speed: bool,
    exam: &'a dyn Exam,
    /// Whether each output is accepted. A validator takes long, and most candidates print alike.
    rulings: Mutex<HashMap<String, bool>>,
}

/// What a candidate made of a probe.
#[derive(Default)]
pub struct Answers {
    pub text: String,
    /// Whether it ran to its end, and gave exit code 0.
    pub has_ended: bool,
}

impl Probe<'_> {
    pub fn most_bytes(&self) -> usize {
        4 * self.test.expected.len() + 2000
    }

    /// About the share of right answers. It is the guide from one slip to the next, so an output
    /// gets little for being right by chance.
    pub fn score(&self, Answers { text, has_ended }: &Answers) -> Result<u32> {
        if *has_ended && self.accepts(text)? {
            return Ok(PERFECT);
        }
        let [expected, mut got] =
            [&self.test.expected, text].map(|text| compare::lines(text).collect::<Vec<_>>());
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
        let rulings = || self.rulings.lock().unwrap_or_else(PoisonError::into_inner);
        let known = rulings().get(output).copied();
        let is_accepted = known.map_or_else(|| self.exam.accepts(&self.test, output), Ok)?;
        rulings().insert(output.into(), is_accepted);
        Ok(is_accepted)
    }
}

pub struct Probes<'a> {
    /// A candidate meets the first that the source it came from fails, so the small ones lead.
    pub all: Vec<Probe<'a>>,
    pub vocabulary: Vocabulary,
    exam: &'a dyn Exam,
    language: Language,
    folder: &'a Scratch,
    keeps_secrets: bool,
}

impl<'a> Probes<'a> {
    pub fn new(
        Evidence { exam, failure: found, keeps_secrets, .. }: Evidence<'a>,
        args: &ProgramArgs,
        folder: &'a Scratch,
    ) -> Result<Self> {
        let (all, vocabulary, language) = (Vec::new(), Vocabulary::default(), args.language()?);
        let mut probes = Self { all, vocabulary, exam, language, folder, keeps_secrets };
        exam.probes(args, found)?.into_iter().try_for_each(|probe| probes.add(probe))?;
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
    pub fn learn(&mut self, found: &Counterexample) -> Result<bool> {
        let probe = self.exam.probe_of(self.language, found);
        Ok(probe.map(|probe| self.add(probe)).transpose()?.is_some())
    }

    fn add(&mut self, exam::Probe { test, fuel, is_for_speed }: exam::Probe) -> Result<()> {
        let path = self.folder.path().join(format!("{}.in", self.all.len()));
        files::write(&path, &test.input)?;
        if !self.keeps_secrets || test.is_sample() {
            self.vocabulary.learn(&files::decode(&test.input), &test.expected);
        }
        self.all.push(Probe {
            path,
            fuel,
            test,
            is_for_speed,
            exam: self.exam,
            rulings: Mutex::default(),
        });
        Ok(())
    }
}
