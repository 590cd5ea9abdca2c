//! A best-first search through edits.
//!
//! Each round screens the cheapest candidates that are left. One that passes every probe goes to
//! the oracle, and an input that it fails there becomes a probe.

mod branches;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use judge_runner::cores;

use crate::oracle::{Check, Clues, Oracle, Progress};
use crate::probes::Probes;
use crate::queue::{Candidate, Queue};
use crate::saved::Saved;
use crate::screen::{Gate, Scores, Screen};
use crate::syntax::Grammar;
use crate::{Result, diff};

/// The most candidates in a round, for each core. The first rounds are shorter.
const LONGEST_ROUND: usize = 400;
const BASES_PER_ROUND: usize = 4;
/// After so many edits in a row have given nothing to search from, those that are left are too unlikely.
const MOST_FRUITLESS: usize = 4000;

/// A mended source, and what it has passed.
type Proved<P> = (String, P);

pub struct Search<'a, P> {
    oracle: &'a dyn Oracle<Proof = P>,
    screen: &'a dyn Screen,
    grammar: &'static Grammar,
    saved: &'a Saved,
    progress: &'a dyn Fn(Progress),
    probes: Probes<'a>,
    queue: Queue,
    slow: Slow,
    /// Whether candidates are screened with sanitizers, as some failure shows only there.
    is_sanitized: bool,
    /// The edits that were screened since the last new base.
    fruitless: usize,
}

/// Candidates that give right answers and are too slow. One may have switched a cut off in place
/// of mending it, so it is proved only if no fast one is found soon after.
#[derive(Default)]
struct Slow {
    /// How long to look for that. `None` if the user's program is merely slow itself.
    patience: Option<Duration>,
    since: Option<Instant>,
    candidates: Vec<Candidate>,
    /// The scores of those that fail a probe of speed and have timed out in their proofs.
    behaviours: HashSet<Scores>,
}

impl Slow {
    fn is_due(&self) -> bool {
        self.since.zip(self.patience).is_some_and(|(since, patience)| since.elapsed() > patience)
    }
}

impl<'a, P> Search<'a, P> {
    pub fn new(
        oracle: &'a dyn Oracle<Proof = P>,
        screen: &'a dyn Screen,
        grammar: &'static Grammar,
        saved: &'a Saved,
        patience: Option<Duration>,
        progress: &'a dyn Fn(Progress),
    ) -> Result<Self> {
        let (mut probes, queue, slow) =
            (Probes::default(), Queue::default(), Slow { patience, ..Slow::default() });
        for probe in oracle.probes()? {
            probes.add(probe);
        }
        Ok(Self {
            oracle,
            screen,
            grammar,
            saved,
            progress,
            probes,
            queue,
            slow,
            is_sanitized: false,
            fruitless: 0,
        })
    }

