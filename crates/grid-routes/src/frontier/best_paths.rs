//! The best sequence of choices through the layers, by Viterbi's algorithm: keep the best way to
//! each state, and where it came from.

use super::layer::{COMPLETE, Child, DEAD};
use crate::budget::{Claim, Meter, Metered};

/// A state's number times the number of choices, plus the choice that was made there.
type Origin = u32;

pub struct BestPaths {
    choices: usize,
    /// The greatest gain of a way to each state of this layer, and so far to each of the next.
    gains: Vec<u32>,
    next: Vec<(u32, Origin)>,
    /// For each layer after the first, the origin of each state.
    origins: Vec<Vec<Origin>>,
    /// The best complete route: its gain, its last layer, and its origin there.
    best: Option<(u32, usize, Origin)>,
    memory: Claim,
}

impl BestPaths {
    pub const BYTES_PER_STATE: usize = size_of::<u32>() + size_of::<(u32, Origin)>();

    /// For layers whose choices are numbered below `choices`.
    pub fn new(choices: usize, meter: &Meter) -> Self {
        let (gains, memory) = (vec![0], meter.empty_claim());
        Self { choices, gains, next: Vec::new(), origins: Vec::new(), best: None, memory }
    }

    /// Notes that `choice` leads from `state` to `child`, and gains `more`. New children must come
    /// in the order of their numbers.
    #[inline]
    pub fn extend(&mut self, state: usize, choice: usize, child: Child, more: u32) {
        let gain = self.gains[state] + more;
        let origin = (state * self.choices + choice) as Origin;
        match (child, self.next.get_mut(child as usize)) {
            (DEAD, _) => {}
            (COMPLETE, _) => {
                self.best = self.best.max(Some((gain, self.origins.len(), origin)));
            }
            (_, Some(known)) if known.0 < gain => *known = (gain, origin),
            (_, Some(_)) => {}
            (_, None) => self.next.push((gain, origin)),
        }
    }

    /// Moves on to the next layer.
    pub fn advance(&mut self) -> Metered {
        /// A layer's own size, with room for the list of layers to grow.
        const BYTES_PER_LAYER: usize = 96;
        self.memory.grow(BYTES_PER_LAYER + self.next.len() * size_of::<Origin>())?;
        self.origins.push(self.next.iter().map(|&(_, origin)| origin).collect());
        self.gains.clear();
        self.gains.extend(self.next.drain(..).map(|(gain, _)| gain));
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
