//! The textbook search, for measuring how much work a case takes.

use grid_core::Direction;

use super::maze::{find, has_parity, lacks_cells};
use super::models::{ModelSearch, MoveOrder, Rules, orders};
use crate::case::Case;

/// The most steps that the search takes in any order of trying the directions.
pub fn steps(case: &Case, most: u64) -> Option<u64> {
    if case.cells.len() > 64 {
        return None;
    } else if lacks_cells(case) || !has_parity(case) {
        return Some(0);
    }
    // A search that never stops early bounds them all, and for most cases is soon done.
    if let Some(steps) = steps_to_the_end(case, most.min(20_000)) {
        return Some(steps);
    } else if most <= 1000 {
        return None;
    }
    orders().try_fold(0, |worst, order| Some(steps_in_order(case, order, most)?.max(worst)))
}

pub fn steps_in_order(case: &Case, order: MoveOrder, most: u64) -> Option<u64> {
    ModelSearch::new(case, Rules { order, ..Rules::RIGHT }, most).steps()
}

pub fn escapes_in_order(case: &Case, order: MoveOrder) -> bool {
    ModelSearch::new(case, Rules { order, ..Rules::RIGHT }, 100_000).answer() != Some(false)
}

/// With only the distance cut, and going on after a route is found.
pub fn steps_to_the_end(case: &Case, most: u64) -> Option<u64> {
    ModelSearch::new(case, Rules { stops_early: false, ..Rules::RIGHT }, most).steps()
}

/// Whether any program gets through the case at once: one with no cut at all, and one that marks no
/// cell, whose work doubles with each step.
pub fn is_light(case: &Case) -> bool {
    let uncut = Rules { stops_early: false, cuts_distance: false, ..Rules::RIGHT };
    case.cells.len() <= 64
        && ModelSearch::new(case, uncut, 1500).steps().is_some()
        && (case.number <= 12 || ModelSearch::new(case, Rules::RIGHT, 1500).answer() == Some(true))
}

/// Whether a walk that may enter cells again can first reach the door at T.
pub fn has_walk(case: &Case) -> bool {
    let (door, mut here) = (find(case, b'D'), vec![find(case, b'S')]);
    for _ in 0..case.number {
        let steps = here
            .iter()
            .filter(|&&cell| cell != door)
            .flat_map(|&cell| Direction::ALL.map(|way| case.step(cell, way)));
        here = steps.flatten().filter(|&next| case.cells[next] != b'X').collect();
        here.sort_unstable();
        here.dedup();
    }
    here.contains(&door)
}
