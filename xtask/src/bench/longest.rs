//! The longest route beside its own proved bound, on one thread.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use grid_judge::Generator;
use tempter::{Budget, MapReader, Maze};

use super::large_cases::FAMILIES;

const LIMIT: Duration = Duration::from_secs(10);
const SIDES: [usize; 3] = [32, 64, 224];

/// Runs the maps in `folder`, or else generated mazes.
pub fn run(folder: Option<&Path>, seed: u64) -> Result<()> {
    let mazes = folder.map_or_else(|| generated(seed), maps_in)?;
    let (mut proved, mut widest) = (0, 0.0_f64);
    println!("{:<30}{:>8}{:>8}{:>8}{:>9}", "maze", "route", "bound", "gap", "seconds");
    for (name, maze) in &mazes {
        let began = Instant::now();
        let longest = maze.longest(&Budget::default().time_limit(LIMIT), |_| {})?;
        let (steps, bound) = (longest.steps().unwrap_or(0), longest.bound().unwrap_or(0));
        let gap = 100.0 * (bound - steps) as f64 / bound.max(1) as f64;
        println!("{name:<30}{steps:>8}{bound:>8}{gap:>7.2}%{:>9.2}", began.elapsed().as_secs_f64());
        (proved, widest) = (proved + usize::from(longest.is_proved()), widest.max(gap));
    }
    println!("{proved} of {} proved; the widest gap is {widest:.2}%", mazes.len());
    Ok(())
}

fn generated(seed: u64) -> Result<Vec<(String, Maze)>> {
    let (mut generator, mut mazes) = (Generator::new(seed), Vec::new());
    for (side, family) in SIDES.into_iter().flat_map(|side| FAMILIES.map(|family| (side, family))) {
        let text = generator.case("tempter", family, Some(side))?;
        let case = tempter::read_cases(text.as_bytes()).next().context("no case was made")??;
        mazes.push((format!("{family}-{side}"), case.maze));
    }
    Ok(mazes)
}

/// A map with no ends gets two that are far apart.
fn maps_in(folder: &Path) -> Result<Vec<(String, Maze)>> {
    let mut mazes = Vec::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().escape_debug().to_string();
        match MapReader::default().far_ends().read(File::open(entry.path())?) {
            Ok(maze) => mazes.push((name, maze)),
            Err(_) => println!("{name} is left out: it is no map"),
        }
    }
    Ok(mazes)
}
