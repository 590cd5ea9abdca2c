//! Counts the routes of any length through a block with few walls, a cell at a time, in place.
//!
//! # The idea
//!
//! Sweep the block in reading order. A *cut* parts the cells done from the rest, and has a *slot*
//! for each edge that crosses it. Above the cut, a route is some pieces. Pieces cannot cross, so
//! they pair their slots as brackets do, and a *word* says all that matters to the cells to come:
//! `(` and `)` for the two ends of a piece, `*` for a piece from `S` or `D`, and `-` for none.
//!
//! ```text
//! S───o   o───────────o
//!     │   │           │
//! .   o   o   o───o   o
//!     │   │   │   │   │
//! -   *   (   (   )   )
//! ```
//!
//! Each word has a tally of the ways that lead to it. A cell takes in the slots to its left and
//! above it, and puts the slots below it and to its right in their place:
//!
//! | In | Out | The cell |
//! | --- | --- | --- |
//! | `--` | `--` or `()` | is left out, or begins a piece |
//! | `x-` or `-x` | `x-` or `-x` | carries a piece on |
//! | `)(`, `((`, `))`, or `*` and a bracket | `--` | joins two pieces; a far end may change |
//! | `()` | | would close a loop |
//! | `**` | | finishes a route, if no other piece is left |
//!
//! # Why it is fast
//!
//! With few walls nearly every word occurs, so the tallies are an array indexed by each word's
//! alphabetical rank, and no word is stored or hashed. The alphabet is `-*)(`, in which a join
//! always gives an earlier word. So one pass in order can update the array in place: a join adds
//! to a tally that has had its own turn already.
//!
//! Iwashita and others count in open rectangles in this manner, in their program `GGCount`.

use grid_core::Pos;
use num_bigint::BigUint;

use super::tallies::Tallies;
use super::words::{BLANK, CLOSE, END, OPEN, Shape, Words, with_partner};
use crate::budget::{Meter, Metered};

/// A block's cells as rows and columns of their bounding box, turned so that its rows are short.
pub struct DenseSweep {
    cells: Vec<(usize, usize)>,
    ends: [(usize, usize); 2],
    /// The words before the first end, between the ends, and after the second.
    shapes: [Shape; 3],
}

/// A cell's place in a word, and its ways on.
#[derive(Clone, Copy)]
struct Spot {
    /// The lowest bit of its two slots.
    bit: usize,
    down: bool,
    right: bool,
}

impl DenseSweep {
    /// `None` if the block is too wide.
    pub fn new(cells: impl Iterator<Item = Pos> + Clone, ends: [Pos; 2]) -> Option<Self> {
        let (rows, cols) = (cells.clone().map(|pos| pos.row), cells.clone().map(|pos| pos.col));
        let (top, left) = (rows.clone().min()?, cols.clone().min()?);
        let (height, width) = (rows.max()? - top, cols.max()? - left);
        let turn = |row, col| if width <= height { (row, col) } else { (col, row) };
        let place = |pos: Pos| turn(pos.row - top, pos.col - left);
        let (last_row, last_col) = turn(height, width);
        let slots = Some(last_col + 2).filter(|&slots| slots <= Shape::MOST_SLOTS)?;

        let (mut cells, mut ends) = (cells.map(place).collect::<Vec<_>>(), ends.map(place));
        cells.sort_unstable();
        ends.sort_unstable();
        // No piece can pass round an end on the border, which rules out most words.
        let is_inside =
            |&(row, col): &_| (1..last_row).contains(&row) && (1..last_col).contains(&col);
        let shape =
            |passed| Shape { slots, ends: passed, nested: ends[..passed].iter().any(is_inside) };
        let after = if cells.last() == Some(&ends[1]) { 1 } else { 2 };
        Some(Self { cells, ends, shapes: [0, 1, after].map(shape) })
    }

    /// The number of words at the worst.
    fn words(&self) -> f64 {
        self.shapes[1].size().max(self.shapes[2].size()) as f64
    }

    /// How many words are visited in all, at most.
    pub fn visits(&self) -> f64 {
        self.words() * self.cells.len() as f64
    }

    /// About the most memory in use: two arrays, while one is being widened into the other.
    pub fn bytes(&self) -> f64 {
        /// An open square's count grows by this much with each cell.
        const BITS_PER_CELL: f64 = 0.75;
        let limbs = (BITS_PER_CELL * self.cells.len() as f64 / 64.0).ceil();
        self.words() * 8.0 * (2.0 * limbs - 1.0).max(2.0) + 2.0 * self.shapes[0].bytes() as f64
    }

