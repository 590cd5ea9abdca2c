//! The benchmarks' inputs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_problems::Generator;

use crate::workspace;

/// The next `count` cases as judge input, with no terminator. They are squares of `side`, or else of
/// any size that the statement allows.
pub fn cases(
    generator: &mut Generator,
    problem: &str,
    kind: &str,
    side: Option<usize>,
    count: usize,
) -> Result<String> {
    let problem = grid_problems::named(problem).context("there is no such problem")?;
    Ok(generator
        .cases(problem, kind, [side; 2])?
        .take(count)
        .map(|case| case.to_string())
        .collect())
}

/// Judge input for a square with no walls, and its ends in opposite corners.
pub fn open_square(side: usize) -> String {
    let floor = ".".repeat(side - 1);
    let middle = format!("{floor}.\n").repeat(side - 2);
    format!("{side} {side} {}\nS{floor}\n{middle}{floor}D\n0 0 0\n", 2 * side - 2)
}

/// Generated cases of one kind.
#[derive(Clone, Copy)]
pub struct Workload {
    pub problem: &'static str,
    pub kind: &'static str,
    /// `None` for any size that the statement allows.
    pub side: Option<usize>,
    pub count: usize,
}

impl Workload {
    pub const fn new(
        problem: &'static str,
        kind: &'static str,
        side: Option<usize>,
        count: usize,
    ) -> Self {
        Self { problem, kind, side, count }
    }

    pub fn title(self) -> String {
        let size = self.side.map_or(String::new(), |side| format!(" of {side}×{side}"));
        format!("{}, {} {}{size}", self.problem, self.count, self.kind)
    }

    /// Writes the cases as judge input in `folder`, and returns the file.
    pub fn write(self, seed: u64, folder: &Path) -> Result<PathBuf> {
        let Self { problem, kind, side, count } = self;
        let (text, path) = (
            cases(&mut Generator::new(seed), problem, kind, side, count)?,
            folder.join("clean.in"),
        );
        workspace::write(&path, text + "0 0 0\n").map(|()| path)
    }
}
