//! Removes the cells that no wanted route can use, and refutes what counting can.
//!
//! - A cell whose distances from the start and to the door add up to more than the highest open
//!   time is on no route that short.
//! - A route passes through the chain of blocks between start and door, and no other.
//! - Within each block it alternates colours from the block's entry to its exit, so the scarcer
//!   colour bounds that part, and the parts add up.

use crate::budget::{Meter, Metered};
use crate::graph::{Block, Cell, Distances, Lattice};
use crate::layout::Layout;
use crate::ledger::Ledger;

/// One part in this many is the top of the range of times.
const TOP_SHARE: usize = 256;

/// What is left of a maze.
pub struct Reduced {
    pub lattice: Lattice,
    pub to_door: Distances,
    /// Whether some open time needs nearly every cell that the colours allow.
    pub is_about_the_top: bool,
}

/// `None` if this settles every time.
pub fn reduce(layout: &Layout, ledger: &mut Ledger, meter: &mut Meter) -> Metered<Option<Reduced>> {
    if ledger.is_settled() {
        return Ok(None);
    }
    let mut lattice = Lattice::new(layout, meter)?;
    let to_door = lattice.to_door(meter)?;
    let shortest = to_door.get(layout.start).unwrap_or(usize::MAX);
    ledger.refute_unless(|time| time >= shortest);
    if ledger.wants(shortest) {
        ledger.record(lattice.shortest_route(&to_door));
    }
    if ledger.is_settled() {
        return Ok(None);
    }
    lattice.keep_within(ledger.highest(), [&lattice.out_from_start(meter)?, &to_door], meter)?;
    let mut bound = 0;
    lattice.keep_chain(meter, |lattice, block| bound += most_steps(lattice, block))?;
    ledger.refute_from(bound + 1);
    (meter.standing.longest, meter.standing.bound) = (shortest, bound);
    let is_about_the_top = bound - ledger.highest() <= 1 + bound / TOP_SHARE;
    Ok((!ledger.is_settled()).then_some(Reduced { lattice, to_door, is_about_the_top }))
}

fn most_steps(lattice: &Lattice, block: &Block) -> usize {
    let is_like_entry = |cell: Cell| lattice.is_black(cell) == lattice.is_black(block.entry);
    let like = block.cells.iter().filter(|&&cell| is_like_entry(cell)).count();
    let unlike = block.cells.len() - like;
    if is_like_entry(block.exit) { 2 * like.min(unlike) } else { 2 * (like + 1).min(unlike) - 1 }
}
