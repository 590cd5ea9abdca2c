//! The tests on which `fix` screens its candidates, in a problem of the user's own.

use std::time::Duration;

use anyhow::{Result, ensure};
use grid_messages::tr;
use judge_runner::{Flavour, Language, Recipe, Run, Runnable};

use super::proof::if_it_builds;
use super::screening::Screening;
use crate::problem::{Problem, Test, TestRun};

const MOST_TESTS: usize = 12;
/// The most that a probe may hold, and may take beyond the start of a program.
const PROBE_BYTES: usize = 64 << 10;
const PROBE_TIME: Duration = Duration::from_millis(50);
const GENERATOR_SEED: u64 = 1;

/// More rounds of a loop than a program makes in a millisecond.
const COMPILED_FUEL_PER_MS: u64 = 1_000_000;
const INTERPRETED_FUEL_PER_MS: u64 = 20_000;
/// A candidate gets fuel for so much longer than the user's program took.
const SPARE_MS: u64 = 2;

/// The `failure` that the user was shown, and then the smallest tests that are quick.
pub fn first(
    problem: &Problem,
    recipe: &Recipe,
    failure: Option<&TestRun>,
) -> Result<Vec<Screening>> {
    let language = recipe.language();
    let mut probes = Vec::new();
    if let Some(failure) = failure {
        probes.extend(of_test(language, failure.test.clone(), Some(&failure.run)));
    }

    let mut tests = problem.smallest(MOST_TESTS).collect::<Result<Vec<_>>>()?;
    if let Some(generator) = problem.kind.generator() {
        for index in 0..MOST_TESTS as u64 {
            tests.push(generator.test(GENERATOR_SEED, index, true)?.0);
        }
    }
    tests.sort_by_key(|test| test.input.len());
    // A short input may still ask for much work, which only a run can show.
    let program = if_it_builds(recipe, &recipe.project().main().bytes, Flavour::Judge)?;
    let limit = 2 * (language.textbook_time(0, 0) + PROBE_TIME);
    for test in tests.into_iter().take(MOST_TESTS) {
        let run = match &program {
            Some(program) => Some(program.run(&test.input, 0, limit)?),
            None => None,
        };
        probes.extend(of_test(language, test, run.as_ref()));
    }

    if probes.is_empty()
        && let Some(smallest) = problem.smallest(1).next()
    {
        probes.extend(of_test(language, smallest?, None));
    }
    ensure!(!probes.is_empty(), tr!("fix-needs-small-test", kib = PROBE_BYTES >> 10));
    Ok(probes)
}

/// `None` if the test is too large or too slow. Nothing says how much work a test needs, so its
/// fuel goes by the time of a `run` on it.
pub fn of_test(language: Language, test: Test, run: Option<&Run>) -> Option<Screening> {
    let time = match run {
        // A sample needs next to no time, so a program that times out on one is stuck.
        Some(run) if !(run.has_timed_out() && test.is_sample) => run.time,
        _ => Duration::ZERO,
    };
    let work = time.saturating_sub(language.textbook_time(0, 0));
    if work > PROBE_TIME || test.input.len() + test.expected.len() > PROBE_BYTES {
        return None;
    }
    let per_ms =
        if language.is_compiled() { COMPILED_FUEL_PER_MS } else { INTERPRETED_FUEL_PER_MS };
    let fuel = per_ms * (SPARE_MS + work.as_millis() as u64);
    Some(Screening { test, fuel, is_for_speed: false })
}
