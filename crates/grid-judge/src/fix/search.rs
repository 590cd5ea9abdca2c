//! A best-first search through edits.
//!
//! Each round screens the cheapest candidates that are left. One that passes every probe goes to
//! the judge for its proof, and an input that it fails there becomes a probe.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::diff;
use super::edits::Clues;
use super::probes::Probes;
use super::proof::{Proof, Prover, Ruling};
use super::queue::{Candidate, Queue};
use super::screen::{Gate, Scores, Screen};
use super::suspects::Leads;
use crate::program::Verdict;
use crate::supervisor::cores;

/// The most candidates in a round, for each core. The first rounds are shorter.
const LONGEST_ROUND: usize = 400;
const BASES_PER_ROUND: usize = 4;

/// A mended source, and what it has passed.
pub type Proved = (String, Proof);

pub struct Search<'a> {
    pub screen: Screen<'a>,
    pub probes: Probes<'a>,
    pub prover: Prover<'a>,
    /// Its position is the number of candidates that have been tried.
    pub progress: &'a ProgressBar,
    pub queue: Queue,
    pub slow: Slow,
    pub leads: &'a mut Leads,
}

/// Candidates that give right answers and are too slow. One may have switched a cut off in place
/// of mending it, so it is proved only if no fast one is found soon after.
#[derive(Default)]
pub struct Slow {
    /// How long to look for that. `None` if the user's program is merely slow itself.
    patience: Option<Duration>,
    since: Option<Instant>,
    candidates: Vec<Candidate>,
    /// The scores of those that fail a probe of speed and have timed out in their proofs.
    behaviours: HashSet<Scores>,
}

impl Slow {
    pub fn new(patience: Option<Duration>) -> Self {
        Self { patience, ..Self::default() }
    }

    fn is_due(&self) -> bool {
        self.since.zip(self.patience).is_some_and(|(since, patience)| since.elapsed() > patience)
    }
}

