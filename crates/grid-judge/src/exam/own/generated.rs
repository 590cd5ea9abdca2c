//! New tests, from the user's generator and a right solution.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::fixtures::Test;
use crate::program::{Flavour, LimitArgs, Program, ProgramArgs};

/// How far apart the generator's seeds are for two of the user's.
const SEEDS_APART: u64 = 1_000_000;

pub struct Generator {
    program: Program,
    reference: Program,
    /// By seed. A whole class meets the same ones.
    kept: Mutex<BTreeMap<u64, (Test, Duration)>>,
}

impl Generator {
    pub fn new(source: &Path, reference: Program) -> Result<Self> {
        let program = ProgramArgs::of_source(source, LimitArgs::generous())?.build(Flavour::Judge);
        Ok(Self {
            program: program.context("the generator does not build")?,
            reference,
            kept: Mutex::default(),
        })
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
        let name = format!("seed {seed}");
        let made = || {
            let input =
                self.program.run(&[seed.to_string()], &[])?.succeeded("the generator")?.output;
            ensure!(!input.trim().is_empty(), "the generator prints nothing");
            Ok((answer(&self.reference, input.as_bytes())?, input.into()))
        };
        let ((expected, time), input) = made().with_context(|| format!("with {name}"))?;
        let made = (Test { name, input, expected, flags: Vec::new() }, time);
        kept().extend(is_kept.then(|| (seed, made.clone())));
        Ok(made)
    }
}

pub fn answer(reference: &Program, input: &[u8]) -> Result<(String, Duration)> {
    let run = reference.run(&[], input)?.succeeded("the reference")?;
    Ok((run.output, run.report.time))
}
