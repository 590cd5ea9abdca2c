//! A layer's big integers, side by side in one array, with only as many limbs as the layer needs.

use num_bigint::BigUint;

use crate::budget::{Claim, Meter, Metered};

/// The top bits that are clear before each step. No step adds as many as 2¹⁰ tallies into one,
/// since a state comes from a few others for each of its loose ends. So no sum overflows.
const HEADROOM: u32 = 10;

pub struct Tallies {
    /// Each tally's limbs, from the least.
    limbs: Vec<u64>,
    stride: usize,
    /// Every bit that a sum has set in a top limb.
    top: u64,
    _memory: Claim,
}

impl Tallies {
    /// `len` tallies, of which the first is 1 and the rest are 0.
    pub fn first(len: usize, meter: &mut Meter) -> Metered<Self> {
        let mut tallies = Self::zeros(len, 1, meter)?;
        tallies.limbs[0] = 1;
        Ok(tallies)
    }

    /// `len` zeros, with room for a step's sums of these tallies.
    pub fn next(&self, len: usize, meter: &mut Meter) -> Metered<Self> {
        Self::zeros(len, self.stride + usize::from(self.is_crowded()), meter)
    }

    fn zeros(len: usize, stride: usize, meter: &mut Meter) -> Metered<Self> {
        let memory = meter.claim(len.saturating_mul(8 * stride))?;
        Ok(Self { limbs: vec![0; len * stride], stride, top: 0, _memory: memory })
    }

    /// Makes room for a step's sums in place.
    pub fn make_room(&mut self, meter: &mut Meter) -> Metered {
        if self.is_crowded() {
            let len = self.limbs.len() / self.stride;
            let mut wider = self.next(len, meter)?;
            for at in 0..len {
                meter.spend(self.stride)?;
                wider.add_from(at, self, at);
            }
            *self = wider;
        }
        Ok(())
    }

    fn is_crowded(&self) -> bool {
        self.top.leading_zeros() < HEADROOM
    }

    /// The limbs of each tally.
    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    fn limbs(&self, at: usize) -> &[u64] {
        &self.limbs[at * self.stride..][..self.stride]
    }

    pub fn get(&self, at: usize) -> BigUint {
        let halves = self.limbs(at).iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]);
        BigUint::new(halves.collect())
    }

    #[inline]
    pub fn is_zero(&self, at: usize) -> bool {
        self.limbs(at).iter().all(|&limb| limb == 0)
    }

    /// Adds a tally of `other`, whose stride is no greater.
    #[inline]
    pub fn add_from(&mut self, to: usize, other: &Self, from: usize) {
        let sum = &mut self.limbs[to * self.stride..][..self.stride];
        let mut carry = false;
        for (limb, &more) in sum.iter_mut().zip(other.limbs(from)) {
            *limb = add_limbs(*limb, more, &mut carry);
        }
        match sum.get_mut(other.stride) {
            Some(limb) => *limb += u64::from(carry),
            None => debug_assert!(!carry, "a sum has outgrown its headroom"),
        }
        self.top |= sum[self.stride - 1];
    }

    /// Sets each of two tallies to their sum if it is to be kept, and else to 0.
    #[inline]
    pub fn pool(&mut self, places: [usize; 2], keep: [bool; 2]) {
        let [one, other] = places.map(|at| at * self.stride);
        let (mut sum, mut carry) = (0, false);
        for limb in 0..self.stride {
            sum = add_limbs(self.limbs[one + limb], self.limbs[other + limb], &mut carry);
            self.limbs[one + limb] = if keep[0] { sum } else { 0 };
            self.limbs[other + limb] = if keep[1] { sum } else { 0 };
        }
        debug_assert!(!carry, "a sum has outgrown its headroom");
        self.top |= sum;
    }

    /// Sets a tally to another, or to 0.
    #[inline]
    pub fn set(&mut self, to: usize, from: Option<usize>) {
        for limb in 0..self.stride {
            let value = from.map_or(0, |from| self.limbs[from * self.stride + limb]);
            self.limbs[to * self.stride + limb] = value;
        }
    }
}

#[inline]
fn add_limbs(one: u64, other: u64, carry: &mut bool) -> u64 {
    let sum = u128::from(one) + u128::from(other) + u128::from(*carry);
    *carry = sum >> 64 != 0;
    sum as u64
}
