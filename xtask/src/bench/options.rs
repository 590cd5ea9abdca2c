//! Each option of the solvers, beside plain solving of the same input.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::inputs::Workload;
use super::race::{self, Program};
use crate::workspace;

/// Options that print much are timed on fewer cases. With `--map`, the input loses its header and its
/// terminator.
#[rustfmt::skip]
const OPTIONS: [(Workload, &[&str]); 8] = [
    (Workload::new("tempter", "random", None, 200_000), &[
        "--validate", "--time=10", "--json", "--all-times", "--longest", "--count", "--count-all",
    ]),
    (Workload::new("tempter", "random", None, 2000), &["--explain", "--trace"]),
    (Workload::new("tempter", "hard", Some(6), 2000), &["--json", "--all-times", "--longest", "--count"]),
    (Workload::new("tempter", "open", Some(1000), 1), &[
        "--json", "--explain", "--all-times", "--longest", "--map --longest",
    ]),
    (Workload::new("robot-motion", "random", None, 300_000), &[
        "--validate", "--entry=1", "--json", "--all-entries",
    ]),
    (Workload::new("robot-motion", "random", None, 2000), &["--explain", "--trace"]),
    (Workload::new("robot-motion", "random", Some(100), 2000), &["--json", "--all-entries"]),
    (Workload::new("robot-motion", "snake", Some(4000), 1), &[
        "--json", "--explain", "--trace", "--all-entries", "--map --entry=1",
    ]),
];

/// Prints how many times as long each option of `problem` takes, on one thread.
pub fn run(problem: &str, runs: u16, seed: u64, scratch: &Path) -> Result<()> {
    let (solver, map) = (&workspace::released(problem)?, &scratch.join("map.txt"));
    for (workload, options) in OPTIONS.iter().filter(|(workload, _)| workload.problem == problem) {
        let input = &workload.write(seed, scratch)?;
        let text = fs::read_to_string(input)?;
        workspace::write(
            map,
            text.trim_matches(|letter: char| letter.is_ascii_digit() || letter.is_whitespace()),
        )?;

        let mut programs = vec![Program::new("solving", solver, &["--jobs=1"]).reading(input)];
        for option in *options {
            let words: Vec<_> = option.split(' ').chain(["--jobs=1"]).collect();
            let input = if words.contains(&"--map") { map } else { input };
            programs.push(Program::new(option, solver, &words).reading(input));
        }
        race::compare(&workload.title(), &programs, runs)?;
    }
    Ok(())
}
