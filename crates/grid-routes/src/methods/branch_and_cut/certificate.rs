//! Bounds in exact arithmetic.
//!
//! For *any* multipliers, `Σ gain · variable` equals `Σ multiplier · row + Σ remainder · variable`,
//! and each of those terms is at most its value at one of its bounds. Floating point only chooses
//! the multipliers, so poor ones give a weak bound, never a wrong one.

use super::model::Row;

/// Multipliers are rounded to whole multiples of one over this.
const UNIT: i128 = 1 << 30;

pub(super) struct Certificate {
    bound: i128,
    /// For each variable, how much the bound rises if it may be anything from 0 to 1.
    rises: Vec<i128>,
}

impl Certificate {
    /// Bounds `Σ gain · variable` for all points within `rows` and `ranges`.
    pub fn new(
        gains: impl Iterator<Item = i32>,
        rows: &[Row],
        multipliers: &[f64],
        ranges: impl Iterator<Item = (i32, i32)>,
    ) -> Self {
        let most = |times: i128, (low, high): (i32, i32)| {
            times * i128::from(if times < 0 { low } else { high })
        };
        let mut remainders: Vec<_> = gains.map(|gain| i128::from(gain) * UNIT).collect();
        let mut bound = 0;
        for (row, multiplier) in rows.iter().zip(multipliers) {
            let multiplier = i128::from((multiplier * UNIT as f64) as i64);
            if multiplier != 0 {
                bound += most(multiplier, (row.low, row.high));
                for &(variable, times) in &row.terms {
                    remainders[variable as usize] -= multiplier * i128::from(times);
                }
            }
        }
        for (remainder, range) in remainders.iter_mut().zip(ranges) {
            bound += most(*remainder, range);
            *remainder = most(*remainder, (0, 1)) - most(*remainder, range);
        }
        Self { bound, rises: remainders }
    }

    /// Rounded down, since the sum is a whole number.
    pub fn bound(&self) -> i128 {
        self.bound.div_euclid(UNIT)
    }

    /// Does without the fixing of `variable`, if the bound stays under `limit` all the same.
    pub fn waive(&mut self, variable: usize, limit: i128) -> bool {
        let holds = self.bound + self.rises[variable] < limit * UNIT;
        if holds {
            self.bound += std::mem::take(&mut self.rises[variable]);
        }
        holds
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::oracle;

    const VARIABLES: usize = 6;

    /// The greatest `Σ gain · variable` of any whole point within `rows` and `ranges`.
    fn optimum(gains: &[i32], rows: &[Row], ranges: &[(i32, i32)]) -> Option<i128> {
        let point =
            |code: usize| (0..VARIABLES).map(|bit| (code >> bit & 1) as f64).collect::<Vec<_>>();
        let within =
            |value: f64, low: i32, high: i32| (f64::from(low)..=f64::from(high)).contains(&value);
        let allowed = (0..1 << VARIABLES).map(point).filter(|point| {
            rows.iter().all(|row| within(row.sum(point), row.low, row.high))
                && point.iter().zip(ranges).all(|(&value, &(low, high))| within(value, low, high))
        });
        allowed
            .map(|point| {
                point
                    .iter()
                    .zip(gains)
                    .map(|(&value, &gain)| value as i128 * i128::from(gain))
                    .sum()
            })
            .max()
    }

    #[test]
    fn the_best_multipliers_give_the_optimum_rounded_down() {
        // Any two of three exclude each other: half of each row proves 1.5.
        let rows = [(0, 1), (1, 2), (0, 2)]
            .map(|(one, other)| Row::at_most(vec![(one, 1), (other, 1)], 1));
        let bound = |multiplier| {
            Certificate::new([1; 3].into_iter(), &rows, &[multiplier; 3], [(0, 1); 3].into_iter())
                .bound()
        };
        assert_eq!([bound(0.5), bound(0.0), bound(1.0)], [1, 3, 3]);
    }

    proptest! {
        #![proptest_config(oracle::config(3000))]

        #[test]
        fn no_multipliers_give_too_low_a_bound_and_no_needed_fixing_is_waived(
            gains in vec(0..9, VARIABLES),
            rows in vec((vec(-2..3, VARIABLES), -1..4, prop_oneof![9 => -3.0..3.0, 1 => prop::num::f64::ANY]), 0..4),
            mut ranges in vec(prop::sample::select(&[(0, 1), (0, 1), (0, 0), (1, 1)]), VARIABLES),
            slack in 1..4_i128,
        ) {
            let row = |(terms, high, multiplier): (Vec<i32>, _, f64)| (Row::at_most((0..).zip(terms).collect(), high), multiplier);
            let (rows, multipliers): (Vec<_>, Vec<_>) = rows.into_iter().map(row).unzip();
            let mut certificate = Certificate::new(gains.iter().copied(), &rows, &multipliers, ranges.iter().copied());
            prop_assert!(optimum(&gains, &rows, &ranges) <= Some(certificate.bound()));
            let limit = certificate.bound() + slack;
            for variable in 0..VARIABLES {
                if certificate.waive(variable, limit) {
                    ranges[variable] = (0, 1);
                }
                prop_assert!(optimum(&gains, &rows, &ranges) < Some(limit));
            }
        }
    }
}
