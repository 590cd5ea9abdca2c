//! A best-first search through edits.
//!
//! Each round screens the cheapest edits that are left. A candidate that passes every probe goes to
//! the judge for its proof, and an input that it fails there becomes a probe. One that only does
//! better than the source it came from becomes a *base*, whose own edits join the queue at a higher
//! cost. That is how a second slip is mended.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::edits::{self, Clues, Edit};
use super::probes::{PERFECT, Probes};
use super::proof::{Proof, Prover, Ruling};
use super::saved::Saved;
use super::screen::{Entrant, FIRST_PROBES, Scores, Screen, cores};
use super::syntax::{Source, spliced};
use super::{Fix, diff};
use crate::finding::Finding;
use crate::program::{ProgramArgs, Verdict};

/// The most edits, one after the other, that a fix may have once the source compiles.
const MOST_EDITS: usize = 2;
/// The most candidates in a round, for each core. The first rounds are shorter, as they are likelier.
const LONGEST_ROUND: usize = 400;

/// A source whose edits are being tried.
struct Base {
    source: Source,
    edits: Vec<Edit>,
    scores: Scores,
    /// The edits that it is from the source that first compiled.
    depth: usize,
    cost: f32,
}

#[derive(Clone)]
struct Candidate {
    text: String,
    base: usize,
    /// Of all its edits.
    cost: f32,
    line: u32,
    scores: Scores,
}

pub struct Search<'a> {
    pub args: &'a ProgramArgs,
    pub saved: &'a Saved,
    pub screen: Screen,
    pub probes: Probes,
    pub prover: Prover<'a>,
    pub progress: &'a ProgressBar,
    /// How long to go on looking for a fix that is fast, once one is known that is slow.
    pub patience: Duration,
    pub state: State,
}

#[derive(Default)]
pub struct State {
    bases: Vec<Base>,
    /// The cost in tenths, the base and the edit of each candidate that is left.
    queue: BinaryHeap<Reverse<(i32, usize, usize)>>,
    seen: HashSet<u64>,
    /// The scores of each base. Candidates that score alike mostly behave alike.
    behaviours: HashSet<Scores>,
    /// Candidates with right answers that seem too slow, and when the first was found.
    slow: Vec<Candidate>,
    slow_since: Option<Instant>,
    /// For each line of the user's source: the most that an edit there cures, in hundredths.
    pub leads: BTreeMap<u32, (u32, String)>,
    pub tried: u64,
}

