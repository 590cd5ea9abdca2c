//! The walk over a step-indexed visit table.
//!
//! Each cell is stamped with the step at which the robot first stands on it. A cell has one
//! arrow, so from the first stamped cell that the robot meets, it must repeat itself: the stamp
//! is the length of the lead-in, and the steps since then are the loop.
//!
//! ```text
//! E E S      0 1 2
//! . N W      . 4 3      step 5 meets stamp 1: 1 step before a loop of 5 - 1 = 4
//! ```
//!
//! A stamp is one byte, because on a large grid fresh memory costs more than the walk. There a
//! stamp names a *leg* of many steps, and the exact step is found by walking that leg again,
//! which adds less than a hundredth of the grid.

use grid_core::Pos;

use crate::{Floor, Outcome};

/// Stamps run from 1 to this; 0 is a cell not yet visited.
const LEGS: usize = 128;

#[inline]
pub(crate) fn outcome(floor: &Floor, start: Pos) -> Outcome {
    if floor.rows() * floor.cols() <= LEGS { by_steps(floor, start) } else { by_legs(floor, start) }
}

#[inline]
fn by_steps(floor: &Floor, start: Pos) -> Outcome {
    let mut stamps = [0_u8; LEGS];
    let mut steps = 0;
    for pos in floor.walk(start) {
        let stamp = &mut stamps[floor.index(pos)];
        if *stamp != 0 {
            let lead_in = usize::from(*stamp) - 1;
            return Outcome::Loop { lead_in, length: steps - lead_in };
        }
        steps += 1;
        *stamp = steps as u8;
    }
    Outcome::Exit { steps }
}

fn by_legs(floor: &Floor, start: Pos) -> Outcome {
    let mut stamps = vec![0_u8; floor.rows() * floor.cols()];
    let leg_length = stamps.len().div_ceil(LEGS);
    let mut leg_starts = Vec::with_capacity(LEGS + 1);
    let (mut pos, mut steps) = (start, 0);
    loop {
        leg_starts.push(pos);
        let leg = leg_starts.len() as u8;
        for _ in 0..leg_length {
            let stamp = &mut stamps[floor.index(pos)];
            if *stamp != 0 {
                let leg = usize::from(*stamp) - 1;
                let into_leg = floor.walk(leg_starts[leg]).take_while(|&cell| cell != pos).count();
                let lead_in = leg * leg_length + into_leg;
                return Outcome::Loop { lead_in, length: steps - lead_in };
            }
            *stamp = leg;
            steps += 1;
            match floor.stride(pos) {
                Some(next) => pos = next,
                None => return Outcome::Exit { steps },
            }
        }
    }
}
