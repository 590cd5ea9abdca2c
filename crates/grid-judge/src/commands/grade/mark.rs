//! The rule that gives a mark out of 100.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::compare;

const FULL: i32 = 100;
/// The most for a program with a wrong answer. It is below the least for one with none.
const WHEN_WRONG: i32 = 60;
/// Taken off for passing a limit: on any test, and on all of them.
const FOR_LIMITS: (i32, i32) = (5, 25);
const FOR_FORM: i32 = 10;

/// How a program has done on a test, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Right,
    /// It passed the limit on time or on memory.
    OverLimit,
    /// It has the right answers in another form, or ends with the wrong exit code.
    Misworded,
    Wrong,
}

/// All that a mark depends on.
#[derive(Default)]
pub struct Record {
    /// On the tests that count: those of every language, less the samples.
    pub counted: Vec<Standing>,
    /// How many of those passed the problem's limits, whatever limits the standings were taken with.
    pub over_limit: usize,
    /// On any input at all.
    pub seen: BTreeSet<Standing>,
    /// It never ends on some tiny input, so its timeouts are no mere slowness.
    pub hangs: bool,
    pub outputs: Variety,
    pub answers: Variety,
}

/// Tells whether some outputs all say the same thing, however many times each says it.
#[derive(Default)]
pub struct Variety(BTreeSet<u64>);

impl Variety {
    pub fn add(&mut self, output: &str) {
        let mut lines: Vec<_> = compare::lines(output).collect();
        lines.dedup();
        self.0.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(lines));
    }

    fn is_constant(&self) -> bool {
        self.0.len() <= 1
    }
}

/// Its parts, each with the reason for it.
pub struct Mark(pub Vec<(String, i32)>);

impl Mark {
    pub fn zero(why: &str) -> Self {
        Self(vec![(why.into(), 0)])
    }

    pub fn of(record: &Record) -> Self {
        let Record { counted, over_limit, seen, hangs, outputs, answers } = record;
        if seen.iter().all(|&standing| standing == Standing::Right) {
            return Self(vec![("It passes every test.".into(), FULL)]);
        }
        let count = |standing| counted.iter().filter(|&&one| one == standing).count();
        let (all, right) = (counted.len(), count(Standing::Right) + count(Standing::Misworded));
        let finished = if *hangs { all } else { all - count(Standing::OverLimit) };
        let share = |points, part: usize, whole: usize| {
            (f64::from(points) * part as f64 / whole as f64).round() as i32
        };
        if right == 0 {
            return Self::zero("It has the right answers on none of the tests that count.");
        } else if outputs.is_constant() && !answers.is_constant() {
            return Self::zero("It gives the same answer to every input that it finishes.");
        }

        let mut parts = vec![if *hangs || seen.contains(&Standing::Wrong) {
            let why = format!(
                "It fails on some input, so it can get {WHEN_WRONG} at most. It is right on {right} of \
                 {finished} counted tests."
            );
            (why, share(WHEN_WRONG, right, finished))
        } else {
            ("No answer is wrong.".into(), FULL)
        }];
        if !hangs && seen.contains(&Standing::OverLimit) {
            let (least, most) = FOR_LIMITS;
            let why = format!(
                "It passes the time or memory limit on some input, and on {over_limit} of {all} counted tests. \
                 That costs the same share of {most}, and at least {least}."
            );
            parts.push((why, -share(most, *over_limit, all).max(least)));
        }
        if seen.contains(&Standing::Misworded) {
            let why = "Its output is not in the form that is asked for, or its exit code is not 0.";
            parts.push((why.into(), -FOR_FORM));
        }
        Self(parts)
    }

    pub fn total(&self) -> u32 {
        self.0.iter().map(|part| part.1).sum::<i32>().max(0) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::Standing::{Misworded, OverLimit, Right, Wrong};
    use super::*;

    fn record(counts: &[(Standing, usize)], outputs: [&str; 2]) -> Record {
        let counted: Vec<_> =
            counts.iter().flat_map(|&(standing, count)| vec![standing; count]).collect();
        let over_limit = counted.iter().filter(|&&standing| standing == OverLimit).count();
        let mut record = Record {
            seen: counted.iter().copied().collect(),
            counted,
            over_limit,
            ..Record::default()
        };
        outputs.into_iter().for_each(|output| record.outputs.add(output));
        ["YES", "NO"].into_iter().for_each(|answer| record.answers.add(answer));
        record
    }

    fn total(counts: &[(Standing, usize)]) -> u32 {
        Mark::of(&record(counts, ["a", "b"])).total()
    }

    #[test]
    fn slow_or_misworded_stands_between_wrong_and_right() {
        assert_eq!(total(&[(Right, 30)]), 100);
        assert_eq!(total(&[(Right, 29), (OverLimit, 1)]), 95);
        assert_eq!(total(&[(Misworded, 30)]), 90);
        assert_eq!(total(&[(Misworded, 1), (OverLimit, 999)]), 65);
        assert_eq!(total(&[(Right, 999), (Wrong, 1)]), 60);
        assert_eq!(total(&[(Right, 10), (Wrong, 10), (OverLimit, 5)]), 25);
    }

    #[test]
    fn a_constant_or_endless_program_gains_nothing_by_it() {
        assert_eq!(Mark::of(&record(&[(Right, 20), (Wrong, 10)], ["NO\nNO\n", "NO"])).total(), 0);
        assert_eq!(total(&[(OverLimit, 30)]), 0);
        let endless = Record { hangs: true, ..record(&[(Right, 10), (OverLimit, 20)], ["a", "b"]) };
        assert_eq!(Mark::of(&endless).total(), 20);
    }
}