impl Search<'_> {
    /// `start` is the user's source, or that with its pasted characters cleaned.
    pub fn run(&mut self, start: &str, clues: &Clues) -> Result<Option<Fix>> {
        let mut first = self.unedited(start)?;
        if clues.error_line.is_none() && self.is_right(&first.scores) && self.is_fast(&first.scores)
        {
            // Its failure does not show here, so it may be one that only a sanitizer sees.
            self.screen.is_sanitized = true;
            first = self.unedited(start)?;
        }
        let is_cleaned = start != self.saved.text;
        if clues.error_line.is_none() && first.scores.is_empty() {
            return self.without_screening(start, clues);
        } else if is_cleaned
            && self.is_right(&first.scores)
            && let Some(fix) = self.prove_any(vec![first.clone()])?
        {
            return Ok(Some(fix));
        }
        let clues = Clues {
            error_line: clues
                .error_line
                .filter(|_| !is_cleaned || first.scores.iter().all(|&score| score == 0)),
            ..clues.clone()
        };
        self.add_base(&first, 0, 0.0, &clues);

        let mut size = self.screen.builder.first_round();
        while !self.state.queue.is_empty() {
            let candidates = self.next_candidates(size * cores());
            let passing = self.round(candidates)?;
            if let Some(fix) = self.prove_any(passing)? {
                return Ok(Some(fix));
            } else if self.state.slow_since.is_some_and(|since| since.elapsed() > self.patience)
                && let Some(fix) = self.prove_slow()?
            {
                return Ok(Some(fix));
            }
            size = LONGEST_ROUND.min(size * 3 / 2);
        }
        self.prove_slow()
    }

    /// It has no scores if it does not compile.
    fn unedited(&self, text: &str) -> Result<Candidate> {
        let scores =
            self.screen.scores(&[Entrant { text: text.into(), gate: (0, 0) }], &self.probes.all)?;
        Ok(Candidate {
            text: text.into(),
            base: 0,
            cost: 0.0,
            line: 0,
            scores: scores.into_iter().flatten().next().unwrap_or_default(),
        })
    }

    /// For a source that builds only on its own, each edit goes straight to its proof.
    fn without_screening(&mut self, text: &str, clues: &Clues) -> Result<Option<Fix>> {
        let source = Source::new(self.screen.grammar, text.into());
        let mut edits = edits::all(&source, &self.probes.vocabulary, clues);
        edits.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        for text in edits.iter().filter_map(|edit| spliced(text, &edit.splices)) {
            self.count(1);
            if let Ruling::Proved(proof) = self.rule(&text, false)? {
                return Ok(Some(self.fix(text, proof)));
            }
        }
        Ok(None)
    }

    fn add_base(&mut self, from: &Candidate, depth: usize, penalty: f32, clues: &Clues) {
        let source = Source::new(self.screen.grammar, from.text.clone());
        let (edits, State { bases, queue, .. }) =
            (edits::all(&source, &self.probes.vocabulary, clues), &mut self.state);
        let places = edits
            .iter()
            .enumerate()
            .map(|(index, edit)| (((penalty + edit.cost) * 10.0) as i32, bases.len(), index));
        queue.extend(places.map(Reverse));
        bases.push(Base { source, edits, scores: from.scores.clone(), depth, cost: from.cost });
    }

    fn next_candidates(&mut self, count: usize) -> Vec<Candidate> {
        let State { bases, queue, seen, .. } = &mut self.state;
        let hasher = seen.hasher().clone();
        let candidates =
            std::iter::from_fn(|| queue.pop()).filter_map(|Reverse((_, base, edit))| {
                let (Base { source, cost, .. }, edit) = (&bases[base], &bases[base].edits[edit]);
                let text = spliced(&source.text, &edit.splices)?;
                let is_new = seen.insert(std::hash::BuildHasher::hash_one(&hasher, &text));
                is_new.then(|| Candidate {
                    text,
                    base,
                    cost: cost + edit.cost,
                    line: edit.line,
                    scores: Vec::new(),
                })
            });
        candidates.take(count).collect()
    }

    /// Screens `candidates`, takes the best of the others as bases, and returns those with right answers.
    fn round(&mut self, candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
        const BASES_PER_ROUND: usize = 4;
        self.count(candidates.len());
        let (right, mut better): (Vec<_>, Vec<_>) =
            self.screened(candidates)?.into_iter().partition(|one| self.is_right(&one.scores));
        for candidate in better.iter().filter(|one| one.base == 0) {
            let gain = (100.0 * self.gain(candidate)) as u32;
            let lead = self.state.leads.entry(candidate.line).or_default();
            if gain > lead.0 {
                *lead = (gain, candidate.text.clone());
            }
        }
        better.retain(|one| {
            self.gain(one) > 0.0
                && self.depth(one) < MOST_EDITS
                && self.state.behaviours.insert(one.scores.clone())
        });
        better.sort_by(|one, other| self.penalty(one).total_cmp(&self.penalty(other)));
        for candidate in better.iter().take(BASES_PER_ROUND) {
            self.add_base(
                candidate,
                self.depth(candidate),
                self.penalty(candidate),
                &Clues::default(),
            );
        }
        Ok(right)
    }

    /// Those that do better than their bases on the first probe that those fail, with their scores.
    fn screened(&self, candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
        let entrant = |candidate: &Candidate| {
            let base = &self.state.bases.get(candidate.base).map_or(&[][..], |base| &base.scores);
            let failed = (0..self.probes.all.len()).find(|&probe| base.get(probe) < Some(&PERFECT));
            let gate = failed.map_or((0, PERFECT), |probe| {
                (probe, base.get(probe).map_or(1, |score| score + 1))
            });
            Entrant { text: candidate.text.clone(), gate }
        };
        let scores = self
            .screen
            .scores(&candidates.iter().map(entrant).collect::<Vec<_>>(), &self.probes.all)?;
        Ok(candidates
            .into_iter()
            .zip(scores)
            .filter_map(|(one, scores)| Some(Candidate { scores: scores?, ..one }))
            .collect())
    }

    /// The share of its base's faults that a candidate cures.
    fn gain(&self, candidate: &Candidate) -> f32 {
        let lost = |scores: &Scores| {
            (0..FIRST_PROBES).map(|probe| PERFECT - scores.get(probe).unwrap_or(&0)).sum::<u32>()
                as f32
                + scores.iter().skip(FIRST_PROBES).filter(|&&score| score < PERFECT).count() as f32
        };
        let base = &self.state.bases[candidate.base].scores;
        1.0 - lost(&candidate.scores) / (lost(base) + if base.is_empty() { 10.0 } else { 0.01 })
    }

    fn depth(&self, candidate: &Candidate) -> usize {
        let base = self.state.bases.get(candidate.base);
        base.filter(|base| base.scores.iter().any(|&score| score > 0) || candidate.cost > 0.0)
            .map_or(0, |base| base.depth + 1)
    }

    /// What its own edits cost beyond their own cost.
    fn penalty(&self, candidate: &Candidate) -> f32 {
        0.5 + 0.4 * candidate.cost + 2.5 * (1.0 - self.gain(candidate))
    }

    fn is_right(&self, scores: &Scores) -> bool {
        !scores.is_empty()
            && self
                .probes
                .all
                .iter()
                .zip(scores)
                .all(|(probe, &score)| probe.is_for_speed || score == PERFECT)
    }

    fn is_fast(&self, scores: &Scores) -> bool {
        self.probes
            .all
            .iter()
            .zip(scores)
            .all(|(probe, &score)| !probe.is_for_speed || score == PERFECT)
    }

    /// Tries to prove candidates with right answers, the cheapest first.
    fn prove_any(&mut self, mut candidates: Vec<Candidate>) -> Result<Option<Fix>> {
        candidates.extend(self.with_fewer_edits(&candidates)?);
        candidates.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        while let Some(candidate) = candidates.pop() {
            if !self.is_fast(&candidate.scores) {
                self.set_aside_as_slow(candidate);
                continue;
            }
            let (failure, complaint) = match self.rule(&candidate.text, false)? {
                Ruling::Proved(proof) => return Ok(Some(self.fix(candidate.text, proof))),
                Ruling::Refused => continue,
                Ruling::Fails(failure, complaint) => (failure, complaint),
            };
            self.screen.is_sanitized |= complaint.is_some();
            let has_learnt = self.probes.learn(&failure)?;
            if failure.trial.verdict == Verdict::TimeLimit {
                self.set_aside_as_slow(candidate);
            } else {
                self.go_on_from(&candidate, complaint)?;
            }
            if has_learnt {
                candidates = self.screened(candidates)?;
                candidates.retain(|one| self.is_right(&one.scores));
            }
        }
        Ok(None)
    }

    /// A second edit may have made the first one needless.
    fn with_fewer_edits(&self, candidates: &[Candidate]) -> Result<Vec<Candidate>> {
        let doubles = candidates.iter().filter(|one| self.depth(one) > 1).take(10);
        let singles = doubles.flat_map(|one| {
            let texts = diff::with_one_change_undone(&self.state.bases[0].source.text, &one.text);
            texts.into_iter().map(|text| Candidate {
                text,
                base: 0,
                cost: one.cost - 3.0,
                ..one.clone()
            })
        });
        let mut singles = self.screened(singles.collect())?;
        singles.retain(|one| self.is_right(&one.scores));
        Ok(singles)
    }

    /// Makes a base of a candidate that passed the probes and failed its proof.
    fn go_on_from(&mut self, candidate: &Candidate, complaint: Option<Finding>) -> Result<()> {
        if self.depth(candidate) < MOST_EDITS {
            let scored =
                Candidate { scores: self.unedited(&candidate.text)?.scores, ..candidate.clone() };
            let clues = Clues { findings: Vec::from_iter(complaint), error_line: None };
            self.add_base(&scored, self.depth(candidate), 0.5 + 0.4 * candidate.cost, &clues);
        }
        Ok(())
    }

    /// It may have switched a cut off in place of mending it, or the cut may hold a second slip.
    fn set_aside_as_slow(&mut self, candidate: Candidate) {
        if self.depth(&candidate) < MOST_EDITS
            && self.state.behaviours.insert(candidate.scores.clone())
        {
            self.add_base(
                &candidate,
                self.depth(&candidate),
                0.5 + 0.4 * candidate.cost,
                &Clues::default(),
            );
        }
        if !self.prover.was_only_slow {
            self.state.slow_since.get_or_insert_with(Instant::now);
            self.state.slow.push(candidate);
        }
    }

    fn prove_slow(&mut self) -> Result<Option<Fix>> {
        let mut slow = std::mem::take(&mut self.state.slow);
        self.state.slow_since = None;
        slow.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        for Candidate { text, .. } in slow.into_iter().take(3) {
            if let Ruling::Proved(proof) = self.rule(&text, true)? {
                return Ok(Some(self.fix(text, proof)));
            }
        }
        Ok(None)
    }

    fn rule(&self, text: &str, may_be_slow: bool) -> Result<Ruling> {
        self.progress.set_message("checking one with the whole judge");
        self.prover.rule(
            &ProgramArgs { edited: Some(self.saved.with_text(text)), ..self.args.clone() },
            may_be_slow,
        )
    }

    fn fix(&self, text: String, proof: Proof) -> Fix {
        Fix {
            changes: diff::changes(&self.saved.text, &text),
            bytes: self.saved.with_text(&{ text }),
            proof,
        }
    }

    fn count(&mut self, candidates: usize) {
        self.progress.set_position(self.state.tried);
        self.progress.set_message("trying more");
        self.state.tried += candidates as u64;
    }
}
