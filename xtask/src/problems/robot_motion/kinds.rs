use grid_core::Direction;

use crate::case::Case;
use crate::dice::Dice;
use crate::problems::making::wander;
use crate::problems::{Kind, Size};

pub const KINDS: &[Kind] = &[
    Kind { name: "random", about: "any arrows and any entry", in_stress: true, make: random },
    Kind {
        name: "long-exit",
        about: "a winding walk that leaves by any side",
        in_stress: true,
        make: long_exit,
    },
    Kind {
        name: "long-loop",
        about: "a winding walk that bites its own tail",
        in_stress: true,
        make: long_loop,
    },
    Kind {
        name: "entry-loop",
        about: "a loop through or beside the entry cell",
        in_stress: true,
        make: entry_loop,
    },
    Kind {
        name: "edge-entry",
        about: "the first or last column as the entry",
        in_stress: true,
        make: edge_entry,
    },
    Kind {
        name: "snake",
        about: "a walk through every cell, row by row",
        in_stress: true,
        make: snake,
    },
    Kind {
        name: "ring",
        about: "a loop through every cell, if a side is even",
        in_stress: true,
        make: ring,
    },
];

pub fn random(dice: &mut Dice, size: Size) -> Case {
    let mut case = Case::filled(size, b'N');
    case.cells.fill_with(|| b"NESW"[dice.below(4)]);
    Case { number: dice.within(1..=size.1), ..case }
}

/// Random arrows, but for a winding walk from the entry, which is returned too.
fn winding(dice: &mut Dice, size: Size) -> (Case, Vec<usize>) {
    let mut case = random(dice, size);
    let most_cells = dice.within(1..=2 * case.cells.len());
    let walk = wander(dice, &case, case.number - 1, most_cells);
    for pair in walk.windows(2) {
        point(&mut case, pair[0], Some(pair[1]), dice);
    }
    (case, walk)
}

/// Points the arrow at `from` to `to`, or off the grid, if that is possible.
fn point(case: &mut Case, from: usize, to: Option<usize>, dice: &mut Dice) {
    let ways: Vec<_> =
        Direction::ALL.into_iter().filter(|&way| case.step(from, way) == to).collect();
    if let Some(way) = dice.pick(&ways) {
        case.cells[from] = way.letter() as u8;
    }
}

pub fn long_exit(dice: &mut Dice, size: Size) -> Case {
    let (mut case, walk) = winding(dice, size);
    let last = walk.iter().rev().find(|&&cell| case.neighbours(cell).count() < 4);
    point(&mut case, *last.unwrap_or(&walk[0]), None, dice);
    case
}

pub fn long_loop(dice: &mut Dice, size: Size) -> Case {
    let (mut case, walk) = winding(dice, size);
    let last = walk[walk.len() - 1];
    let knots: Vec<_> = case.neighbours(last).filter(|cell| walk.contains(cell)).collect();
    point(&mut case, last, dice.pick(&knots), dice);
    case
}

pub fn entry_loop(dice: &mut Dice, size: Size) -> Case {
    let (mut case, walk) = winding(dice, size);
    let lead_in = dice.below(walk.len().min(2));
    let around: Vec<_> =
        case.neighbours(walk[lead_in]).filter(|cell| walk[lead_in..].contains(cell)).collect();
    if let Some(last) = dice.pick(&around) {
        point(&mut case, last, Some(walk[lead_in]), dice);
    }
    case
}

pub fn edge_entry(dice: &mut Dice, size: Size) -> Case {
    Case { number: [1, size.1][dice.below(2)], ..random(dice, size) }
}

pub fn snake(_: &mut Dice, size: Size) -> Case {
    let mut case = Case::filled(size, b'E');
    for (row, cells) in case.cells.chunks_mut(size.1).enumerate() {
        cells.fill(b"EW"[row % 2]);
        cells[[size.1 - 1, 0][row % 2]] = b'S';
    }
    case
}

/// A snake in all but the first column, which leads back up.
pub fn ring(dice: &mut Dice, (rows, cols): Size) -> Case {
    if rows % 2 == 1 && cols % 2 == 0 {
        let lying = ring(dice, (cols, rows));
        let turned = |cell: usize| match lying.cells[cell % cols * rows + cell / cols] {
            b'N' => b'W',
            b'W' => b'N',
            b'S' => b'E',
            _ => b'S',
        };
        return Case {
            rows,
            cols,
            number: dice.within(1..=cols),
            cells: (0..rows * cols).map(turned).collect(),
        };
    }
    let mut case = snake(dice, (rows, cols));
    for (row, cells) in case.cells.chunks_mut(cols).enumerate().skip(1) {
        cells[0] = b'N';
        if row % 2 == 1 && row + 1 < rows && cols > 1 {
            cells[1] = b'S';
        }
    }
    Case { number: dice.within(1..=cols), ..case }
}
