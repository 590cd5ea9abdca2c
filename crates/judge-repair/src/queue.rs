//! The candidates that are still to be tried, cheapest first.
//!
//! A *base* is a source whose edits are candidates. The first is the user's. A candidate that does
//! better than its base can become one itself, and its edits then cost more by a penalty. That is
//! how a second slip is mended.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::BuildHasher;

use super::edits::{self, Edit, Vocabulary, costs};
use super::probes::PERFECT;
use super::screen::{FIRST_PROBES, Gate, Scores};
use super::syntax::{Grammar, Source, spliced};
use crate::oracle::{Clues, Rules};

/// The most edits that a fix may have, beside one that makes the source compile.
const MOST_EDITS: usize = 2;
const MOST_CURES: usize = 3;
/// Below the cost of any guess.
const URGENT: i32 = -1000;

#[derive(Clone, Default)]
pub struct Candidate {
    pub text: String,
    /// Empty until it has been screened, and if it does not compile.
    pub scores: Scores,
    /// Its base's, on each probe that there was then.
    pub base_scores: Scores,
    /// How many edits it is from the user's source, and their cost.
    pub edits: usize,
    pub cost: f32,
    /// How many cures it has beside those, and whether one is its last edit.
    pub cures: usize,
    pub is_cured: bool,
    /// What those have added, which no guess may change.
    pub added: Vec<String>,
    /// A name for its last edit, which is the same in every base.
    pub edit_key: u64,
}

impl Candidate {
    /// It must do better than its base on the first of so many `probes` that the base fails.
    pub fn gate(&self, probes: usize) -> Gate {
        // Cures are few, and may come in any order.
        if self.is_cured {
            return Gate::OPEN;
        }
        let base = &self.base_scores;
        match (0..probes).find(|&probe| base.get(probe) < Some(&PERFECT)) {
            Some(probe) => Gate { probe, least: base.get(probe).unwrap_or(&0) + 1 },
            None => Gate { probe: 0, least: PERFECT },
        }
    }

    /// Whether it scores more than its base, if that left anything to gain.
    pub fn is_advance(&self) -> bool {
        let total = |scores: &[u32]| scores.iter().take(self.base_scores.len()).sum::<u32>();
        total(&self.scores) > total(&self.base_scores)
            || self.base_scores.iter().all(|&score| score == PERFECT)
    }

    /// The share of its base's faults that it cures.
    pub fn gain(&self) -> f32 {
        // The later probes are not run on every candidate, so they only break ties.
        let faults = |scores: &Scores| {
            let first: u32 =
                (0..FIRST_PROBES).map(|probe| PERFECT - scores.get(probe).unwrap_or(&0)).sum();
            let later = (FIRST_PROBES..self.scores.len())
                .filter(|&probe| scores.get(probe) != Some(&PERFECT));
            first as f32 + later.count() as f32
        };
        1.0 - faults(&self.scores) / faults(&self.base_scores).max(1.0)
    }

    /// What its own edits would cost beyond their own cost.
    pub fn penalty(&self) -> f32 {
        0.5 + 0.4 * self.cost + 2.5 * (1.0 - self.gain().max(0.0))
    }
}

struct Base {
    candidate: Candidate,
    edits: Vec<Edit>,
    compiles: bool,
}

