//! Numbers all the words of brackets that a cut can show, in alphabetical order and with no gaps.
//!
//! A word has two bits for each slot, with the first slot highest. It is split into a *head* and a
//! *tail*. The tails that can follow a head depend only on its open brackets and its ends, so
//!
//! ```text
//! rank(word) = (words with an earlier head) + (earlier tails that could follow this head)
//! ```
//!
//! and each term is a look-up in a table of about the square root of the number of words.

pub(super) const BLANK: u64 = 0;
pub(super) const END: u64 = 1;
pub(super) const CLOSE: u64 = 2;
pub(super) const OPEN: u64 = 3;

/// Which words there are.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub slots: usize,
    /// How many slots hold an [`END`]: at most 2.
    pub ends: usize,
    /// Whether an end can stand between a pair of brackets.
    pub nested: bool,
}

/// The beginning of a word.
#[derive(Clone, Copy, Default)]
struct Prefix {
    word: u64,
    depth: usize,
    ends: usize,
}

impl Prefix {
    /// The same for prefixes that have the same continuations.
    fn class(self) -> usize {
        3 * self.depth + self.ends
    }

    fn of_class(class: usize) -> Self {
        Self { word: 0, depth: class / 3, ends: class % 3 }
    }
}

impl Shape {
    /// More slots would have more words than 32 bits can number.
    pub const MOST_SLOTS: usize = 21;

    /// How many words there are.
    pub fn size(self) -> u64 {
        let mut ways = [0; 3 * Self::MOST_SLOTS];
        ways[0] = 1;
        for left in (0..self.slots).rev() {
            let before = std::mem::replace(&mut ways, [0; _]);
            for (class, count) in before.into_iter().enumerate().filter(|way| way.1 > 0) {
                self.longer(Prefix::of_class(class), left).for_each(|p| ways[p.class()] += count);
            }
        }
        ways[self.ends]
    }

    /// The most memory that the [`Words`] of this shape take.
    pub fn bytes(self) -> usize {
        64 << (2 * self.slots.div_ceil(2))
    }

    /// `prefix` with each symbol after which the `left` slots that remain can finish the word.
    fn longer(self, prefix: Prefix, left: usize) -> impl Iterator<Item = Prefix> {
        let Prefix { word, depth, ends } = prefix;
        [BLANK, END, CLOSE, OPEN].into_iter().filter_map(move |symbol| {
            let (depth, ends) = match symbol {
                END if depth > 0 && !self.nested => return None,
                END => (depth, ends + 1),
                CLOSE => (depth.checked_sub(1)?, ends),
                OPEN => (depth + 1, ends),
                _ => (depth, ends),
            };
            let fits = depth + self.ends.checked_sub(ends)? <= left;
            fits.then_some(Prefix { word: word << 2 | symbol, depth, ends })
        })
    }

    /// Every way to go on from `prefix`, with `from` slots left, until `to` are left. In order.
    fn continuations(self, prefix: Prefix, from: usize, to: usize) -> Vec<Prefix> {
        (to..from).rev().fold(vec![prefix], |prefixes, left| {
            prefixes.into_iter().flat_map(|prefix| self.longer(prefix, left)).collect()
        })
    }
}

pub(super) struct Words {
    tail_bits: usize,
    heads: Vec<Prefix>,
    /// For each class of head, the tails that can follow.
    tails: Vec<Vec<u64>>,
    head_rank: Vec<u32>,
    tail_rank: Vec<u32>,
}

impl Words {
    pub fn new(shape: Shape) -> Self {
        let tail_slots = shape.slots / 2;
        let heads = shape.continuations(Prefix::default(), shape.slots, tail_slots);
        let mut tails = vec![Vec::new(); 3 * (tail_slots + 1)];
        let mut head_rank = vec![0; 1 << (2 * (shape.slots - tail_slots))];
        let mut tail_rank = vec![0; 1 << (2 * tail_slots)];
        let mut earlier = 0;
        for head in &heads {
            let tails = &mut tails[head.class()];
            if tails.is_empty() {
                for tail in shape.continuations(Prefix::of_class(head.class()), tail_slots, 0) {
                    tail_rank[tail.word as usize] = tails.len() as u32;
                    tails.push(tail.word);
                }
            }
            head_rank[head.word as usize] = earlier;
            earlier += tails.len() as u32;
        }
        Self { tail_bits: 2 * tail_slots, heads, tails, head_rank, tail_rank }
    }

    #[inline]
    pub fn rank(&self, word: u64) -> usize {
        let (head, tail) = (word >> self.tail_bits, word & ((1 << self.tail_bits) - 1));
        (self.head_rank[head as usize] + self.tail_rank[tail as usize]) as usize
    }

    /// All words in order, in runs that share a head: its first rank, its bits and its tails.
    pub fn runs(&self) -> impl Iterator<Item = (usize, u64, &[u64])> {
        self.heads.iter().map(|head| {
            let first = self.head_rank[head.word as usize] as usize;
            (first, head.word << self.tail_bits, &self.tails[head.class()][..])
        })
    }
}

/// `word` with `symbol` in place of the partner of the bracket at `bit`.
#[inline]
pub(super) fn with_partner(word: u64, mut bit: usize, symbol: u64) -> u64 {
    let bracket = word >> bit & 3;
    let (onward, partner) = if bracket == OPEN { (-2, CLOSE) } else { (2, OPEN) };
    let mut depth = 1;
    while depth > 0 {
        bit = bit.wrapping_add_signed(onward);
        let met = word >> bit & 3;
        depth += i32::from(met == bracket) - i32::from(met == partner);
    }
    word ^ (partner ^ symbol) << bit
}
