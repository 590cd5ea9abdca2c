//! New tests, from the user's generator and a right solution.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use judge_runner::Program;

use super::Test;

/// How far apart the generator's seeds are for two of the user's.
const SEEDS_APART: u64 = 1_000_000;

pub struct TestGenerator {
    program: Program,
    reference: Program,
    /// For the validator.
    flags: Vec<String>,
    /// By seed. A whole class meets the same ones.
    kept: Mutex<BTreeMap<u64, (Test, Duration)>>,
}

impl TestGenerator {
    pub fn new(program: Program, reference: Program, flags: Vec<String>) -> Self {
        Self { program, reference, flags, kept: Mutex::default() }
    }

    /// The test at `index` in the series of `seed`, and the time that the reference took on it. The
    /// first series gives the generator 1, 2, 3 and so on, and every seed fits an `int`.
    pub fn test(&self, seed: u64, index: u64, is_kept: bool) -> Result<(Test, Duration)> {
        let seed =
            seed.wrapping_sub(1).wrapping_mul(SEEDS_APART).wrapping_add(index + 1) % (1 << 31);
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = kept().get(&seed) {
            return Ok(known.clone());
        }
        let made = self.make(seed).with_context(|| format!("with seed {seed}"))?;
        if is_kept {
            kept().insert(seed, made.clone());
        }
        Ok(made)
    }

    fn make(&self, seed: u64) -> Result<(Test, Duration)> {
        let input =
            self.program.execute(&[seed.to_string()], &[])?.succeeded("the generator")?.output;
        ensure!(!input.trim().is_empty(), "the generator prints nothing");
        let answer = self.reference.execute(&[], input.as_bytes())?.succeeded("the reference")?;
        let (name, flags) = (format!("seed {seed}"), self.flags.clone());
        let test =
            Test { name, input: input.into(), expected: answer.output, flags, cases: Vec::new() };
        Ok((test, answer.measured.time))
    }
}
