//! The two sides of a race on large mazes: our solver on one thread, and a peer.

use std::path::Path;

use anyhow::Result;

use super::race::{Program, Run};

/// Seconds for each case.
pub const LIMIT: f64 = 10.0;

pub struct Solver {
    pub name: &'static str,
    /// `None` if it is not installed.
    program: Option<Program>,
}

impl Solver {
    pub fn tempter(name: &'static str, path: &Path, jobs: u16, options: &[&str]) -> Self {
        let limits = [&*format!("--time-limit={LIMIT}"), &format!("--jobs={jobs}")];
        Self { name, program: Some(Program::new(name, path, &[&limits, options].concat())) }
    }

    pub fn cp_sat() -> Self {
        Self::python("CP-SAT", "ortools", include_str!("cpsat.py"))
    }

    pub fn scip() -> Self {
        Self::python("SCIP", "pyscipopt", include_str!("scip.py"))
    }

    fn python(name: &'static str, module: &str, script: &str) -> Self {
        Self { name, program: Program::python(name, module, script, &[&LIMIT.to_string()]) }
    }

    pub fn run(&self, input: &Path) -> Result<Option<Run>> {
        self.program.as_ref().map(|program| program.reading(input).run()).transpose()
    }
}

/// How many times as fast the first of each pair of times is, as a geometric mean.
pub fn speed(pairs: impl Iterator<Item = [f64; 2]>) -> String {
    let logs: Vec<_> = pairs.map(|[one, other]| (other / one).ln()).collect();
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    if logs.is_empty() { "-".into() } else { format!("{mean:.2}×") }
}
