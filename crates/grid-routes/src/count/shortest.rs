//! Counts shortest routes. They never turn back, so the ways to a cell are the sum of the ways to
//! its neighbours that are a step nearer the start, and the maze's width does not matter.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::series;
use crate::budget::{Meter, Metered};
use crate::graph::{Block, Distances, Lattice};

/// The shortest routes through a block of a lattice that has no cell off a shortest route.
pub fn count(
    lattice: &Lattice,
    block: &Block,
    from_start: &Distances,
    meter: &mut Meter,
) -> Metered<BigUint> {
    let mut layer = BTreeMap::from([(block.entry, BigUint::from(1_u8))]);
    let mut memory = meter.empty_claim();
    for distance in from_start.of(block.entry)..from_start.of(block.exit) {
        let limbs = layer.values().map(BigUint::bits).max().unwrap_or(0) as usize / 64 + 2;
        // The next layer is at most three times as large, and takes this one's place bit by bit.
        memory.grow_to(series::bytes(4 * layer.len(), limbs))?;
        for (cell, ways) in std::mem::take(&mut layer) {
            meter.spend(30 + limbs)?;
            for (_, next) in lattice.steps(cell).filter(|step| from_start.of(step.1) > distance) {
                *layer.entry(next).or_default() += &ways;
            }
        }
    }
    Ok(layer.remove(&block.exit).unwrap_or_default())
}
