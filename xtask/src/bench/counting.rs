//! Counts the routes across open squares, one process each, in turns with Graphillion.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::process::{command, python};
use crate::workspace;

const SIDES: [usize; 6] = [11, 12, 13, 14, 15, 16];
/// Beyond this side, Graphillion takes several gigabytes.
const PEERS_LAST_SIDE: usize = 13;
/// How often each program is timed; the median counts.
const RUNS: usize = 3;

/// A count and its seconds.
type Timed = (String, f64);

/// Prints the times for each side. Returns whether the counts agree.
pub fn run(solver: &Path, scratch: &Path) -> Result<bool> {
    let ours = [solver.into(), "--count-all".into(), "--jobs=1".into()];
    let theirs = python("Graphillion", "graphillion", include_str!("counting.py"));

    println!("side       ours  Graphillion   speed  routes");
    let (input, mut agreed) = (scratch.join("counting.in"), true);
    for side in SIDES {
        workspace::write(&input, open_square(side))?;
        let (mut our, mut their) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            our.push(count(command(&ours, &input)?)?);
            if let Some(theirs) = theirs.as_ref().filter(|_| side <= PEERS_LAST_SIDE) {
                their.push(count(command(theirs, &input)?)?);
            }
        }
        let routes = &our[0].0;
        let differ = our.iter().chain(&their).any(|run| run.0 != *routes);
        let our_time = median(&our).context("nothing was timed")?;
        let [their_time, speed] = median(&their).map_or(["-".into(), "-".into()], |time| {
            [format!("{time:.3} s"), format!("{:.0}×", time / our_time)]
        });
        let mark = if differ { "  DIFFER" } else { "" };
        println!("{side:>4}{our_time:>9.3} s{their_time:>13}{speed:>8}  {routes}{mark}");
        agreed &= !differ;
    }
    Ok(agreed)
}

/// Judge input for a square with no walls, and its ends in opposite corners.
fn open_square(side: usize) -> String {
    let floor = ".".repeat(side - 1);
    let middle = format!("{floor}.\n").repeat(side - 2);
    format!("{side} {side} {}\nS{floor}\n{middle}{floor}D\n0 0 0\n", 2 * side - 2)
}

/// The time is the whole process's, unless it prints its own after the count.
fn count(mut command: Command) -> Result<Timed> {
    let began = Instant::now();
    let output = command.output()?;
    let whole = began.elapsed().as_secs_f64();
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "a count failed with {}: {errors}", output.status);
    let text = String::from_utf8_lossy(&output.stdout);
    let mut words = text.split_whitespace();
    let routes = words.next().context("no count was printed")?;
    Ok((routes.into(), words.next().map_or(Ok(whole), str::parse)?))
}

fn median(runs: &[Timed]) -> Option<f64> {
    let mut times: Vec<_> = runs.iter().map(|run| run.1).collect();
    times.sort_by(f64::total_cmp);
    times.get(times.len() / 2).copied()
}
