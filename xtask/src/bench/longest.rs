//! The longest route and its bound, beside a general solver or another build of our own.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use grid_problems::Generator;
use tempter::{MapReader, Maze};

use super::peer::{self, Solver};
use super::race::Run;
use crate::workspace;

/// The families and sides at which the longest route begins to be hard to prove.
const MAZES: [(&str, [usize; 6]); 5] = [
    ("colonnade", [20, 23, 26, 32, 38, 44]),
    ("staggered", [20, 23, 26, 32, 38, 44]),
    ("shelves", [24, 32, 40, 48, 56, 64]),
    ("random20", [30, 34, 38, 44, 54, 64]),
    ("rooms", [30, 34, 38, 44, 54, 64]),
];

/// Runs the maps in `folder`, or else generated mazes. Returns whether the answers agree.
pub fn run(
    [ours, peer]: &[Solver; 2],
    folder: Option<&Path>,
    seed: u64,
    scratch: &Path,
) -> Result<bool> {
    let (mazes, input) =
        (folder.map_or_else(|| generated(seed), maps_in)?, scratch.join("longest.in"));
    let (mut times, mut agreed) = (Vec::new(), true);
    println!("{:<28}{:>32}{:>32}", "maze", ours.name, peer.name);
    for (name, maze) in &mazes {
        workspace::write(&input, format!("{} {} 0\n{maze}0 0 0\n", maze.rows(), maze.cols()))?;
        let runs = [ours.run(&input)?, peer.run(&input)?];
        let [our, their] = runs.each_ref().map(|run| {
            run.as_ref().map_or("-".into(), |run| format!("{} {:>6.2} s", run.answer, run.seconds))
        });
        let (routes, bounds): (Vec<_>, Vec<_>) = runs.iter().flatten().map(range).unzip();
        let differ = routes.iter().max() > bounds.iter().min();
        println!("{name:<28}{our:>32}{their:>32}{}", if differ { "  DIFFER" } else { "" });
        agreed &= !differ;
        let is_proved = |run: &Run| range(run).0 == range(run).1;
        times.push(runs.map(|run| run.filter(is_proved).map(|run| run.seconds)));
    }
    let [our, their] = [0, 1].map(|who| times.iter().filter(|pair| pair[who].is_some()).count());
    println!("\nOf {}, {} proves {our} and {} {their}.", times.len(), ours.name, peer.name);
    let both = times.iter().filter_map(|&[our, their]| Some([our?, their?]));
    let slow = both.clone().filter(|pair| pair[0].max(pair[1]) > 1.0);
    println!("Its speed where both do (geometric mean): {}", peer::speed(both));
    println!("The same, where either takes over a second: {}", peer::speed(slow));
    Ok(agreed)
}

/// The steps of the route, and the bound.
fn range(run: &Run) -> (Option<u64>, Option<u64>) {
    let mut words = run.answer.split([' ', ')']).filter(|word| !word.is_empty()).map(str::parse);
    let route = words.next().and_then(Result::ok);
    (route, words.next_back().map_or(route, Result::ok))
}

fn generated(seed: u64) -> Result<Vec<(String, Maze)>> {
    let (mut generator, mut mazes) = (Generator::new(seed), Vec::new());
    for (family, side) in
        MAZES.into_iter().flat_map(|(family, sides)| sides.map(|side| (family, side)))
    {
        let text = super::inputs::cases(&mut generator, "tempter", family, Some(side), 1)?;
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
