//! The solver for mazes that the small search does not settle.

mod backtrack;

use crate::lattice::Lattice;
use crate::ledger::Ledger;
use crate::meter::{Meter, Metered};

/// Works until every time in `ledger` is settled.
pub(crate) fn settle(ledger: &mut Ledger, meter: &mut Meter) -> Metered {
    if ledger.is_settled() {
        return Ok(());
    }
    meter.require(ledger.maze.size() * Lattice::BYTES_PER_CELL)?;
    let mut lattice = Lattice::new(ledger.maze, meter)?;
    let mut usable = 0;
    lattice.keep_chain(meter, |block| usable += block.cells.len())?;
    ledger.refute_from(usable + 1);
    let to_door = lattice.distances(lattice.door, meter)?;
    backtrack::Backtrack::new(&lattice, &to_door).run(ledger, meter, u64::MAX)
}
