//! What is known at the frontier. Each vertex there has a *slot*, which holds its *mate*: its own
//! slot while it is untouched, the slot at the other end of its piece of route, or a mark.

pub type Slot = u8;

/// The most vertices on the frontier.
pub const SLOTS: u8 = 25;
/// The piece's other end is the start or the door.
pub const TO_END: u8 = 30;
/// The vertex has all its edges, or the slot is vacant.
const FULL: u8 = 31;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State(u128);

pub enum Joined {
    Invalid,
    /// The edge completes a route, with no other piece left over.
    Route,
    Partial(State),
}

impl State {
    pub const EMPTY: Self = Self(!0);

    #[inline]
    fn mate(self, slot: Slot) -> u8 {
        (self.0 >> (5 * slot)) as u8 & 31
    }

    #[inline]
    pub fn with(self, slot: Slot, mate: u8) -> Self {
        Self(self.0 ^ u128::from(self.mate(slot) ^ mate) << (5 * slot))
    }

    #[inline]
    pub fn is_loose_end(self, slot: Slot) -> bool {
        self.mate(slot) != slot && self.mate(slot) != FULL
    }

    /// Takes an edge for each pair of slots. Only the last may complete the route, or the later
    /// ones would be left over.
    #[inline]
    pub fn join_all(self, links: &[[Slot; 2]]) -> Joined {
        links.iter().fold(Joined::Partial(self), |so_far, &[one, other]| match so_far {
            Joined::Partial(state) => state.join(one, other),
            _ => Joined::Invalid,
        })
    }

    #[inline]
    fn join(self, one: Slot, other: Slot) -> Joined {
        let (far_one, far_other) = (self.mate(one), self.mate(other));
        if far_one == FULL || far_other == FULL || far_one == other {
            return Joined::Invalid;
        }
        let mut state = self.with(one, FULL).with(other, FULL);
        if (far_one, far_other) == (TO_END, TO_END) {
            return if (0..SLOTS).any(|slot| state.is_loose_end(slot)) {
                Joined::Invalid
            } else {
                Joined::Route
            };
        }
        for (end, mate) in [(far_one, far_other), (far_other, far_one)] {
            if end != TO_END {
                state = state.with(end, mate);
            }
        }
        Joined::Partial(state)
    }

    /// Frees the slot of a vertex that has no undecided edges, unless a piece ends there.
    #[inline]
    pub fn vacate(self, slot: Slot) -> Option<Self> {
        (!self.is_loose_end(slot)).then(|| self.with(slot, FULL))
    }

    #[inline]
    fn hash(self) -> u64 {
        let folded = (self.0 as u64 ^ (self.0 >> 61) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (folded ^ folded >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
    }
}

/// Numbers states in the order in which they first appear.
#[derive(Default)]
pub struct Numbering {
    pub states: Vec<State>,
    /// Open addressing: each state's number plus one, or 0.
    table: Vec<u32>,
}

impl Numbering {
    /// The most memory for each state that [`Self::reset`] makes room for.
    pub const BYTES_PER_STATE: usize = 16 + 16;

    pub fn reset(&mut self, most: usize) {
        self.states.clear();
        self.states.reserve_exact(most);
        self.table.clear();
        self.table.resize((most + most / 2 + 2).next_power_of_two(), 0);
    }

    #[inline]
    pub fn number(&mut self, state: State) -> u32 {
        let mut at = (state.hash() >> 32) as usize;
        loop {
            at &= self.table.len() - 1;
            match self.table[at].checked_sub(1) {
                Some(number) if self.states[number as usize] == state => return number,
                Some(_) => at += 1,
                None => {
                    self.states.push(state);
                    self.table[at] = self.states.len() as u32;
                }
            }
        }
    }
}
