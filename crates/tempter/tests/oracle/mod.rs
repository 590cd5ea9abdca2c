//! A naive oracle that tries every route and cuts nothing, and mazes to try it on. It works on
//! text, and shares no code with the solver.

#![allow(dead_code, reason = "each test that includes this uses a part of it")]

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub type Rows = Vec<Vec<u8>>;

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn text(rows: &Rows) -> String {
    String::from_utf8(rows.join(&b'\n')).unwrap()
}

/// How many routes have each length, by walking them all.
pub fn counts(rows: &Rows) -> Vec<u64> {
    fn walk(rows: &mut Rows, (row, col): (usize, usize), time: usize, found: &mut [u64]) {
        match rows.get(row).and_then(|cells| cells.get(col)) {
            None | Some(b'X') => {}
            Some(b'D') => found[time] += 1,
            Some(_) => {
                rows[row][col] = b'X';
                let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
                for next in [(up, col), (row + 1, col), (row, left), (row, col + 1)] {
                    walk(rows, next, time + 1, found);
                }
                rows[row][col] = b'.';
            }
        }
    }
    let (cells, cols) = (rows.concat(), rows[0].len());
    let start = cells.iter().position(|&cell| cell == b'S').unwrap();
    let mut found = vec![0; cells.len() + 2];
    walk(&mut rows.clone(), (start / cols, start % cols), 0, &mut found);
    found
}

/// The length of every route.
pub fn times(rows: &Rows) -> BTreeSet<usize> {
    (0..).zip(counts(rows)).filter(|&(_, routes)| routes > 0).map(|(time, _)| time).collect()
}

/// Walks `route` over the text, walling up each cell that it leaves.
pub fn replays(rows: &Rows, route: &str) -> bool {
    let (mut cells, cols) = (rows.concat(), rows[0].len());
    let mut at = cells.iter().position(|&cell| cell == b'S').unwrap();
    for step in route.chars() {
        cells[at] = b'X';
        at = match step {
            'N' if at >= cols => at - cols,
            'S' if at + cols < cells.len() => at + cols,
            'W' if at % cols > 0 => at - 1,
            'E' if (at + 1) % cols > 0 => at + 1,
            _ => return false,
        };
        if cells[at] == b'X' {
            return false;
        }
    }
    cells[at] == b'D'
}

/// Mazes that are small or walled enough for [`times`]: open ones, cluttered ones of up to 200
/// cells, thin ones, and lattices of corridors, whose times have gaps.
pub fn mazes() -> impl Strategy<Value = Rows> {
    let shapes = prop_oneof![
        3 => (2..6_usize, 2..6_usize, 0.0..0.2, Just(false)),
        3 => (5..7_usize, 5..8_usize, 0.22..0.3, Just(false)),
        1 => (8..11_usize, 8..12_usize, 0.42..0.48, Just(false)),
        1 => (1..3_usize, 2..100_usize, 0.0..0.02, Just(false)).prop_map(|(rows, cols, walls, _)| {
            (rows, if rows == 1 { 2 * cols } else { 2 + cols / 8 }, walls, false)
        }),
        3 => (5..10_usize, 5..13_usize, 0.06..0.15, Just(true)),
    ];
    shapes.prop_flat_map(|(rows, cols, walls, pillars)| {
        let size = rows * cols;
        (vec(prop::bool::weighted(walls), size), 0..size, 1..size).prop_map(
            move |(walls, start, gap)| {
                let is_pillar =
                    |cell: usize| pillars && cell / cols % 2 == 1 && cell % cols % 2 == 1;
                let letter = |cell| if walls[cell] || is_pillar(cell) { b'X' } else { b'.' };
                let mut cells: Vec<_> = (0..size).map(letter).collect();
                (cells[start], cells[(start + gap) % size]) = (b'S', b'D');
                cells.chunks(cols).map(<[u8]>::to_vec).collect()
            },
        )
    })
}
