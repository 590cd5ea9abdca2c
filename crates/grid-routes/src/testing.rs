//! Mazes for the tests, and the brute force that `tempter` is held to as well.

#[path = "../../tempter/tests/oracle/mod.rs"]
pub mod oracle;

use std::ops::Range;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::{Layout, Meter, Pool};
use oracle::Rows;

pub fn layout(rows: &Rows) -> Layout {
    let cells = rows.concat();
    let find = |letter| cells.iter().position(|&cell| cell == letter).unwrap();
    let word =
        |cells: &[u8]| cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell == b'X'));
    let walls = cells.chunks(64).map(word).collect();
    Layout { rows: rows.len(), cols: rows[0].len(), start: find(b'S'), door: find(b'D'), walls }
}

pub fn meter<'a>(bytes: usize) -> Meter<'a> {
    Meter::new(Pool::new(bytes, 1), None, |_, _| {})
}

/// The same `count` values on every run, for a test that adds up over them.
pub fn samples<T>(strategy: impl Strategy<Value = T>, count: usize) -> impl Iterator<Item = T> {
    let mut runner = TestRunner::new(oracle::config(1));
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

/// Square mazes with a fifth of the cells walled, too open for the oracle.
pub fn cluttered(sides: Range<usize>) -> impl Strategy<Value = Rows> {
    sides.prop_flat_map(|side| {
        let letter = |cell: usize| {
            *b"SD".get(cell).unwrap_or(if cell.is_multiple_of(5) { &b'X' } else { &b'.' })
        };
        let cells = Just((0..side * side).map(letter).collect::<Vec<_>>()).prop_shuffle();
        cells.prop_map(move |cells| cells.chunks(side).map(<[u8]>::to_vec).collect())
    })
}

/// An open square of 9×9 between two cluttered wings, which is narrow enough for the frontier.
pub fn courtyards() -> impl Strategy<Value = Rows> {
    const COLS: usize = 19;
    any::<u64>().prop_map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut wings: Vec<_> =
            (0..9 * COLS).filter(|at| !(5..14).contains(&(at % COLS))).collect();
        rng.shuffle(&mut wings);
        let mut cells = [b'.'; 9 * COLS];
        wings[2..rng.usize(8..22)].iter().for_each(|&at| cells[at] = b'X');
        (cells[wings[0]], cells[wings[1]]) = (b'S', b'D');
        cells.chunks(COLS).map(<[u8]>::to_vec).collect()
    })
}

/// Up to 4×4 rooms of up to 4×4 cells, with up to two doorways in each wall and a few pillars.
pub fn roomy() -> impl Strategy<Value = Rows> {
    (2..5_usize, 2..5_usize, 3..6_usize, any::<u64>()).prop_map(|(down, across, pitch, seed)| {
        let (mut rng, down) = (fastrand::Rng::with_seed(seed), down.min(12 / pitch));
        let (rows, cols) = (down * pitch - 1, across * pitch - 1);
        let mut cell = |row: usize, col: usize| {
            let is_wall = (row + 1).is_multiple_of(pitch) || (col + 1).is_multiple_of(pitch);
            if rng.u8(..100) < if is_wall { 72 } else { 3 } { b'X' } else { b'.' }
        };
        let mut cells: Vec<_> = (0..rows * cols).map(|at| cell(at / cols, at % cols)).collect();
        let start = rng.usize(..cells.len());
        let door = (start + rng.usize(1..cells.len())) % cells.len();
        (cells[start], cells[door]) = (b'S', b'D');
        cells.chunks(cols).map(<[u8]>::to_vec).collect()
    })
}

/// Up to 4×4 crossings at pitches of up to 12, with a few cells changed and the ends anywhere.
pub fn streets() -> impl Strategy<Value = Rows> {
    (2..5_usize, 2..5_usize, 1..5_usize, any::<u64>()).prop_map(|(down, across, unit, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [high, wide] = [(); 2].map(|()| (unit * rng.usize(1..4)).max(2));
        let (rows, cols) = ((down - 1) * high + 1, (across - 1) * wide + 1);
        let is_street =
            |at: &usize| (at / cols).is_multiple_of(high) || (at % cols).is_multiple_of(wide);
        let mut floor: Vec<_> = (0..rows * cols).filter(is_street).collect();
        let mut cells = vec![b'X'; rows * cols];
        rng.shuffle(&mut floor);
        floor.iter().skip(rng.usize(..3)).for_each(|&cell| cells[cell] = b'.');
        if rng.u8(..4) == 0 {
            cells[rng.usize(..rows * cols)] = b'.';
        }
        (cells[floor[2]], cells[floor[3]]) = (b'S', b'D');
        cells.chunks(cols).map(<[u8]>::to_vec).collect()
    })
}
