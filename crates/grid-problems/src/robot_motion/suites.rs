//! The tests of Robot Motion. Most are named for the mistake or the edge that they try.

use grid_core::Direction;

use super::coverage::every_answer;
use super::floor::{exit_side, lead_in, visited};
use super::kinds::{edge_entry, entry_loop, long_exit, long_loop, random, ring, snake};
use super::mistakes::{needs_two_digits, wraps_onto_walk};
use crate::case::Case;
use crate::problem::{Size, Suite};
use crate::random::Rng;
use crate::sampling::sift;

fn some(count: usize, make: fn(&mut Rng, Size) -> Case, keep: impl Fn(&Case) -> bool) -> Vec<Case> {
    sift(1, count, 1..=10, make, keep)
}

/// Whether the cell that closes the loop has a neighbour that was visited earlier than the one
/// before it, which misleads a program that guesses the loop's start.
fn has_early_neighbour(case: &Case) -> bool {
    let cells = visited(case);
    lead_in(case).is_some_and(|steps| {
        case.neighbours(cells[steps]).any(|next| cells[..steps.saturating_sub(1)].contains(&next))
    })
}

pub fn judge() -> Suite {
    let rng = &mut Rng::new(1);
    let full_walk = snake(rng, (10, 10));
    let full_loop = ring(rng, (10, 10));
    let every_side = [0, 9, 90, 99, 4, 40, 49, 94].into_iter().flat_map(|cell: usize| {
        // The robot goes straight down its column, and turns at `cell`.
        let down = Case::filled((10, 10), b'S').with_number(cell % 10 + 1);
        b"NESW".map(|arrow| down.with_cell(cell, arrow))
    });
    let covers_all = |case: &Case| visited(case).len() == 100;
    vec![
        (
            "sample",
            vec![Case::of("NEESWE WWWESS SNWWWW", 5), Case::of("SESWE EESNW NWEEN EWSEN", 1)],
        ),
        ("three-by-four", vec![Case::of("ESWN NEES WWNE", 1), Case::of("SWWN EESE NNWS", 3)]),
        ("loop-at-entry", some(20, entry_loop, |case| lead_in(case) == Some(0))),
        ("loop-beside-entry", some(30, entry_loop, |case| lead_in(case) == Some(1))),
        ("loop-start-guessed", some(20, long_loop, has_early_neighbour)),
        ("exit-north", some(20, long_exit, |case| exit_side(case) == Some(Direction::North))),
        ("table-before-bounds", some(20, long_exit, |case| wraps_onto_walk(case, case.cols))),
        ("table-of-10-before-bounds", some(20, long_exit, |case| wraps_onto_walk(case, 10))),
        ("entry-column-10", some(20, edge_entry, needs_two_digits)),
        ("every-corner-and-side", every_side.collect()),
        ("one-cell", ["N", "E", "S", "W"].map(|arrow| Case::of(arrow, 1)).into()),
        ("one-row", some(40, long_exit, |case| case.rows == 1)),
        ("one-column", some(40, long_loop, |case| case.cols == 1)),
        (
            "walk-through-all-100",
            [vec![full_walk.clone()], some(5, long_exit, covers_all)].concat(),
        ),
        (
            "loop-through-all-100",
            [vec![full_loop.clone()], some(10, long_loop, covers_all)].concat(),
        ),
        (
            "small-after-large",
            vec![full_walk.clone(), Case::of("E", 1), full_loop.clone(), Case::of("ES WS", 1)],
        ),
        ("largest-twice", vec![full_walk.clone(), full_walk, full_loop.clone(), full_loop]),
        ("every-answer", every_answer()),
        ("random", some(500, random, |_| true)),
        ("many-cases", sift(1, 15_000, 1..=2, random, |_| true)),
    ]
}

pub fn extended() -> Suite {
    let rng = &mut Rng::new(1);
    vec![
        ("long-snake", vec![snake(rng, (200, 300))]),
        ("long-ring", vec![ring(rng, (120, 131))]),
        ("thin", vec![snake(rng, (1, 5000)), ring(rng, (2, 3000)), snake(rng, (700, 1))]),
        ("past-the-statement", sift(1, 30, 11..=40, long_loop, |_| true)),
    ]
}
