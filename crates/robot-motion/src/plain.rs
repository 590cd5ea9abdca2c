//! **Start here.** The step-indexed visit table, as a contestant would write it.
//!
//! Each cell is stamped with the steps made before the robot first stands on it. A cell has one
//! arrow, so from the first stamped cell that the robot meets, it must repeat itself: the stamp
//! is the length of the lead-in, and the steps since then are the loop.
//!
//! ```text
//! E E S      0 1 2
//! . N W      . 4 3      step 5 meets stamp 1: 1 step before a loop of 5 - 1 = 4
//! ```
//!
//! ```
//! use robot_motion::{Outcome, plain};
//!
//! let mut stamps = Vec::new();
//! let outcome = plain::walk(&"EES \n NNW".parse()?, 1, |step| stamps.push(step.stamp))?;
//! assert_eq!(stamps, [0, 1, 2, 3, 4, 1]);
//! assert_eq!(outcome, Outcome::Loop { lead_in: 1, length: 4 });
//! # Ok::<(), robot_motion::Error>(())
//! ```
//!
//! `--trace` and the page run this code. [`Floor::solve`] and the command use tuned forms of the same
//! table, which [the crate's page](crate#which-method-answers-when) lists.

use grid_core::{Direction, Pos};

use crate::{Error, Floor, Outcome};

/// Not 0: that is the entry cell's stamp.
const NOT_YET: u32 = u32::MAX;

/// The robot on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where it stands.
    pub cell: Pos,
    /// What the cell tells it.
    pub arrow: Direction,
    /// The steps that it has made.
    pub steps: usize,
    /// The cell's stamp: less than `steps` if the robot has been here before.
    pub stamp: usize,
}

/// Follows the arrows from column `entry`, and tells `observer` of each cell on the way.
///
/// # Errors
/// If there is no such column.
pub fn walk(floor: &Floor, entry: usize, mut observer: impl FnMut(Step)) -> Result<Outcome, Error> {
    let mut cell = floor.entrance(entry)?;
    let mut stamps = vec![NOT_YET; floor.rows() * floor.cols()];
    let mut steps = 0;
    loop {
        let place = cell.row * floor.cols() + cell.col;
        if stamps[place] == NOT_YET {
            stamps[place] = steps as u32;
        }
        let (stamp, arrow) = (stamps[place] as usize, floor.arrow(cell));
        observer(Step { cell, arrow, steps, stamp });
        if stamp < steps {
            return Ok(Outcome::Loop { lead_in: stamp, length: steps - stamp });
        }
        steps += 1;
        // The bounds come first: past a side, the table would show a cell of another row.
        match cell.step(arrow) {
            Some(next) if next.row < floor.rows() && next.col < floor.cols() => cell = next,
            _ => return Ok(Outcome::Exit { steps }),
        }
    }
}
