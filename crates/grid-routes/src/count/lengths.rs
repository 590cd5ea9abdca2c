//! The lengths of route that matter in a block, and how many steps a partial route still needs.
//!
//! The undecided edges must form paths that join the state's loose ends, and the entry and exit if
//! the frontier has not met them, in pairs. Three lower bounds on their steps follow:
//!
//! - Each path has at least one step.
//! - A step changes a cell's distance from either end of the maze by at most one, so a path is at
//!   least as long as the difference at its ends. The least sum of such differences pairs the ends
//!   in sorted order. A step changes the row or the column and never both, so those two sums add.
//! - While there are pieces to take in, the entry and the exit are each paired with a loose end.

use std::ops::RangeInclusive;

use crate::frontier::{EdgeSweep, WIDEST};
use crate::graph::{Graph, PerVertex};

pub struct Lengths {
    pub shortest: usize,
    pub detours: RangeInclusive<usize>,
    /// The place of each vertex.
    pub places: PerVertex<Place>,
}

/// Measures of a cell, each of which a step changes by at most one. For that to hold, the distance
/// from one end is by ways that may pass the other.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub from_start: u32,
    pub to_door: u32,
    pub row: u32,
    pub col: u32,
}

/// A loose end in each slot of the frontier, and the block's own two ends.
const MOST_ENDS: usize = WIDEST + 3;

impl Lengths {
    /// No fewer steps finish a route from `state`, whose loose ends must be joined in pairs.
    pub fn least_to_come(&self, graph: &Graph, sweep: &EdgeSweep, state: usize) -> u32 {
        let unmet = [graph.start, graph.door].into_iter().filter(|&end| !sweep.has_entered(end));
        let (mut ends, mut len) = ([Place::default(); MOST_ENDS], 0);
        for vertex in sweep.loose_ends(state).chain(unmet.clone()) {
            ends[len] = self.places[vertex];
            len += 1;
        }
        let ends = &ends[..len];
        let by_distance = gaps(ends, |end| end.from_start).max(gaps(ends, |end| end.to_door));
        let by_position = gaps(ends, |end| end.row) + gaps(ends, |end| end.col);
        let by_pairs = by_distance.max(by_position).max(len as u32 / 2);
        match ends {
            [loose @ .., entry, exit] if unmet.count() == 2 && !loose.is_empty() => {
                let out = loose.iter().map(|end| end.from_start.abs_diff(entry.from_start)).min();
                let back = loose.iter().map(|end| end.to_door.abs_diff(exit.to_door)).min();
                by_pairs.max(out.unwrap_or(0) + back.unwrap_or(0) + len as u32 / 2 - 2)
            }
            _ => by_pairs,
        }
    }
}

/// The least sum of differences in `measure` when `ends` are paired, which is to pair them in order.
fn gaps(ends: &[Place], measure: impl Fn(&Place) -> u32) -> u32 {
    let values = &mut [0; MOST_ENDS][..ends.len()];
    values.iter_mut().zip(ends).for_each(|(value, end)| *value = measure(end));
    values.sort_unstable();
    values.chunks_exact(2).map(|pair| pair[1] - pair[0]).sum()
}
