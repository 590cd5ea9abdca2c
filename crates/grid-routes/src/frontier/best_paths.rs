//! The best sequence of choices through the layers, by Viterbi's algorithm: keep the best way to
//! each state, and where it came from.

use super::layer::{COMPLETE, Child, DEAD, Layer};
use crate::budget::{Claim, Meter, Metered};

/// What a sequence of choices adds up to. Of two ways to a state, the greater gain wins.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub gain: u32,
    pub cost: i64,
}

/// A state's number times the number of choices, plus the choice that was made there.
type Origin = u32;

pub struct BestPaths {
    choices: usize,
    /// The best way to each state of this layer, and so far to each of the next.
    scores: Vec<Score>,
    next: Vec<(Score, Origin)>,
    /// For each layer after the first, the origin of each state.
    origins: Vec<Vec<Origin>>,
    /// The best complete route: its gain, its last layer, and its origin there.
    best: Option<(u32, usize, Origin)>,
    memory: Claim,
}

impl BestPaths {
    pub const BYTES_PER_STATE: usize = size_of::<Score>() + size_of::<(Score, Origin)>();

    /// For layers whose choices are numbered below `choices`.
    pub fn new(choices: usize, meter: &Meter) -> Self {
        let (scores, memory) = (vec![Score::default()], meter.empty_claim());
        Self { choices, scores, next: Vec::new(), origins: Vec::new(), best: None, memory }
    }

    /// Notes that `choice` leads from `state` to `child`, and adds `more` to the score. New
    /// children must come in the order of their numbers.
    #[inline]
    pub fn extend(&mut self, state: usize, choice: usize, child: Child, more: Score) {
        let Score { gain, cost } = self.scores[state];
        let score = Score { gain: gain + more.gain, cost: cost + more.cost };
        let origin = (state * self.choices + choice) as Origin;
        match (child, self.next.get_mut(child as usize)) {
            (DEAD, _) => {}
            (COMPLETE, _) => {
                self.best = self.best.max(Some((score.gain, self.origins.len(), origin)));
            }
            (_, Some(known)) if known.0.gain < score.gain => *known = (score, origin),
            (_, Some(_)) => {}
            (_, None) => self.next.push((score, origin)),
        }
    }

    /// Moves on to `layer`, and drops its states that cost over `most_cost`.
    pub fn advance(&mut self, layer: &mut Layer, most_cost: i64) -> Metered {
        /// A layer's own size, with room for the list of layers to grow.
        const BYTES_PER_LAYER: usize = 96;
        layer.retain(|state| self.next[state].0.cost <= most_cost);
        self.next.retain(|(score, _)| score.cost <= most_cost);
        self.memory.grow(BYTES_PER_LAYER + self.next.len() * size_of::<Origin>())?;
        self.origins.push(self.next.iter().map(|&(_, origin)| origin).collect());
        self.scores.clear();
        self.scores.extend(self.next.drain(..).map(|(score, _)| score));
        Ok(())
    }

    /// The gain of the best route, and its choice in each layer up to the one that completes it.
    pub fn best(&self) -> Option<(usize, Vec<usize>)> {
        let (gain, last, mut origin) = self.best?;
        let mut choices = vec![0; last + 1];
        for depth in (0..=last).rev() {
            choices[depth] = origin as usize % self.choices;
            if let Some(origins) = self.origins[..depth].last() {
                origin = origins[origin as usize / self.choices];
            }
        }
        Some((gain as usize, choices))
    }
}
