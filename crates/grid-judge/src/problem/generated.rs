//! New tests, from the user's generator and a right solution.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use grid_messages::{phrase, tr};
use judge_runner::{Program, text};

use super::test::Test;

/// Each `--seed` starts a series of seeds for the generator. The series start this far apart.
const SEEDS_APART: u64 = 1_000_000;
/// The generator's seeds are under this, so that each fits an `int`.
const SEED_LIMIT: u64 = 1 << 31;
/// The seeds with which a generator is checked, until its input varies. The last few are far apart,
/// for a generator that gives neighbouring seeds the same input.
const TRIAL_SEEDS: [u64; 16] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 101, 1002, 54_321, SEEDS_APART + 3];
const FEWEST_TRIALS: usize = 3;

/// The user's generator, and the right solution that answers its inputs.
pub struct TestGenerator {
    program: Program,
    reference: Arc<Program>,
    /// The arguments of a package's output validator.
    flags: Vec<String>,
    /// Tests that were made before, by seed, with the reference's times. A whole class gets the same ones.
    kept: Mutex<BTreeMap<u64, (Test, Duration)>>,
}

impl TestGenerator {
    /// Fails if the generator's output does not depend on its seed alone.
    pub fn new(program: Program, reference: Arc<Program>, flags: Vec<String>) -> Result<Self> {
        let generator = Self { program, reference, flags, kept: Mutex::default() };
        generator.check_seeding()?;
        Ok(generator)
    }

    /// A generator that seeds itself from the clock either gives the same input for every seed, or
    /// gives another input when a seed is tried again.
    fn check_seeding(&self) -> Result<()> {
        let mut made: Vec<(u64, String)> = Vec::new();
        let varies = |made: &[(u64, String)]| made.iter().any(|(_, input)| *input != made[0].1);
        for seed in TRIAL_SEEDS {
            made.push((seed, self.input(seed)?));
            if made.len() >= FEWEST_TRIALS && varies(&made) {
                break;
            }
        }
        ensure!(varies(&made), tr!("seed-ignored"));
        for (seed, input) in &made {
            ensure!(self.input(*seed)? == *input, tr!("seed-not-followed", seed));
        }
        Ok(())
    }

    /// The test at `index` in the series of `seed`, and the time that the reference took on it. The
    /// first series gives the generator 1, 2, 3 and so on. A test that `is_kept` is made only once.
    pub fn test(&self, seed: u64, index: u64, is_kept: bool) -> Result<(Test, Duration)> {
        let seed =
            seed.wrapping_sub(1).wrapping_mul(SEEDS_APART).wrapping_add(index + 1) % SEED_LIMIT;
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
        let input = self.input(seed)?.into_bytes();
        let answer = self.reference.execute(&[], &input)?.succeeded(phrase!("reference"));
        let answer = answer.with_context(|| tr!("with-seed", seed))?;
        let test = Test {
            name: format!("seed {seed}"),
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
