//! What a stress has tried.

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, Hash};

use grid_messages::{joined, tr};

/// Past this many inputs, a tally no longer keeps track of which are new.
const MOST_SEEN: usize = 1 << 21;

/// The counts of a stress. `Display` gives them as a sentence.
#[derive(Default)]
pub struct Tally {
    /// Cases that were given to the program, the excused ones among them.
    pub tried: u64,
    /// Cases that timed out alone, but would be slow for the textbook too.
    pub excused: u64,
    /// Costly cases that were stopped before they had an answer.
    pub cut_short: u64,
    /// The hash of each input.
    seen: HashSet<u64>,
}

impl Tally {
    /// Notes an input, and returns whether it may be a new one.
    pub fn see(&mut self, input: impl Hash) -> bool {
        self.seen.len() >= MOST_SEEN || self.seen.insert(self.seen.hasher().hash_one(input))
    }

    /// How many cases count as tried.
    pub fn total(&self) -> u64 {
        self.tried.saturating_sub(self.excused)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total();
        let distinct = self.seen.len();
        let mut sentences = vec![tr!("tally", total, distinct, is_capped = distinct >= MOST_SEEN)];
        let slow = self.excused + self.cut_short;
        if slow > 0 {
            sentences.push(tr!("tally-slow", slow));
        }
        f.write_str(&joined(sentences))
    }
}