    /// `start` is the user's source. If it has been cleaned of pasted characters, it may be the fix.
    pub fn run(&mut self, start: &str, mut clues: Clues) -> Result<Option<Proved<P>>> {
        let is_cleaned = start != self.saved.text;
        let mut first = self.rescored(Candidate { text: start.into(), ..Candidate::default() })?;
        if clues.error_line.is_none()
            && self.probes.are_right(&first.scores)
            && self.probes.are_fast(&first.scores)
        {
            // Its failure does not show here, so it may be one that only a sanitizer sees.
            self.is_sanitized = true;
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
        let mut size = self.screen.first_round();
        loop {
            let mut proved = self.prove_any(passing)?;
            let is_over = self.queue.is_empty() || self.fruitless > MOST_FRUITLESS;
            if proved.is_none() && (self.slow.is_due() || is_over) {
                proved = self.prove_slow()?;
            }
            if proved.is_some() || is_over {
                return Ok(proved);
            }
            let is_of_cures = self.queue.has_urgent();
            passing = self.round(size * cores())?;
            if !is_of_cures {
                passing.extend(self.with_one_edit_less(start, &passing)?);
                size = LONGEST_ROUND.min(size * 3 / 2);
            }
        }
    }

    /// For a source that builds only on its own, each candidate goes straight to its proof.
    fn without_screening(&mut self) -> Result<Option<Proved<P>>> {
        while let Some(Candidate { text, .. }) = self.queue.pop() {
            if let Check::Passes(proof) = self.check(&text, false)? {
                return Ok(Some((text, proof)));
            }
            (self.progress)(Progress::Tried(1));
        }
        Ok(None)
    }

    /// Screens `count` candidates. Returns those with right answers, and makes bases of the best others.
    fn round(&mut self, count: usize) -> Result<Vec<Candidate>> {
        let candidates: Vec<_> = self.queue.round(count);
        let (count, mut screened) = (candidates.len(), self.screened(candidates)?);
        screened.retain(|one| !one.is_cured || one.is_advance());
        (self.progress)(Progress::Tried(count as u64));
        self.fruitless += count;
        let (right, mut better): (Vec<_>, Vec<_>) =
            screened.into_iter().partition(|one| self.probes.are_right(&one.scores));
        better.retain(|one| one.gain() > 0.0);
        for candidate in &better {
            self.queue.note_helpful(candidate);
        }
        better.sort_by(|one, other| one.penalty().total_cmp(&other.penalty()));
        let mut bases = 0;
        for candidate in &better {
            if bases < BASES_PER_ROUND && self.add_base(candidate, &Clues::default()) {
                bases += 1;
            }
        }
        Ok(right)
    }

    /// Those that pass their gates, with their scores.
    fn screened(&self, candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
        let entrants: Vec<_> = candidates
            .iter()
            .map(|one| (one.text.as_str(), one.gate(self.probes.all.len())))
            .collect();
        let scores = self.screen.scores(&entrants, &self.probes.all, self.is_sanitized)?;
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
        let mut scores = self.screen.scores(
            &[(&candidate.text, Gate::OPEN)],
            &self.probes.all,
            self.is_sanitized,
        )?;
        Ok(Candidate { scores: scores.pop().flatten().unwrap_or_default(), ..candidate })
    }

    /// A second edit may have made the first one needless. No part of a cure is left out.
    fn with_one_edit_less(&self, start: &str, passing: &[Candidate]) -> Result<Vec<Candidate>> {
        let singles =
            passing.iter().filter(|one| one.edits > 1 && one.cures == 0).take(10).flat_map(
                |double| {
                    let single = Candidate {
                        base_scores: Vec::new(),
                        edits: 1,
                        cost: double.cost / 2.0,
                        ..double.clone()
                    };
                    diff::with_one_change_undone(start, &double.text)
                        .into_iter()
                        .map(move |text| Candidate { text, ..single.clone() })
                },
            );
        self.with_right_answers(singles.collect())
    }

    fn add_base(&mut self, candidate: &Candidate, clues: &Clues) -> bool {
        let is_slow =
            self.probes.are_right(&candidate.scores) && !self.probes.are_fast(&candidate.scores);
        let clues = &Clues {
            is_only_slow: clues.is_only_slow || is_slow,
            is_guess: candidate.edits > 0,
            ..clues.clone()
        };
        let is_added = self.queue.add(
            candidate,
            clues,
            &self.oracle.rules(),
            self.grammar,
            &self.probes.vocabulary,
        );
        if is_added {
            self.fruitless = 0;
        }
        is_added
    }

    /// Tries to prove candidates with right answers: the fast ones first, and then the cheapest.
    fn prove_any(&mut self, mut candidates: Vec<Candidate>) -> Result<Option<Proved<P>>> {
        candidates.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        candidates.reverse();
        candidates.sort_by_key(|one| self.probes.speed(&one.scores));
        while let Some(candidate) = candidates.pop() {
            let can_wait = candidate.is_cured
                && self.queue.has_urgent()
                && !self.probes.are_fast(&candidate.scores);
            if can_wait || self.slow.behaviours.contains(&candidate.scores) {
                self.set_aside(candidate);
                continue;
            }
            if let Some(shorter) = self.without_dead_branch(&candidate)? {
                candidates.extend(self.with_right_answers(vec![shorter])?);
                continue;
            }
            if let Some(proved) = self.without_needless_branch(&candidate)? {
                return Ok(Some(proved));
            }
            let (is_timeout, probe, complaint) = match self.check(&candidate.text, false)? {
                Check::Passes(proof) => return Ok(Some((candidate.text, proof))),
                Check::Refused => continue,
                Check::Fails { is_timeout, probe, complaint } => (is_timeout, probe, complaint),
            };
            if is_timeout && !self.probes.are_fast(&candidate.scores) {
                self.slow.behaviours.insert(candidate.scores.clone());
                self.set_aside(candidate);
                continue;
            }
            self.is_sanitized |= complaint.is_some();
            let has_learnt = probe.is_some();
            if let Some(probe) = probe {
                self.probes.add(probe);
            }
            let candidate = self.rescored(candidate)?;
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

    fn prove_slow(&mut self) -> Result<Option<Proved<P>>> {
        let mut slow = std::mem::take(&mut self.slow.candidates);
        self.slow.since = None;
        slow.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        for Candidate { text, .. } in slow.into_iter().take(3) {
            if let Check::Passes(proof) = self.check(&text, true)? {
                return Ok(Some((text, proof)));
            }
        }
        Ok(None)
    }

    fn check(&self, text: &str, may_be_slow: bool) -> Result<Check<'a, P>> {
        (self.progress)(Progress::Checking);
        self.oracle.check(self.saved.with_text(text), may_be_slow)
    }
}

#[cfg(test)]
mod tests;
