//! The two sides of a race on large mazes: our solver on one thread, and a peer.

use std::ffi::OsString;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::process::{command, python};

/// Seconds for each case.
pub const LIMIT: f64 = 10.0;

pub struct Solver {
    pub name: &'static str,
    /// `None` if it is not installed.
    words: Option<Vec<OsString>>,
}

/// What a solver printed for a case, and its seconds.
pub struct Run {
    pub answer: String,
    pub seconds: f64,
}

impl Solver {
    pub fn tempter(name: &'static str, program: &Path, jobs: u16, options: &[&str]) -> Self {
        let mut words = vec![program.into(), format!("--time-limit={LIMIT}").into()];
        words.push(format!("--jobs={jobs}").into());
        words.extend(options.iter().map(Into::into));
        Self { name, words: Some(words) }
    }

    pub fn cp_sat() -> Self {
        Self::python("CP-SAT", "ortools", include_str!("cpsat.py"))
    }

    pub fn scip() -> Self {
        Self::python("SCIP", "pyscipopt", include_str!("scip.py"))
    }

    fn python(name: &'static str, module: &str, script: &str) -> Self {
        let with_limit = |words| [words, vec![LIMIT.to_string().into()]].concat();
        Self { name, words: python(name, module, script).map(with_limit) }
    }

    /// The time is the whole process's, unless it prints its own on a second line.
    pub fn run(&self, input: &Path) -> Result<Option<Run>> {
        const UNDECIDED: i32 = 3;
        let Some(words) = &self.words else { return Ok(None) };
        let began = Instant::now();
        let output = command(words, input)?.output()?;
        let whole = began.elapsed().as_secs_f64();
        let [text, errors] =
            [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        ensure!(
            matches!(output.status.code(), Some(0 | UNDECIDED)),
            "{} failed: {errors}",
            self.name
        );
        let mut lines = text.lines();
        let answer = lines.next().with_context(|| format!("{} printed nothing", self.name))?.into();
        Ok(Some(Run { answer, seconds: lines.next().map_or(Ok(whole), str::parse)? }))
    }
}

/// How many times as fast the first of each pair of times is, as a geometric mean.
pub fn speed(pairs: impl Iterator<Item = [f64; 2]>) -> String {
    let logs: Vec<_> = pairs.map(|[one, other]| (other / one).ln()).collect();
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    if logs.is_empty() { "-".into() } else { format!("{mean:.2}×") }
}