    pub fn count(&self, meter: &mut Meter) -> Metered<BigUint> {
        let [first, ..] = self.shapes;
        let _tables = meter.claim(2 * first.bytes())?;
        let tallies = Tallies::first(first.size() as usize, meter)?;
        let mut layer = Layer { words: Words::new(first), tallies, routes: BigUint::ZERO };
        let mut last_row = 0;
        for (index, &(row, col)) in self.cells.iter().enumerate() {
            if row != last_row {
                layer.begin_row(meter)?;
                last_row = row;
            }
            let has = |cell| self.cells.binary_search(&cell).is_ok();
            let bit = 2 * (first.slots - 2 - col);
            let cell = Spot { bit, down: has((row + 1, col)), right: has((row, col + 1)) };
            match self.ends.iter().position(|&end| end == (row, col)) {
                Some(_) if index + 1 == self.cells.len() => layer.finish_at(cell),
                Some(end) => layer.pass_end(cell, self.shapes[end + 1], meter)?,
                None => {
                    layer.tallies.make_room(meter)?;
                    layer.pass(cell, meter)?;
                }
            }
        }
        Ok(layer.routes)
    }
}

struct Layer {
    words: Words,
    tallies: Tallies,
    /// The routes that are finished.
    routes: BigUint,
}

impl Layer {
    /// Moves the slot of the edge between two cells of a row, now blank, from last to first.
    fn begin_row(&mut self, meter: &mut Meter) -> Metered {
        for (first, head, tails) in self.words.runs() {
            meter.spend(tails.len() * self.tallies.stride())?;
            for (at, word) in (first..).zip(tails.iter().map(|tail| head | tail)) {
                if word & 3 == BLANK && word != 0 {
                    self.tallies.pool([self.words.rank(word >> 2), at], [true, false]);
                }
            }
        }
        Ok(())
    }

    /// Passes a cell that is neither end.
    fn pass(&mut self, Spot { bit, down, right }: Spot, meter: &mut Meter) -> Metered {
        let Self { words, tallies, routes } = self;
        for (first, head, tails) in words.runs() {
            meter.spend(tails.len() * tallies.stride())?;
            for (at, word) in (first..).zip(tails.iter().map(|tail| head | tail)) {
                let rest = word & !(15 << bit);
                let with =
                    |below: u64, beside: u64| words.rank(rest | (below << 2 | beside) << bit);
                match (word >> (bit + 2) & 3, word >> bit & 3) {
                    (BLANK, BLANK) => tallies.set(with(OPEN, CLOSE), (down && right).then_some(at)),
                    (BLANK, piece) => tallies.pool([with(piece, BLANK), at], [down, right]),
                    // These were set with an earlier word.
                    (_, BLANK) | (OPEN, CLOSE) => {}
                    _ if tallies.is_zero(at) => {}
                    (END, END) => {
                        if rest == 0 {
                            *routes += tallies.get(at);
                        }
                        tallies.set(at, None);
                    }
                    (left, up) => {
                        let joined = match (left, up) {
                            (CLOSE, OPEN) => word,
                            (END, _) | (OPEN, OPEN) => with_partner(word, bit, left),
                            _ => with_partner(word, bit + 2, up),
                        };
                        tallies.pool([words.rank(joined & !(15 << bit)), at], [true, false]);
                    }
                }
            }
        }
        Ok(())
    }

    /// Passes an end, which takes just one edge, and moves to words of `shape`, with one more `*`.
    fn pass_end(&mut self, cell: Spot, shape: Shape, meter: &mut Meter) -> Metered {
        if shape.ends == 2 {
            self.finish_at(cell);
        }
        let Spot { bit, down, right } = cell;
        let words = Words::new(shape);
        let mut tallies = self.tallies.next(shape.size() as usize, meter)?;
        for (first, head, tails) in self.words.runs() {
            meter.spend(tails.len() * tallies.stride())?;
            let run = (first..).zip(tails.iter().map(|tail| head | tail));
            for (at, word) in run.filter(|&(at, _)| !self.tallies.is_zero(at)) {
                let ended = |bracket| Some(with_partner(word, bracket, END) & !(15 << bit));
                let next = match (word >> (bit + 2) & 3, word >> bit & 3) {
                    (BLANK, BLANK) => [
                        down.then_some(word | END << (bit + 2)),
                        right.then_some(word | END << bit),
                    ],
                    (OPEN | CLOSE, BLANK) => [ended(bit + 2), None],
                    (BLANK, OPEN | CLOSE) => [ended(bit), None],
                    _ => continue,
                };
                for word in next.into_iter().flatten() {
                    tallies.add_from(words.rank(word), &self.tallies, at);
                }
            }
        }
        (self.words, self.tallies) = (words, tallies);
        Ok(())
    }

    /// Counts the routes that are whole on reaching `cell`, the second end.
    fn finish_at(&mut self, cell: Spot) {
        for bit in [cell.bit, cell.bit + 2] {
            self.routes += self.tallies.get(self.words.rank(END << bit));
        }
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::oracle::config(500))]

    #[test]
    fn this_method_alone_agrees_with_the_brute_force(rows in crate::testing::oracle::mazes()) {
        use crate::testing::{layout, meter, oracle};
        let layout = layout(&rows);
        let pos = |cell| Pos::new(cell / layout.cols, cell % layout.cols);
        let cells = (0..layout.size()).filter(|&cell| layout.is_open(cell)).map(pos);
        let sweep = DenseSweep::new(cells, [layout.start, layout.door].map(pos)).unwrap();
        let routes: u64 = oracle::counts(&rows).iter().sum();
        assert_eq!(sweep.count(&mut meter(1 << 30)), Ok(routes.into()));
    }
}
