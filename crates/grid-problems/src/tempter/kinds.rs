//! The ways to generate a maze. The order of random draws decides what a seed gives, so it must
//! stay.

use std::time::Duration;

use tempter::Budget;

use super::families::{
    blocks, braided, colonnade, open, pillars, rooms, scattered, shelves, staggered,
};
use super::maze::{beeline, find, maze, shortest};
use crate::case::Case;
use crate::problem::{CaseKind, Size};
use crate::random::Rng;
use crate::sampling::wander;

/// The most walls in a `random` maze, per thousand cells. The door can then mostly be reached.
const RANDOM_WALLS_PER_MILLE: usize = 300;
/// The most walls in an `any-time` maze, per thousand cells. The door is then often cut off.
const ANY_TIME_WALLS_PER_MILLE: usize = 600;
/// The statement's largest T.
const LONGEST_TIME: usize = 49;
/// How long the solver may look for the longest time of a `hard` maze.
const HARD_PATIENCE: Duration = Duration::from_secs(60);

pub const KINDS: &[CaseKind] = &[
    CaseKind {
        name: "random",
        about: "up to 30% walls, any time that could fit",
        in_stress: true,
        make: random,
    },
    CaseKind {
        name: "corners",
        about: "start and door in corners",
        in_stress: true,
        make: corners,
    },
    CaseKind {
        name: "detour",
        about: "a time a little past the shortest route",
        in_stress: true,
        make: detour,
    },
    CaseKind {
        name: "planted",
        about: "a long winding route, asked at or near its length",
        in_stress: true,
        make: planted,
    },
    CaseKind {
        name: "sealed",
        about: "a door that is walled off, or all but",
        in_stress: true,
        make: sealed,
    },
    CaseKind {
        name: "any-time",
        about: "up to 60% walls, any time up to 49",
        in_stress: true,
        make: any_time,
    },
    CaseKind {
        name: "hard",
        about: "nearly open, at the longest time or two beyond",
        in_stress: false,
        make: hard,
    },
    CaseKind {
        name: "random10",
        about: "large-maze family: 10% walls",
        in_stress: false,
        make: scattered::<10>,
    },
    CaseKind {
        name: "random20",
        about: "large-maze family: 20% walls",
        in_stress: false,
        make: scattered::<20>,
    },
    CaseKind {
        name: "random30",
        about: "large-maze family: 30% walls",
        in_stress: false,
        make: scattered::<30>,
    },
    CaseKind {
        name: "braided",
        about: "large-maze family: corridors with some loops",
        in_stress: false,
        make: braided,
    },
    CaseKind {
        name: "rooms",
        about: "large-maze family: rooms joined by doorways",
        in_stress: false,
        make: rooms,
    },
    CaseKind {
        name: "open",
        about: "large-maze family: at most three walls",
        in_stress: false,
        make: open,
    },
    CaseKind {
        name: "pillars",
        about: "large-maze family: a grid of single walls",
        in_stress: false,
        make: pillars,
    },
    CaseKind {
        name: "blocks",
        about: "large-maze family: streets between square blocks",
        in_stress: false,
        make: blocks,
    },
    CaseKind {
        name: "shelves",
        about: "large-maze family: aisles between rows of shelves",
        in_stress: false,
        make: shelves,
    },
    CaseKind {
        name: "colonnade",
        about: "large-maze family: a pillar in every second row and third column",
        in_stress: false,
        make: colonnade,
    },
    CaseKind {
        name: "staggered",
        about: "large-maze family: a colonnade with every other row of pillars shifted",
        in_stress: false,
        make: staggered,
    },
];

/// A start, a door and `walls` walls in random places.
fn strewn(rng: &mut Rng, size: Size, walls: usize) -> Case {
    let mut case = Case::filled(size, b'.');
    for cell in case.cells.iter_mut().skip(2).take(walls) {
        *cell = b'X';
    }
    case.cells[..2].copy_from_slice(b"SD");
    rng.shuffle(&mut case.cells);
    case
}

