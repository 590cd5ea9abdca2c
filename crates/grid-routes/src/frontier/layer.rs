//! The states at one position of the frontier, and the one loop that leads to the next.
//!
//! A state is known outside by its number within its layer. The first layer has the one state 0.

use std::mem;

use super::state::{Joined, Numbering, SLOTS, Slot, State, TO_END};
use crate::budget::{Claim, Halt, Meter, Metered};

/// The widest frontier that leaves a slot for the vertex that enters it.
pub const WIDEST: usize = SLOTS as usize - 1;

/// Where a choice leads: to a state of the next layer, [`DEAD`] or [`COMPLETE`].
pub type Child = u32;
/// The child of a choice that breaks a rule.
pub const DEAD: Child = u32::MAX;
/// The child of a choice that completes a route.
pub const COMPLETE: Child = u32::MAX - 1;

/// Two slots that a piece of route joins.
pub type Link = [Slot; 2];

pub struct Layer {
    states: Vec<State>,
    next: Numbering,
    vacant: Vec<Slot>,
    most_states: usize,
    bytes_per_state: usize,
    memory: Claim,
}

impl Layer {
    /// The first layer. Later ones may have `most_states`, and claim memory for the `bytes` that
    /// the caller keeps for each of them too.
    pub fn new(most_states: usize, bytes: usize, meter: &Meter) -> Self {
        Self {
            states: vec![State::EMPTY],
            next: Numbering::default(),
            vacant: (0..SLOTS).rev().collect(),
            most_states,
            bytes_per_state: Numbering::BYTES_PER_STATE + size_of::<State>() + bytes,
            memory: meter.empty_claim(),
        }
    }

    pub fn states(&self) -> &[State] {
        &self.states
    }

    pub fn slots_in_use(&self) -> usize {
        usize::from(SLOTS) - self.vacant.len()
    }

    /// Gives a new vertex a slot in every state.
    pub fn enter(&mut self, is_end: bool) -> Metered<Slot> {
        let slot = self.vacant.pop().ok_or(Halt::Memory)?;
        let mate = if is_end { TO_END } else { slot };
        self.states.iter_mut().for_each(|state| *state = state.with(slot, mate));
        Ok(slot)
    }

    /// Moves on to the next layer: makes each of `choices` in each state, and then frees the
    /// `leaving` slots. `visit` gets the numbers of the state and the choice, in order, and their
    /// child.
    #[expect(clippy::inline_always, reason = "an edge's two choices must unroll")]
    #[inline(always)]
    pub fn advance(
        &mut self,
        choices: &[&[Link]],
        leaving: &[Option<Slot>],
        meter: &mut Meter,
        mut visit: impl FnMut(usize, usize, Child),
    ) -> Metered {
        let most = (self.states.len() * choices.len()).min(self.most_states + choices.len());
        self.memory.grow_to(most.saturating_mul(self.bytes_per_state))?;
        self.next.reset(most);
        for (number, &state) in self.states.iter().enumerate() {
            meter.spend(4 * choices.len())?;
            for (choice, links) in choices.iter().enumerate() {
                let child = match state.join_all(links) {
                    Joined::Invalid => DEAD,
                    Joined::Route => COMPLETE,
                    Joined::Partial(state) => {
                        let vacated =
                            leaving.iter().flatten().copied().try_fold(state, State::vacate);
                        vacated.map_or(DEAD, |state| self.next.number(state))
                    }
                };
                visit(number, choice, child);
            }
            if self.next.states.len() > self.most_states {
                return Err(Halt::Memory);
            }
        }
        self.vacant.extend(leaving.iter().flatten());
        mem::swap(&mut self.states, &mut self.next.states);
        Ok(())
    }

    /// Drops the states whose numbers are not to be kept, and numbers the rest afresh, in order.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let mut numbers = 0..;
        self.states.retain(|_| numbers.next().is_some_and(&keep));
    }
}
