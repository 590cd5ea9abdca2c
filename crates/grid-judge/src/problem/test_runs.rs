//! The one loop that runs a list of tests.
//!
//! Quick tests run side by side, each with a small part of the time limit. A test whose run does not
//! [stand](reruns::stands) is run again alone, and from then on the tests run one at a time.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;
use judge_runner::{Run, Runnable};

use super::reruns;
use super::test::Test;

/// A test that runs beside others gets the time limit divided by this.
const QUICK_DIVISOR: u32 = 10;
const MOST_JOBS: usize = 4;
/// Tests are read ahead until there are this many, or until they hold [`AHEAD_BYTES`].
const AHEAD_TESTS: usize = 64;
const AHEAD_BYTES: usize = 1 << 20;
/// A run that is made ahead is kept until its turn only if its output is shorter than this.
const KEPT_OUTPUT_BYTES: usize = 1 << 20;

/// Runs `program` on `tests`, and yields each test with its run, in order.
pub fn measured<'a>(
    program: &'a dyn Runnable,
    tests: impl Iterator<Item = Result<Test>> + 'a,
) -> impl Iterator<Item = Result<(Test, Run)>> + 'a {
    let results = assessed(program, tests, |_, _| Ok(()));
    results.map(|result| result.map(|(test, run, ())| (test, run)))
}

/// As [`measured`], and yields what `assess` makes of each run too. `assess` may start a checker, so
/// it is called on the thread that has made the run.
pub(super) fn assessed<'a, T: Send + Sync + 'a>(
    program: &'a dyn Runnable,
    tests: impl Iterator<Item = Result<Test>> + 'a,
    assess: impl Fn(&Test, &Run) -> Result<T> + Sync + 'a,
) -> impl Iterator<Item = Result<(Test, Run, T)>> + 'a {
    let jobs = if program.is_isolated() { judge_runner::cores().min(MOST_JOBS) } else { 1 };
    TestLoop { program, tests, assess, jobs, ahead: VecDeque::new() }
}

struct TestLoop<'a, I, F, T> {
    program: &'a dyn Runnable,
    /// The tests that have not been read yet.
    tests: I,
    assess: F,
    /// How many tests may run at once.
    jobs: usize,
    /// The tests that have been read but not yielded.
    ahead: VecDeque<Pending<T>>,
}

/// A test that waits for its turn.
struct Pending<T> {
    test: Result<Test>,
    /// The test's run beside others and the assessment of it, if that run stands.
    early: OnceLock<(Run, T)>,
}

impl<I, F, T> Iterator for TestLoop<'_, I, F, T>
where
    I: Iterator<Item = Result<Test>>,
    F: Fn(&Test, &Run) -> Result<T> + Sync,
    T: Send + Sync,
{
    type Item = Result<(Test, Run, T)>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ahead.is_empty() && self.jobs > 1 {
            self.read_ahead();
            self.run_side_by_side();
        }
        let pending = match self.ahead.pop_front() {
            Some(pending) => pending,
            None => Pending { test: self.tests.next()?, early: OnceLock::new() },
        };
        Some(self.finish(pending))
    }
}

impl<I, F, T> TestLoop<'_, I, F, T>
where
    I: Iterator<Item = Result<Test>>,
    F: Fn(&Test, &Run) -> Result<T> + Sync,
    T: Send + Sync,
{
    fn read_ahead(&mut self) {
        let mut bytes = 0;
        while self.ahead.len() < AHEAD_TESTS
            && bytes < AHEAD_BYTES
            && let Some(test) = self.tests.next()
        {
            if let Ok(test) = &test {
                bytes += test.input.len() + test.expected.len();
            }
            self.ahead.push_back(Pending { test, early: OnceLock::new() });
        }
    }

    /// Runs the tests that were read ahead. After the first run that is of no use, no other is begun.
    fn run_side_by_side(&mut self) {
        let Self { program, assess, ahead, jobs, .. } = &*self;
        let next = AtomicUsize::new(0);
        let is_stopped = AtomicBool::new(false);
        let work = || {
            while !is_stopped.load(Ordering::Relaxed) {
                let place = next.fetch_add(1, Ordering::Relaxed);
                let Some(Pending { test: Ok(test), early }) = ahead.get(place) else { break };
                if let Some(result) = run_early(*program, test, assess) {
                    early.get_or_init(|| result);
                } else {
                    is_stopped.store(true, Ordering::Relaxed);
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..ahead.len().min(*jobs) {
                scope.spawn(work);
            }
            work();
        });
        if self.ahead.iter().any(|pending| pending.early.get().is_none()) {
            self.jobs = 1;
        }
    }

    /// Takes the test's early run if it has one, and otherwise runs it alone.
    fn finish(&self, pending: Pending<T>) -> Result<(Test, Run, T)> {
        let test = pending.test?;
        if let Some((run, assessment)) = pending.early.into_inner() {
            return Ok((test, run, assessment));
        }
        let run = test.measure(self.program, self.program.time_limit())?;
        let assessment = (self.assess)(&test, &run)?;
        Ok((test, run, assessment))
    }
}

/// Runs `test` beside others. `None` if it must be run alone, which will also meet any error again.
fn run_early<T>(
    program: &dyn Runnable,
    test: &Test,
    assess: impl Fn(&Test, &Run) -> Result<T>,
) -> Option<(Run, T)> {
    let limit = program.time_limit();
    let allowed = limit / QUICK_DIVISOR;
    let run = test.measure(program, allowed).ok()?;
    if !reruns::stands(&run, allowed, limit) || run.output.len() >= KEPT_OUTPUT_BYTES {
        return None;
    }
    let assessment = assess(test, &run).ok()?;
    Some((run, assessment))
}

#[test]
fn a_slow_test_gets_its_whole_time_and_the_order_is_kept() {
    use std::time::Duration;

    use judge_runner::{Language, RunError};

    /// Prints its input, which is the milliseconds that it takes.
    struct Echo;
    impl Runnable for Echo {
        fn run(&self, input: &[u8], _: usize, limit: Duration) -> Result<Run, RunError> {
            let input = str::from_utf8(input).unwrap();
            Ok(Run::simulated(input.into(), Duration::from_millis(input.parse().unwrap()), limit))
        }
        fn time_limit(&self) -> Duration {
            Duration::from_secs(1)
        }
        fn language(&self) -> Language {
            Language::Cpp
        }
        fn is_isolated(&self) -> bool {
            true
        }
    }

    let times: Vec<u32> = (0..90).chain([900, 1100, 5]).collect();
    let test = |time: &u32| Test { input: time.to_string().into_bytes().into(), ..Test::default() };
    let mut got = Vec::new();
    for result in measured(&Echo, times.iter().map(test).map(Ok)) {
        let (test, run) = result.unwrap();
        assert_eq!(run.output.as_bytes(), *test.input);
        got.push((run.output.parse().unwrap(), run.has_timed_out()));
    }
    assert_eq!(got, times.iter().map(|&time| (time, time > 1000)).collect::<Vec<_>>());
}
