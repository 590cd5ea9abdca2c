//! The rule that gives a mark: the share of the counted tests that a program passes.

use std::fmt;

use grid_messages::{joined, tr};

/// What a test is worth, in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Credit {
    Failed = 0,
    /// The right answers in the wrong form, which only a built-in problem can tell.
    Misworded = 9,
    Passed = 10,
}

/// All that a mark depends on.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// The credit for each test that counts: the tests of every language, less the samples.
    pub counted: Vec<Credit>,
    /// Whether the program fails a test that does not count, or fails in the stress.
    pub fails_elsewhere: bool,
    /// Whether the program gives one answer to every input of a built-in problem.
    pub is_constant: bool,
}

impl Score {
    /// How many of the counted tests have earned this `credit`.
    pub fn count(&self, credit: Credit) -> usize {
        self.counted.iter().filter(|&&one| one == credit).count()
    }

    /// The mark out of 100, rounded down.
    pub fn percent(&self) -> u32 {
        if self.is_constant || self.counted.is_empty() {
            return 0;
        }
        let tenths = self.tenths().min(self.most_tenths());
        (10 * tenths / self.counted.len()) as u32
    }

    fn tenths(&self) -> usize {
        self.counted.iter().map(|&credit| credit as usize).sum()
    }

    /// The most tenths that the program can keep: any failure costs at least one whole test.
    fn most_tenths(&self) -> usize {
        let has_failed = self.fails_elsewhere || self.count(Credit::Passed) < self.counted.len();
        let lost = usize::from(has_failed);
        Credit::Passed as usize * self.counted.len().saturating_sub(lost)
    }
}

/// How the mark comes about, for its student.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passed = self.count(Credit::Passed);
        let misworded = self.count(Credit::Misworded);
        let mut sentences = vec![tr!("passes-counted", passed, counted = self.counted.len())];
        if self.is_constant {
            sentences.push(tr!("earns-nothing"));
        } else {
            if misworded > 0 {
                sentences.push(tr!("earns-nine-tenths", misworded));
            }
            if self.tenths() > self.most_tenths() {
                sentences.push(tr!("costs-a-test"));
            }
        }
        f.write_str(&joined(sentences))
    }
}

/// The points for full marks.
#[derive(Clone, Copy)]
pub struct Scale(pub f64);

impl Scale {
    /// The points for `percent`, to five decimals, which is what Moodle keeps.
    pub fn of(self, percent: u32) -> f64 {
        (f64::from(percent) * self.0 * 1e3).round() / 1e5
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Credit::{Failed, Misworded, Passed};
    use super::*;

    fn score(counts: &[(Credit, usize)]) -> Score {
        let counted = counts.iter().flat_map(|&(credit, count)| vec![credit; count]).collect();
        Score { counted, ..Score::default() }
    }

    #[test]
    fn the_mark_is_the_share_that_is_passed() {
        assert_eq!(score(&[(Passed, 29)]).percent(), 100);
        assert_eq!(score(&[(Passed, 2), (Failed, 1)]).percent(), 66);
        assert_eq!(score(&[(Passed, 999), (Failed, 1)]).percent(), 99);
        assert_eq!(score(&[(Misworded, 29)]).percent(), 90);
        assert_eq!(score(&[(Passed, 3), (Misworded, 1)]).percent(), 75);
        assert_eq!(Score { fails_elsewhere: true, ..score(&[(Passed, 4)]) }.percent(), 75);
        assert_eq!(Score { is_constant: true, ..score(&[(Passed, 3), (Failed, 1)]) }.percent(), 0);
        let scaled = [Scale(20.0).of(25), Scale(7.5).of(33), Scale(0.3).of(100)];
        assert_eq!(scaled.map(|points| points.to_string()), ["5", "2.475", "0.3"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn one_more_fault_never_raises_a_mark_and_only_none_gives_100(
            counted in prop::collection::vec(prop_oneof![6 => Just(Passed), 1 => Just(Misworded), 1 => Just(Failed)], 1..30),
            fails_elsewhere: bool,
        ) {
            let before = Score { counted, fails_elsewhere, is_constant: false };
            let is_accepted = !fails_elsewhere && before.count(Passed) == before.counted.len();
            prop_assert_eq!(before.percent() == 100, is_accepted);
            let mut worse = vec![Score { fails_elsewhere: true, ..before.clone() }];
            for test in 0..before.counted.len() {
                for fault in [Misworded, Failed] {
                    let mut after = before.clone();
                    after.counted[test] = after.counted[test].min(fault);
                    worse.push(after);
                }
            }
            prop_assert!(worse.iter().all(|after| after.percent() <= before.percent().min(99)));
        }
    }
}
