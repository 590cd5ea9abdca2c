//! The answers of Tempter's extended fixtures, checked without the solver's proofs.

#[path = "../../../crates/tempter/tests/oracle/mod.rs"]
mod oracle;

use std::collections::{BTreeSet, HashMap};

use oracle::{Rows, replays};
use proptest::prelude::*;
use tempter::{Direction, Outcome, Pos};

/// The times of a maze of up to 64 cells, by the simplest dynamic programming over its edges. A
/// state gives each cell the other end of its piece of route, and a first piece joins S to D.
fn times_by_pieces(rows: &Rows) -> u128 {
    const FULL: u8 = u8::MAX;
    let (cells, cols) = (rows.concat(), rows[0].len());
    let [start, door] = b"SD".map(|end| cells.iter().position(|&cell| cell == end).unwrap());
    let mut first: Vec<_> =
        (0..).zip(&cells).map(|(at, &cell)| if cell == b'X' { FULL } else { at }).collect();
    first.swap(start, door);
    let is_end =
        |mates: &[u8], cell: usize| mates[cell] != FULL && usize::from(mates[cell]) != cell;
    let (mut states, mut times) = (HashMap::from([(first, 1_u128)]), 0);
    for cell in 0..cells.len() {
        let onward = [cell + 1, cell + cols]
            .into_iter()
            .zip([(cell + 1) % cols > 0, cell + cols < cells.len()]);
        for (next, _) in onward.filter(|way| way.1) {
            for (mut mates, lengths) in states.clone() {
                let [one, other] = [cell, next].map(|end| std::mem::replace(&mut mates[end], FULL));
                if usize::from(one) == next {
                    times |= if (0..cells.len()).any(|cell| is_end(&mates, cell)) {
                        0
                    } else {
                        lengths << 1
                    };
                } else if one != FULL && other != FULL {
                    (mates[usize::from(one)], mates[usize::from(other)]) = (other, one);
                    *states.entry(mates).or_default() |= lengths << 1;
                }
            }
        }
        for (mut mates, lengths) in std::mem::take(&mut states) {
            if !is_end(&mates, cell) {
                mates[cell] = FULL;
                *states.entry(mates).or_default() |= lengths;
            }
        }
    }
    times
}

/// Whether a walk that never turns straight back takes `time` steps from S to D, as a route does.
fn has_walk(rows: &Rows, time: u64) -> bool {
    let letter = |pos: Pos| rows.get(pos.row).and_then(|row| row.get(pos.col)).copied();
    let places =
        (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |col| Pos::new(row, col)));
    let mut moves: BTreeSet<_> =
        places.filter(|&pos| letter(pos) == Some(b'S')).map(|pos| (pos, pos)).collect();
    for left in (0..time).rev() {
        let onward = moves.iter().flat_map(|&(from, at)| {
            let around = Direction::ALL.into_iter().filter_map(move |way| at.step(way));
            around.filter(move |&next| next != from).map(move |next| (at, next))
        });
        moves = onward
            .filter(|step| letter(step.1) == Some(if left == 0 { b'D' } else { b'.' }))
            .collect();
    }
    !moves.is_empty()
}

/// These answers were written by the solver, so they are checked here by other means.
#[test]
fn the_answers_of_the_extended_fixtures_are_true() {
    let folder = crate::root().join("fixtures/tempter/extended");
    let mut checked = 0;
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let answers = std::fs::read_to_string(path.with_extension("out")).unwrap();
        let input = std::fs::File::open(&path).ok().filter(|_| path.extension().unwrap() == "in");
        for (case, answer) in input.into_iter().flat_map(tempter::read_cases).zip(answers.lines()) {
            let tempter::Case { maze, time } = case.unwrap();
            let rows: Rows = maze.to_string().lines().map(Into::into).collect();
            let works = match maze.solve(time) {
                Outcome::Yes(route) => {
                    route.moves().len() as u64 == time && replays(&rows, &route.to_string())
                }
                _ if maze.rows() * maze.cols() <= 64 => {
                    times_by_pieces(&rows).unbounded_shr(time as u32) & 1 == 1
                }
                _ => has_walk(&rows, time),
            };
            assert_eq!(answer, if works { "YES" } else { "NO" }, "{time} in {maze:?}");
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

proptest! {
    #![proptest_config(oracle::config(200))]

    #[test]
    fn the_check_by_pieces_agrees_with_the_oracle(rows in oracle::mazes()) {
        if rows.concat().len() <= 64 {
            prop_assert_eq!(times_by_pieces(&rows), oracle::times(&rows).iter().map(|time| 1 << time).sum::<u128>());
        }
    }
}