pub fn random(rng: &mut Rng, size: Size) -> Case {
    let cells = size.0 * size.1;
    let walls = cells * rng.below(RANDOM_WALLS_PER_MILLE) / 1000;
    Case { number: rng.within(1..=cells), ..strewn(rng, size, walls) }
}

pub fn corners(rng: &mut Rng, size: Size) -> Case {
    let mut case = random(rng, size);
    let cells = case.cells.len();
    let mut corners = vec![0, size.1 - 1, cells - size.1, cells - 1];
    corners.sort_unstable();
    corners.dedup();
    rng.shuffle(&mut corners);
    for (letter, &corner) in b"SD".iter().zip(&corners) {
        let from = find(&case, *letter);
        case.cells.swap(from, corner);
    }
    Case { number: beeline(&case, corners[0], corners[1]) + 2 * rng.below(cells / 3 + 1), ..case }
}

pub fn detour(rng: &mut Rng, size: Size) -> Case {
    /// The steps past the shortest route. Most are even, since parity alone refuses an odd number.
    const EXTRA_STEPS: [usize; 8] = [0, 1, 2, 2, 4, 4, 6, 8];
    let case = random(rng, size);
    let least = shortest(&case).unwrap_or(1);
    Case { number: least + rng.pick(&EXTRA_STEPS).unwrap_or(0), ..case }
}

pub fn planted(rng: &mut Rng, size: Size) -> Case {
    /// How far T is from the planted route's length. It is often exact, so that many answers are
    /// YES.
    const OFFSETS: [isize; 7] = [0, 0, 0, -2, -1, 1, 2];
    let mut case = Case::filled(size, b'X');
    let cells = case.cells.len();
    let start = rng.below(cells);
    let most_cells = rng.within(2..=2 * cells);
    let route = wander(rng, &case, start, most_cells);
    for &cell in &route {
        case.cells[cell] = b'.';
    }
    for _ in 0..rng.below(3) {
        case.cells[rng.below(cells)] = b'.';
    }
    case.cells[start] = b'S';
    case.cells[route[route.len() - 1]] = b'D';
    let time = (route.len() - 1).saturating_add_signed(rng.pick(&OFFSETS).unwrap_or(0));
    Case { number: time.max(1), ..case }
}

pub fn sealed(rng: &mut Rng, size: Size) -> Case {
    let mut case = random(rng, size);
    let around: Vec<_> =
        case.neighbours(find(&case, b'D')).filter(|&cell| case.cells[cell] != b'S').collect();
    for &cell in around.iter().skip(rng.below(2)) {
        case.cells[cell] = b'X';
    }
    case
}

pub fn any_time(rng: &mut Rng, size: Size) -> Case {
    let walls = size.0 * size.1 * rng.below(ANY_TIME_WALLS_PER_MILLE) / 1000;
    Case { number: rng.within(1..=LONGEST_TIME), ..strewn(rng, size, walls) }
}

/// A nearly open maze, at its longest time or two steps beyond. Past about 32×32 the longest time
/// may not be found within [`HARD_PATIENCE`], and then the case depends on the machine's speed.
pub fn hard(rng: &mut Rng, size: Size) -> Case {
    let walls = rng.below(4);
    let case = strewn(rng, size, walls);
    let budget = Budget::default().time_limit(HARD_PATIENCE);
    let longest = maze(&case)
        .all_times_within(&budget, |_| {})
        .ok()
        .and_then(|times| times.working().last().copied());
    Case { number: longest.unwrap_or(1) as usize + 2 * rng.below(2), ..case }
}

/// A nearly open maze of the statement's largest size, at its longest time or the one before.
pub fn costly(rng: &mut Rng) -> Case {
    let walls = rng.below(3);
    let case = strewn(rng, (6, 6), walls);
    let times = maze(&case).all_times().working().to_vec();
    case.with_number(rng.pick(&times[times.len().saturating_sub(2)..]).unwrap_or(1) as usize)
}
