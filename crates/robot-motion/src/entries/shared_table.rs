//! One visit table for every entry column.
//!
//! The robots walk one after another over the table, and the stamps count on from walk to
//! walk. A robot that meets its own stamp has found a loop. One that meets an older stamp has
//! joined an earlier robot, and shares the rest of its fate. No cell is obeyed twice.

use grid_core::Pos;

use crate::{Floor, Outcome};

/// One robot's walk, kept small because a single row can have millions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    /// The stamps that this robot and the earlier ones have used.
    pub stamps: u32,
    /// The steps to the exit or to the loop.
    pub steps: u32,
    /// The loop's length, or 0 for an exit.
    pub length: u32,
}

impl Walk {
    pub fn outcome(&self) -> Outcome {
        match (self.steps as usize, self.length as usize) {
            (steps, 0) => Outcome::Exit { steps },
            (lead_in, length) => Outcome::Loop { lead_in, length },
        }
    }
}

/// The walk from each column.
pub(super) fn walk_all(floor: &Floor) -> Vec<Walk> {
    let mut stamps = vec![0_u32; floor.rows() * floor.cols()];
    let mut walks: Vec<Walk> = Vec::with_capacity(floor.cols());
    let mut used = 0;
    for col in 0..floor.cols() {
        let (before, mut next) = (used, Some(Pos::new(0, col)));
        while let Some(pos) = next.filter(|&pos| stamps[floor.index(pos)] == 0) {
            used += 1;
            stamps[floor.index(pos)] = used;
            next = floor.next(pos);
        }
        let (steps, length) = match next.map(|pos| stamps[floor.index(pos)]) {
            None => (used - before, 0),
            Some(own) if own > before => (own - 1 - before, used + 1 - own),
            Some(older) => {
                let (steps, length) = fate_from(&walks, older);
                (used - before + steps, length)
            }
        };
        walks.push(Walk { stamps: used, steps, length });
    }
    walks
}

/// The steps and the loop length from the cell that bears `stamp`.
fn fate_from(walks: &[Walk], stamp: u32) -> (u32, u32) {
    let owner = walks.partition_point(|walk| walk.stamps < stamp);
    let before = owner.checked_sub(1).map_or(0, |previous| walks[previous].stamps);
    // A cell past the owner's lead-in is on the loop, no steps away from it.
    (walks[owner].steps.saturating_sub(stamp - 1 - before), walks[owner].length)
}
