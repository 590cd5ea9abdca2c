//! Counts the routes across open squares, one process each, in turns with Graphillion.

use std::path::Path;

use anyhow::Result;

use super::inputs::open_square;
use super::race::{self, Program};
use crate::workspace;

const SIDES: [usize; 6] = [11, 12, 13, 14, 15, 16];
/// Beyond this side, Graphillion takes several gigabytes.
const PEERS_LAST_SIDE: usize = 13;
/// How often each program is timed; the median counts.
const RUNS: u16 = 3;

/// Prints the times for each side. Returns whether the counts agree.
pub fn run(solver: &Path, scratch: &Path) -> Result<bool> {
    let ours = Program::new("tempter", solver, &["--count-all", "--jobs=1"]);
    let theirs = Program::python("Graphillion", "graphillion", include_str!("counting.py"), &[]);

    println!("side       ours  Graphillion   speed  routes");
    let (input, mut agreed) = (scratch.join("counting.in"), true);
    for side in SIDES {
        workspace::write(&input, open_square(side))?;
        let mut programs = vec![ours.reading(&input)];
        if side <= PEERS_LAST_SIDE {
            programs.extend(theirs.as_ref().map(|theirs| theirs.reading(&input)));
        }
        let counts = race::answers(&programs)?;
        let routes = &counts[0];
        let differ = counts.iter().any(|count| count != routes);
        let times = race::medians(&programs, RUNS)?;
        let [their_time, speed] = times.get(1).map_or(["-".into(), "-".into()], |time| {
            [format!("{time:.3} s"), format!("{:.0}×", time / times[0])]
        });
        let mark = if differ { "  DIFFER" } else { "" };
        println!("{side:>4}{:>9.3} s{their_time:>13}{speed:>8}  {routes}{mark}", times[0]);
        agreed &= !differ;
    }
    Ok(agreed)
}
