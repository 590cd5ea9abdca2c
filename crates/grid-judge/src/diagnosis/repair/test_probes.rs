//! The tests on which `fix` screens its candidates.

use std::time::Duration;

use anyhow::{Result, ensure};
use grid_messages::tr;
use judge_runner::{Flavour, Language, Run, Runnable, Submission};

use super::{Screening, if_it_builds};
use crate::problem::{Problem, Test, TestRun};

/// The most that a probe may hold, and may take beyond the start of a program.
const PROBE_BYTES: usize = 64 << 10;
const PROBE_TIME: Duration = Duration::from_millis(50);

pub fn first(
    problem: &Problem,
    submission: &Submission,
    found: Option<&TestRun>,
) -> Result<Vec<Screening>> {
    const MOST: usize = 12;
    let (language, program) =
        (submission.origin.language(), if_it_builds(submission, Flavour::Judge)?);
    let mut probes = Vec::from_iter(
        found.and_then(|found| of_test(language, found.test.clone(), Some(&found.run))),
    );
    let mut tests = problem.smallest(MOST).collect::<Result<Vec<_>>>()?;
    if let Some(generator) = problem.kind.generator() {
        for index in 0..MOST as u64 {
            tests.push(generator.test(1, index, true)?.0);
        }
    }
    tests.sort_by_key(|test| test.input.len());
    for test in tests.into_iter().take(MOST) {
        // A short input may still ask for much work, which only a run can show.
        let limit = 2 * (language.textbook_time(0, 0) + PROBE_TIME);
        let run = program.as_ref().map(|program| program.run(&test.input, 0, limit));
        probes.extend(of_test(language, test, run.transpose()?.as_ref()));
    }
    if probes.is_empty() {
        let smallest = problem.smallest(1).next().transpose()?;
        probes.extend(smallest.and_then(|test| of_test(language, test, None)));
    }
    ensure!(!probes.is_empty(), tr!("fix-needs-small-test", kib = PROBE_BYTES >> 10));
    Ok(probes)
}

/// Nothing says how much work a test needs, so its fuel goes by the time of a `run` on it.
pub fn of_test(language: Language, test: Test, run: Option<&Run>) -> Option<Screening> {
    let is_stuck = run.is_some_and(Run::has_timed_out) && test.is_sample;
    let time = run.filter(|_| !is_stuck).map(|run| run.time).unwrap_or_default();
    let work = time.saturating_sub(language.textbook_time(0, 0));
    let each_millisecond = if language.is_compiled() { 1_000_000 } else { 20_000 };
    let fuel = each_millisecond * (2 + work.as_millis() as u64);
    let is_small = work <= PROBE_TIME && test.input.len() + test.expected.len() <= PROBE_BYTES;
    is_small.then_some(Screening { test, fuel, is_for_speed: false })
}
