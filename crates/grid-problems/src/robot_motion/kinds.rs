//! The ways to generate a floor of arrows. The order of random draws decides what a seed gives, so
//! it must stay.

use grid_core::Direction;

use crate::case::Case;
use crate::problem::{CaseKind, Size};
use crate::random::Rng;
use crate::sampling::wander;

pub const KINDS: &[CaseKind] = &[
    CaseKind { name: "random", about: "any arrows and any entry", in_stress: true, make: random },
    CaseKind {
        name: "long-exit",
        about: "a winding walk that leaves by any side",
        in_stress: true,
        make: long_exit,
    },
    CaseKind {
        name: "long-loop",
        about: "a winding walk that bites its own tail",
        in_stress: true,
        make: long_loop,
    },
    CaseKind {
        name: "entry-loop",
        about: "a loop through or beside the entry cell",
        in_stress: true,
        make: entry_loop,
    },
    CaseKind {
        name: "edge-entry",
        about: "the first or last column as the entry",
        in_stress: true,
        make: edge_entry,
    },
    CaseKind {
        name: "snake",
        about: "a walk through every cell, row by row",
        in_stress: true,
        make: snake,
    },
    CaseKind {
        name: "ring",
        about: "a loop through every cell, if a side is even",
        in_stress: true,
        make: ring,
    },
];

pub fn random(rng: &mut Rng, size: Size) -> Case {
    let mut case = Case::filled(size, b'N');
    case.cells.fill_with(|| b"NESW"[rng.below(4)]);
    Case { number: rng.within(1..=size.1), ..case }
}

/// Random arrows, but for a winding walk from the entry, which is returned too.
fn winding(rng: &mut Rng, size: Size) -> (Case, Vec<usize>) {
    let mut case = random(rng, size);
    let most_cells = rng.within(1..=2 * case.cells.len());
    let walk = wander(rng, &case, case.number - 1, most_cells);
    for pair in walk.windows(2) {
        point(&mut case, pair[0], Some(pair[1]), rng);
    }
    (case, walk)
}

/// Points the arrow at `from` to `to`, or off the grid, if that is possible.
fn point(case: &mut Case, from: usize, to: Option<usize>, rng: &mut Rng) {
    let ways: Vec<_> =
        Direction::ALL.into_iter().filter(|&way| case.step(from, way) == to).collect();
    if let Some(way) = rng.pick(&ways) {
        case.cells[from] = way.letter() as u8;
    }
}

pub fn long_exit(rng: &mut Rng, size: Size) -> Case {
    let (mut case, walk) = winding(rng, size);
    let last = walk.iter().rev().find(|&&cell| case.neighbours(cell).count() < 4);
    point(&mut case, *last.unwrap_or(&walk[0]), None, rng);
    case
}

pub fn long_loop(rng: &mut Rng, size: Size) -> Case {
    let (mut case, walk) = winding(rng, size);
    let last = walk[walk.len() - 1];
    let knots: Vec<_> = case.neighbours(last).filter(|cell| walk.contains(cell)).collect();
    point(&mut case, last, rng.pick(&knots), rng);
    case
}

pub fn entry_loop(rng: &mut Rng, size: Size) -> Case {
    let (mut case, walk) = winding(rng, size);
    let lead_in = rng.below(walk.len().min(2));
    let around: Vec<_> =
        case.neighbours(walk[lead_in]).filter(|cell| walk[lead_in..].contains(cell)).collect();
    if let Some(last) = rng.pick(&around) {
        point(&mut case, last, Some(walk[lead_in]), rng);
    }
    case
}

pub fn edge_entry(rng: &mut Rng, size: Size) -> Case {
    Case { number: [1, size.1][rng.below(2)], ..random(rng, size) }
}

pub fn snake(_: &mut Rng, size: Size) -> Case {
    let mut case = Case::filled(size, b'E');
    for (row, cells) in case.cells.chunks_mut(size.1).enumerate() {
        if row % 2 == 0 {
            cells[size.1 - 1] = b'S';
        } else {
            cells.fill(b'W');
            cells[0] = b'S';
        }
    }
    case
}

/// A snake in all but the first column, which leads back up.
pub fn ring(rng: &mut Rng, (rows, cols): Size) -> Case {
    if rows % 2 == 1 && cols % 2 == 0 {
        // The snake closes only with an even number of rows, so that ring is made and transposed.
        let lying = ring(rng, (cols, rows));
        let turned = |cell: usize| match lying.cells[cell % cols * rows + cell / cols] {
            b'N' => b'W',
            b'W' => b'N',
            b'S' => b'E',
            _ => b'S',
        };
        return Case {
            rows,
            cols,
            number: rng.within(1..=cols),
            cells: (0..rows * cols).map(turned).collect(),
        };
    }
    let mut case = snake(rng, (rows, cols));
    for (row, cells) in case.cells.chunks_mut(cols).enumerate().skip(1) {
        cells[0] = b'N';
        if row % 2 == 1 && row + 1 < rows && cols > 1 {
            cells[1] = b'S';
        }
    }
    Case { number: rng.within(1..=cols), ..case }
}
