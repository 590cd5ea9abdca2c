//! A quick try before the search: take a shortest route and push it sideways into free cells, two
//! steps at a time.
//!
//! ```text
//! . .        a ─ b
//!            │   │
//! u ─ v      u   v
//! ```
//!
//! A detour flips the four sides of a square. With the route held as two words of links, a few
//! shifts find every square that allows one. Running out of squares proves nothing, but most
//! routes that exist are found at a fraction of the search's cost.

use std::mem;

use grid_core::Direction;

use super::Glance;
use super::board::Board;
use super::mask::Mask;

/// A door that is more steps away is rare, and is left to the search.
const FARTHEST: usize = 20;

/// A route, as the links between its cells.
#[derive(Clone, Copy)]
pub(crate) struct Links {
    /// The cells that are linked to their eastern neighbour.
    east: u64,
    /// The cells that are linked to their southern neighbour.
    south: u64,
    start: u64,
    row_shift: u32,
}

/// Tries for a route of `time` steps from the cell `start`. `time` has the right parity.
#[expect(clippy::inline_always, reason = "a call would pass the board through memory")]
#[inline(always)]
pub(super) fn try_route(board: &Board<u64>, start: u64, time: usize) -> Glance {
    let mut within = [0; FARTHEST];
    let Some(shortest) = flood(board, start, &mut within[..time.min(FARTHEST)]) else {
        return if time <= FARTHEST { Glance::No } else { Glance::Unsure };
    };
    let (mut links, mut free) = trace_back(board, start, &within[..shortest]);
    for _ in 0..(time - shortest) / 2 {
        let Some(taken) = links.add_detour(board, free) else { return Glance::Unsure };
        free &= !taken;
    }
    Glance::Yes(links)
}

/// The steps of a shortest route, unless they are more than `within` has places. For each `k`
/// below that, `within[k]` gets the cells that are at most `k` steps from the start.
#[inline]
fn flood(board: &Board<u64>, start: u64, within: &mut [u64]) -> Option<usize> {
    let mut reached = start;
    for (steps, slot) in (1..).zip(within) {
        *slot = reached;
        reached |= board.beside(reached) & board.open;
        if reached.meets(board.door) {
            return Some(steps);
        }
    }
    None
}

/// A shortest route, found from the door back, and the cells that it leaves free.
#[inline]
fn trace_back(board: &Board<u64>, start: u64, within: &[u64]) -> (Links, u64) {
    let (mut cell, mut route) = (board.door, board.door);
    for &nearer in within.iter().rev() {
        cell = lowest_bit(board.beside(cell) & nearer);
        route |= cell;
    }
    // Two cells of a shortest route are neighbours only if it steps from one to the other.
    let [south, east] = pairs(board, route);
    (Links { east, south, start, row_shift: board.row_shift }, board.open & !route)
}

/// Those of `cells` whose southern neighbour is among them, and those whose eastern one is.
#[inline]
fn pairs(board: &Board<u64>, cells: u64) -> [u64; 2] {
    let [moved_north, _, _, moved_west] = board.shifted(cells);
    [cells & moved_north, cells & moved_west]
}

#[inline]
fn lowest_bit(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

impl Links {
    /// Flips a square that has a link on one side and two `free` cells on the other, if there is
    /// one, and returns its cells.
    #[inline]
    fn add_detour(&mut self, board: &Board<u64>, free: u64) -> Option<u64> {
        let north_of = |cells| board.shifted(cells)[Direction::North as usize];
        let west_of = |cells| board.shifted(cells)[Direction::West as usize];
        let [free_south, free_east] = pairs(board, free);
        // A square goes by its north-western cell.
        let squares = self.east & north_of(free_east)
            | free_east & north_of(self.east)
            | self.south & west_of(free_south)
            | free_south & west_of(self.south);
        let corner = lowest_bit(squares);
        let (left_side, top_side) = (corner | corner << self.row_shift, corner | corner << 1);
        self.east ^= left_side;
        self.south ^= top_side;
        (squares != 0).then_some(left_side | left_side << 1)
    }

    /// The cells that `cell` is linked to.
    #[inline]
    pub fn beside(self, cell: u64) -> u64 {
        self.above_and_below(cell) | (cell & self.east) << 1 | (cell >> 1) & self.east
    }

    #[inline]
    fn above_and_below(self, cell: u64) -> u64 {
        (cell & self.south) << self.row_shift | (cell >> self.row_shift) & self.south
    }

    /// The first `steps` moves from the start.
    #[inline]
    pub fn moves(self, steps: usize) -> impl Iterator<Item = Direction> {
        use Direction::{East, North, South, West};
        const BY_AXIS: [[Direction; 2]; 2] = [[West, East], [North, South]];
        let (mut cell, mut last) = (self.start, 0);
        (0..steps).map(move |_| {
            let (next, upright) = (self.beside(cell) & !last, self.above_and_below(cell));
            last = mem::replace(&mut cell, next);
            BY_AXIS[usize::from(next.meets(upright))][usize::from(next > last)]
        })
    }
}
