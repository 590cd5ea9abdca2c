//! The one loop that runs tests.
//!
//! Quick tests run side by side, which could slow each of them. So there a test gets only a small
//! part of its time. One that needs more is run again alone, and so are all that follow it.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;
use std::{iter, thread};

use anyhow::Result;
use judge_runner::{Run, Runnable, Verdict};

use super::{Test, TestRun, Tests};

/// A test that runs beside others gets the time limit divided by this.
const PART: u32 = 10;
const MOST_JOBS: usize = 4;
/// The most tests that are read ahead, and the bytes after which no more are.
const AHEAD: (usize, usize) = (64, 1 << 20);

/// The runs of the `tests`, in their order. `judge` runs the `program` on one, within a time.
pub fn of<'a>(
    mut tests: Tests<'a>,
    program: &'a dyn Runnable,
    judge: impl Fn(&Test, Duration) -> Result<Run> + Sync + 'a,
) -> impl Iterator<Item = Result<TestRun>> + 'a {
    let (limit, mut ahead) = (program.time_limit(), VecDeque::new());
    let mut jobs = if program.is_isolated() { judge_runner::cores().min(MOST_JOBS) } else { 1 };
    iter::from_fn(move || {
        if ahead.is_empty() {
            let group = group(&mut tests, if jobs > 1 { AHEAD.0 } else { 1 });
            let runs = side_by_side(&group, jobs, &|test| judge(test, limit / PART));
            jobs = if runs.iter().all(Option::is_some) { jobs } else { 1 };
            ahead.extend(group.into_iter().zip(runs));
        }
        let (test, run) = ahead.pop_front()?;
        Some(test.and_then(|test| {
            Ok(TestRun { run: run.map_or_else(|| judge(&test, limit), Ok)?, test })
        }))
    })
}

fn group(tests: &mut Tests, most: usize) -> Vec<Result<Test>> {
    let (mut group, mut bytes) = (Vec::new(), 0);
    while group.len() < most
        && bytes < AHEAD.1
        && let Some(test) = tests.next()
    {
        bytes += test.as_ref().map_or(0, |test| test.input.len() + test.expected.len());
        group.push(test);
    }
    group
}

/// The runs that have ended in time. After the first that has not, no other is begun.
fn side_by_side(
    group: &[Result<Test>],
    jobs: usize,
    judge: &(dyn Fn(&Test) -> Result<Run> + Sync),
) -> Vec<Option<Run>> {
    let runs: Vec<_> = group.iter().map(|_| OnceLock::new()).collect();
    let (next, is_quick) = (AtomicUsize::new(0), AtomicBool::new(jobs > 1));
    let work = || {
        while is_quick.load(Ordering::Relaxed)
            && let place = next.fetch_add(1, Ordering::Relaxed)
            && let Some(Ok(test)) = group.get(place)
        {
            match judge(test) {
                // An output is kept until its turn, so only a short one is.
                Ok(run) if run.verdict != Verdict::TimeLimit && run.output.len() < AHEAD.1 => {
                    runs[place].get_or_init(|| run);
                }
                _ => is_quick.store(false, Ordering::Relaxed),
            }
        }
    };
    thread::scope(|scope| {
        (1..jobs.min(group.len())).for_each(|_| drop(scope.spawn(work)));
        work();
    });
    runs.into_iter().map(OnceLock::into_inner).collect()
}

#[test]
fn a_slow_test_gets_its_whole_time_and_the_order_is_kept() {
    use crate::stand_in::StandIn;

    struct Isolated<P>(P);
    impl<P: Runnable> Runnable for Isolated<P> {
        fn judge_within(
            &self,
            input: &[u8],
            expected: &str,
            limit: Duration,
        ) -> Result<Run, judge_runner::RunError> {
            self.0.judge_within(input, expected, limit)
        }
        fn time_limit(&self) -> Duration {
            self.0.time_limit()
        }
        fn language(&self) -> judge_runner::Language {
            self.0.language()
        }
        fn is_isolated(&self) -> bool {
            true
        }
    }

    // Each input is the milliseconds that it takes.
    let program = Isolated(StandIn(|input: &str| {
        (input.into(), Duration::from_millis(input.parse().unwrap()))
    }));
    let times: Vec<u32> = (0..90).chain([900, 1100, 5]).collect();
    let test = |time: &u32| Test {
        input: time.to_string().into_bytes().into(),
        expected: time.to_string().into(),
        ..Test::default()
    };
    let judge =
        |test: &Test, limit| Ok(program.judge_within(&test.input, &test.expected, limit)?);
    let runs = of(Box::new(times.iter().map(test).map(Ok)), &program, judge).map(Result::unwrap);
    let got: Vec<_> =
        runs.map(|one| (one.test.expected.parse().unwrap(), one.has_failed())).collect();
    assert_eq!(got, times.iter().map(|&time| (time, time > 1000)).collect::<Vec<_>>());
}