impl Search<'_> {
    /// `start` is the user's source. If it `is_cleaned` of pasted characters, it may be the fix.
    pub fn run(
        &mut self,
        start: &str,
        is_cleaned: bool,
        mut clues: Clues,
    ) -> Result<Option<Proved>> {
        let mut first = self.rescored(Candidate { text: start.into(), ..Candidate::default() })?;
        if clues.error_line.is_none()
            && self.probes.are_right(&first.scores)
            && self.probes.are_fast(&first.scores)
        {
            // Its failure does not show here, so it may be one that only a sanitizer sees.
            self.screen.is_sanitized = true;
            first = self.rescored(first)?;
        }
        let runs = first.scores.iter().any(|&score| score > 0);
        clues.error_line = clues.error_line.filter(|_| !(is_cleaned && runs));
        self.add_base(&first, &clues);
        if clues.error_line.is_none() && first.scores.is_empty() {
            return self.without_screening();
        }

        let mut passing =
            Vec::from_iter((is_cleaned && self.probes.are_right(&first.scores)).then_some(first));
        let mut size = self.screen.builder.first_round();
        loop {
            let mut proved = self.prove_any(passing)?;
            if proved.is_none() && (self.slow.is_due() || self.queue.is_empty()) {
                proved = self.prove_slow()?;
            }
            if proved.is_some() || self.queue.is_empty() {
                return Ok(proved);
            }
            passing = self.round(size * cores())?;
            passing.extend(self.with_one_edit_less(start, &passing)?);
            size = LONGEST_ROUND.min(size * 3 / 2);
        }
    }

    /// For a source that builds only on its own, each candidate goes straight to its proof.
    fn without_screening(&mut self) -> Result<Option<Proved>> {
        while let Some(Candidate { text, .. }) = self.queue.next() {
            if let Ruling::Proved(proof) = self.rule(&text, false)? {
                return Ok(Some((text, proof)));
            }
            self.progress.inc(1);
        }
        Ok(None)
    }

    /// Screens `count` candidates. Returns those with right answers, and makes bases of the best others.
    fn round(&mut self, count: usize) -> Result<Vec<Candidate>> {
        self.progress.set_message("trying more");
        let candidates: Vec<_> = self.queue.by_ref().take(count).collect();
        let (count, screened) = (candidates.len(), self.screened(candidates)?);
        self.progress.inc(count as u64);
        let (right, mut better): (Vec<_>, Vec<_>) =
            screened.into_iter().partition(|one| self.probes.are_right(&one.scores));
        better.retain(|one| one.gain() > 0.0);
        for candidate in &better {
            self.leads.note(candidate);
            self.queue.note_helpful(candidate);
        }
        better.sort_by(|one, other| one.penalty().total_cmp(&other.penalty()));
        better
            .iter()
            .filter(|one| self.add_base(one, &Clues::default()))
            .take(BASES_PER_ROUND)
            .for_each(drop);
        Ok(right)
    }

    /// Those that pass their gates, with their scores.
    fn screened(&self, candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
        let entrants: Vec<_> = candidates
            .iter()
            .map(|one| (one.text.as_str(), one.gate(self.probes.all.len())))
            .collect();
        let scores = self.screen.scores(&entrants, &self.probes.all)?;
        let scored = |(one, scores): (_, Option<_>)| Some(Candidate { scores: scores?, ..one });
        Ok(candidates.into_iter().zip(scores).filter_map(scored).collect())
    }

    fn with_right_answers(&self, candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
        let mut screened = self.screened(candidates)?;
        screened.retain(|one| self.probes.are_right(&one.scores));
        Ok(screened)
    }

    /// With its scores on all of today's probes.
    fn rescored(&self, candidate: Candidate) -> Result<Candidate> {
        let mut scores = self.screen.scores(&[(&candidate.text, Gate::OPEN)], &self.probes.all)?;
        Ok(Candidate { scores: scores.pop().flatten().unwrap_or_default(), ..candidate })
    }

    /// A second edit may have made the first one needless.
    fn with_one_edit_less(&self, start: &str, passing: &[Candidate]) -> Result<Vec<Candidate>> {
        let singles = passing.iter().filter(|one| one.edits > 1).take(10).flat_map(|double| {
            let single = Candidate {
                base_scores: Vec::new(),
                edits: 1,
                cost: double.cost / 2.0,
                ..double.clone()
            };
            diff::with_one_change_undone(start, &double.text)
                .into_iter()
                .map(move |text| Candidate { text, ..single.clone() })
        });
        self.with_right_answers(singles.collect())
    }

    fn add_base(&mut self, candidate: &Candidate, clues: &Clues) -> bool {
        self.queue.add(candidate, clues, self.screen.grammar, &self.probes.vocabulary)
    }

    /// Tries to prove candidates with right answers: the fast ones first, and then the cheapest.
    fn prove_any(&mut self, mut candidates: Vec<Candidate>) -> Result<Option<Proved>> {
        candidates.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        candidates.reverse();
        candidates.sort_by_key(|one| self.probes.are_fast(&one.scores));
        while let Some(candidate) = candidates.pop() {
            if self.slow.behaviours.contains(&candidate.scores) {
                self.set_aside(candidate);
                continue;
            }
            let (failure, complaint) = match self.rule(&candidate.text, false)? {
                Ruling::Proved(proof) => return Ok(Some((candidate.text, proof))),
                Ruling::Refused => continue,
                Ruling::Fails(failure, complaint) => (failure, complaint),
            };
            let is_timeout = failure.trial.verdict == Verdict::TimeLimit;
            if is_timeout && !self.probes.are_fast(&candidate.scores) {
                self.slow.behaviours.insert(candidate.scores.clone());
                self.set_aside(candidate);
                continue;
            }
            self.screen.is_sanitized |= complaint.is_some();
            let has_learnt = self.probes.learn(&failure)?;
            let candidate = self.rescored(candidate)?;
            self.leads.note(&candidate);
            self.add_base(
                &candidate,
                &Clues { findings: Vec::from_iter(complaint), ..Clues::default() },
            );
            if is_timeout {
                self.set_aside(candidate);
            }
            if has_learnt {
                candidates = self.with_right_answers(candidates)?;
            }
        }
        Ok(None)
    }

    /// A slow candidate is a base too, since its cut may hold a second slip.
    fn set_aside(&mut self, candidate: Candidate) {
        self.add_base(&candidate, &Clues::default());
        if self.slow.patience.is_some() {
            self.slow.since.get_or_insert_with(Instant::now);
            self.slow.candidates.push(candidate);
        }
    }

    fn prove_slow(&mut self) -> Result<Option<Proved>> {
        let mut slow = std::mem::take(&mut self.slow.candidates);
        self.slow.since = None;
        slow.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        for Candidate { text, .. } in slow.into_iter().take(3) {
            if let Ruling::Proved(proof) = self.rule(&text, true)? {
                return Ok(Some((text, proof)));
            }
        }
        Ok(None)
    }

    fn rule(&self, text: &str, may_be_slow: bool) -> Result<Ruling> {
        self.progress.set_message("checking one with the whole judge");
        self.prover.rule(text, may_be_slow)
    }
}
