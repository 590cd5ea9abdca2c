//! Counts by detours, and their products.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::budget::{Claim, Meter, Metered};

/// How many routes there are with each number of detours, from `least` up.
pub struct Series {
    least: usize,
    counts: Vec<BigUint>,
    memory: Claim,
}

impl Series {
    /// The `counts` from `least` detours up. Zeros at either end are dropped.
    pub fn new(least: usize, mut counts: Vec<BigUint>, meter: &Meter) -> Metered<Self> {
        let is_some = |count: &BigUint| *count != BigUint::ZERO;
        counts.truncate(counts.iter().rposition(is_some).map_or(0, |last| last + 1));
        let zeros = counts.iter().position(is_some).unwrap_or(0);
        counts.drain(..zeros);
        counts.shrink_to_fit();
        let mut series = Self { least: least + zeros, counts, memory: meter.empty_claim() };
        series.memory.grow(bytes(series.counts.len(), series.limbs()))?;
        Ok(series)
    }

    /// The most detours of any route.
    pub fn most(&self) -> usize {
        (self.least + self.counts.len()).saturating_sub(1)
    }

    pub fn is_zero(&self) -> bool {
        self.counts.is_empty()
    }

    fn limbs(&self) -> usize {
        self.counts.iter().map(|count| count.bits() as usize / 64 + 1).max().unwrap_or(0)
    }

    /// The `wanted` part of the product.
    fn times(
        &self,
        other: &Self,
        wanted: &RangeInclusive<usize>,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let least = (self.least + other.least).max(*wanted.start());
        let len = ((self.most() + other.most()).min(*wanted.end()) + 1).saturating_sub(least);
        let (limbs, other_limbs) = (self.limbs(), other.limbs());
        let room_to_add = meter.claim(bytes(len, limbs + other_limbs + 1))?;
        let mut counts = vec![BigUint::ZERO; len];
        for (detours, count) in (self.least..).zip(&self.counts) {
            let first = (detours + other.least).max(least);
            let sums = counts.iter_mut().skip(first - least);
            for (sum, factor) in sums.zip(other.counts.iter().skip(first - detours - other.least)) {
                meter.spend(10 + limbs * other_limbs)?;
                *sum += count * factor;
            }
        }
        drop(room_to_add);
        Self::new(least, counts, meter)
    }
}

/// The most memory of `len` counts, each of which may have grown to twice its `limbs`.
pub fn bytes(len: usize, limbs: usize) -> usize {
    len.saturating_mul(48 + 16 * limbs)
}

/// The ways to take a route from each of `factors` with `detours` in all.
///
/// Factors are multiplied in pairs, so that a long chain has few large products.
pub fn product_at(mut factors: Vec<Series>, detours: usize, meter: &mut Meter) -> Metered<BigUint> {
    while factors.len() > 1 {
        let most: usize = factors.iter().map(Series::most).sum();
        let mut rest = std::mem::take(&mut factors).into_iter();
        while let Some(one) = rest.next() {
            factors.push(match rest.next() {
                Some(other) => {
                    let least = detours.saturating_sub(most - one.most() - other.most());
                    one.times(&other, &(least..=detours), meter)?
                }
                None => one,
            });
        }
    }
    Ok(factors.pop().map_or(u8::from(detours == 0).into(), |Series { least, counts, .. }| {
        detours.checked_sub(least).and_then(|at| counts.into_iter().nth(at)).unwrap_or_default()
    }))
}
