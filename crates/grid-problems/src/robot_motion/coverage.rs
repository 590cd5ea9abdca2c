//! A case for every answer that a 10×10 grid allows.
//!
//! Any part of a path through all 100 cells can be closed into a loop, where it passes beside an
//! earlier cell, or led off the grid. So such a path is stirred until each answer has come up. It
//! is stirred by *backbites*: its end joins a neighbour, and the part after that is reversed.

use std::collections::BTreeMap;

use grid_core::Direction;

use super::floor::visited;
use super::kinds::snake;
use crate::case::Case;
use crate::random::Rng;

const SIDE: usize = 10;
const CELLS: usize = SIDE * SIDE;
/// An exit after each number of steps, and each even loop after each lead-in that leaves it room.
const ANSWERS: usize = CELLS + (CELLS / 2) * (CELLS / 2);

pub fn every_answer() -> Vec<Case> {
    let rng = &mut Rng::new(1);
    let grid = snake(rng, (SIDE, SIDE));
    let mut path = visited(&grid);
    let mut found = BTreeMap::new();
    let steps: Vec<_> =
        (0..CELLS).map(|cell| Direction::ALL.map(|way| grid.step(cell, way))).collect();
    let mut place = [0; CELLS];
    while found.len() < ANSWERS {
        for (step, &cell) in path.iter().enumerate() {
            place[cell] = step;
        }
        // The robot enters at the top, so only a path that starts there is of use.
        if path[0] < SIDE {
            for last in 0..CELLS {
                for (way, next) in Direction::ALL.into_iter().zip(steps[path[last]]) {
                    // The step of the path that `way` leads to, or `None` if it leads off the grid.
                    let knot = next.map(|cell| place[cell]);
                    if knot.is_none_or(|step| step < last) {
                        found
                            .entry((last, knot))
                            .or_insert_with(|| along(&grid, &path[..=last], way));
                    }
                }
            }
        }
        if let Some(next) = steps[path[CELLS - 1]][rng.below(4)] {
            path[place[next] + 1..].reverse();
        }
        // Now and then the other end moves too, but only along the top.
        if path[CELLS - 1] < SIDE {
            path.reverse();
        }
    }
    found.into_values().collect()
}

/// `grid` with its arrows along `cells`, and `last` on the last of them.
fn along(grid: &Case, cells: &[usize], last: Direction) -> Case {
    let mut case = grid.with_number(cells[0] + 1);
    let ways = cells.windows(2).filter_map(|pair| {
        Direction::ALL.into_iter().find(|&way| grid.step(pair[0], way) == Some(pair[1]))
    });
    for (&cell, way) in cells.iter().zip(ways.chain([last])) {
        case.cells[cell] = way.letter() as u8;
    }
    case
}

#[test]
fn no_answer_is_missing() {
    let answers: std::collections::BTreeSet<_> =
        every_answer().iter().map(super::floor::answer).collect();
    for steps in 1..=100 {
        assert!(answers.contains(&format!("{steps} step(s) to exit")));
        for length in (2..=steps).step_by(2) {
            assert!(answers.contains(&format!(
                "{} step(s) before a loop of {length} step(s)",
                steps - length
            )));
        }
    }
}
