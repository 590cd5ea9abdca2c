//! What a stress has tried.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::time::Duration;

/// Past this many inputs, it no longer keeps track of which are new.
const MOST_SEEN: usize = 1 << 21;

#[derive(Default)]
pub struct Tally {
    pub kinds: BTreeMap<&'static str, u64>,
    /// Cases that timed out alone, but would be slow for the textbook too.
    pub excused: u64,
    /// Costly cases that were stopped before they had an answer.
    pub cut_short: u64,
    pub elapsed: Duration,
    /// The hash of each input.
    seen: HashSet<u64>,
}

impl Tally {
    pub fn add(&mut self, kind: &'static str, count: u64) {
        *self.kinds.entry(kind).or_default() += count;
    }

    /// Notes an input, and returns whether it may be a new one.
    pub fn see(&mut self, input: impl Hash) -> bool {
        self.seen.len() >= MOST_SEEN || self.seen.insert(self.seen.hasher().hash_one(input))
    }

    pub fn total(&self) -> u64 {
        self.kinds.values().sum::<u64>().saturating_sub(self.excused)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (total, seconds) = (self.total(), self.elapsed.as_secs_f64());
        write!(f, "{total} cases ({seconds:.1} s, {:.0} cases a second):", total as f64 / seconds)?;
        for (kind, count) in &self.kinds {
            write!(f, "\n{count:>10} {kind}")?;
        }
        let bound = if self.seen.len() >= MOST_SEEN { "At least " } else { "" };
        write!(f, "\n{bound}{} distinct inputs were tried.", self.seen.len())?;
        if self.excused > 0 {
            write!(f, "\n{} timed out, but the textbook algorithm might too.", self.excused)?;
        }
        if self.cut_short > 0 {
            write!(
                f,
                "\n{} more costly cases were stopped early, and prove nothing.",
                self.cut_short
            )?;
        }
        Ok(())
    }
}