#[derive(Default)]
pub struct Queue {
    bases: Vec<Base>,
    /// The cost in tenths, the base and the edit of each candidate that is left.
    heap: BinaryHeap<Reverse<(i32, usize, usize)>>,
    /// A hash of each text that has been handed out.
    seen: HashSet<u64>,
    /// The scores of each base. Candidates that score alike mostly behave alike.
    behaviours: HashSet<Scores>,
    /// The keys of the edits that have cured something. Two of them may be the two slips.
    helpful: HashSet<u64>,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.heap.is_empty()
    }

    /// Whether a cure is next that comes before all guesses.
    pub fn has_urgent(&self) -> bool {
        self.heap.peek().is_some_and(|Reverse((cost, ..))| *cost < URGENT / 2)
    }

    pub fn note_helpful(&mut self, candidate: &Candidate) {
        self.helpful.insert(candidate.edit_key);
    }

    /// A hash of what an edit writes, and of the rest of the line where it does.
    fn key(&self, text: &str, edit: &Edit) -> u64 {
        let splices = edit
            .splices
            .iter()
            .map(|(bytes, new)| (text[bytes.start..].lines().find(|line| !line.is_empty()), new));
        self.seen.hasher().hash_one(splices.collect::<Vec<_>>())
    }

    /// Makes `candidate` a base, unless it has too many edits or no `clues` set it apart from a
    /// base that scores the same. Returns whether it did.
    pub fn add(
        &mut self,
        candidate: &Candidate,
        clues: &Clues,
        rules: &Rules,
        grammar: &'static Grammar,
        vocabulary: &Vocabulary,
    ) -> bool {
        if candidate.edits >= MOST_EDITS && !clues.is_only_slow
            || !self.behaviours.insert(candidate.scores.clone()) && clues.findings.is_empty()
        {
            return false;
        }
        let mut edits =
            edits::all(&Source::new(grammar, candidate.text.clone()), vocabulary, clues, rules);
        edits.retain(|edit| {
            if edit.is_cure { candidate.cures < MOST_CURES } else { candidate.edits < MOST_EDITS }
        });
        let is_sound = candidate.edits == 0 || candidate.is_cured || clues.is_only_slow;
        let (base, penalty) =
            (self.bases.len(), if self.bases.is_empty() { 0.0 } else { candidate.penalty() });
        for (index, edit) in edits.iter().enumerate() {
            let is_helpful = self.helpful.contains(&self.key(&candidate.text, edit));
            let tenths = |cost: f32| (cost * 10.0) as i32;
            let cost = match edit.is_cure {
                true if is_sound => URGENT + tenths(edit.cost),
                true => tenths(penalty + edit.cost + costs::cure::AFTER_GUESS_EXTRA),
                false => tenths(penalty + edit.cost * if is_helpful { 0.2 } else { 1.0 }),
            };
            self.heap.push(Reverse((cost, base, index)));
        }
        self.bases.push(Base {
            candidate: candidate.clone(),
            edits,
            compiles: clues.error_line.is_none(),
        });
        true
    }

    /// The urgent cures by themselves, or else `count` guesses.
    pub fn round(&mut self, count: usize) -> Vec<Candidate> {
        let is_urgent = self.has_urgent();
        std::iter::from_fn(|| if is_urgent && !self.has_urgent() { None } else { self.pop() })
            .take(count)
            .collect()
    }

    pub fn pop(&mut self) -> Option<Candidate> {
        loop {
            let Reverse((_, base, edit)) = self.heap.pop()?;
            let Base { candidate: from, edits, compiles } = &self.bases[base];
            let edit @ Edit { splices, cost, is_cure } = &edits[edit];
            if let Some(text) = spliced(&from.text, splices)
                && (*is_cure || from.added.iter().all(|code| text.contains(code)))
                && self.seen.insert(self.seen.hasher().hash_one(&text))
            {
                let added = splices.iter().filter(|(bytes, _)| *is_cure && bytes.is_empty());
                let mut added: Vec<_> = added.map(|(_, code)| code.trim().to_owned()).collect();
                added.extend(from.added.iter().filter(|&code| text.contains(code)).cloned());
                return Some(Candidate {
                    text,
                    scores: Vec::new(),
                    base_scores: from.scores.clone(),
                    edits: from.edits + usize::from(*compiles && !is_cure),
                    cost: from.cost + cost.max(0.0),
                    cures: from.cures + usize::from(*is_cure),
                    is_cured: *is_cure,
                    added,
                    edit_key: self.key(&from.text, edit),
                });
            }
        }
    }
}

#[test]
fn no_guess_changes_what_a_cure_has_added() {
    let grammar = crate::languages::grammar(judge_runner::Language::C).unwrap();
    let texts = |added: Vec<String>| {
        let (mut queue, text) = (Queue::default(), "void f() { a(); walls++; b(); }".into());
        let base = Candidate { text, added, ..Candidate::default() };
        queue.add(&base, &Clues::default(), &Rules::default(), grammar, &Vocabulary::default());
        std::iter::from_fn(|| queue.pop())
            .map(|one| one.text.contains("walls++;"))
            .collect::<HashSet<_>>()
    };
    assert_eq!(texts(Vec::new()), [false, true].into());
    assert_eq!(texts(vec!["walls++;".into()]), [true].into());
}
