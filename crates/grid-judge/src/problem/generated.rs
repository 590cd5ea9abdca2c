//! New tests, from the user's generator and a right solution.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use grid_messages::{phrase, tr};
use judge_runner::{Program, text};

use super::Test;

/// How far apart the generator's seeds are for two of the user's.
const SEEDS_APART: u64 = 1_000_000;

pub struct TestGenerator {
    program: Program,
    reference: Arc<Program>,
    /// For the validator.
    flags: Vec<String>,
    /// By seed. A whole class meets the same ones.
    kept: Mutex<BTreeMap<u64, (Test, Duration)>>,
}

impl TestGenerator {
    pub fn new(program: Program, reference: Arc<Program>, flags: Vec<String>) -> Result<Self> {
        let generator = Self { program, reference, flags, kept: Mutex::default() };
        generator.check_seeding()?;
        Ok(generator)
    }

    /// One that goes by the clock either gives the same input throughout, or another the second time.
    fn check_seeding(&self) -> Result<()> {
        const FEWEST: usize = 3;
        let mut made: Vec<(u64, String)> = Vec::new();
        let varies = |made: &[(u64, String)]| made.iter().any(|(_, input)| *input != made[0].1);
        for seed in (1..=12).chain([101, 1002, 54_321, SEEDS_APART + 3]) {
            if made.len() < FEWEST || !varies(&made) {
                made.push((seed, self.input(seed)?));
            }
        }
        ensure!(varies(&made), tr!("seed-ignored"));
        for (seed, input) in &made {
            ensure!(self.input(*seed)? == *input, tr!("seed-not-followed", seed));
        }
        Ok(())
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
        let made = self.make(seed)?;
        if is_kept {
            kept().insert(seed, made.clone());
        }
        Ok(made)
    }

    fn make(&self, seed: u64) -> Result<(Test, Duration)> {
        let (name, input) = (format!("seed {seed}"), self.input(seed)?.into_bytes());
        let answer = self.reference.execute(&[], &input)?.succeeded(phrase!("reference"));
        let answer = answer.with_context(|| tr!("with-seed", seed))?;
        let test = Test {
            name,
            input: input.into(),
            expected: answer.output.into(),
            flags: self.flags.clone(),
            ..Test::default()
        };
        Ok((test, answer.measured.time))
    }

    fn input(&self, seed: u64) -> Result<String> {
        let run = self.program.execute(&[seed.to_string()], &[])?.succeeded(phrase!("generator"));
        let printed = run.with_context(|| tr!("with-seed", seed))?.output;
        ensure!(!printed.trim().is_empty(), tr!("generator-is-silent", seed));
        Ok(text::decode_lines(text::bytes_of(&printed)))
    }
}
