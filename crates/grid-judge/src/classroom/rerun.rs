//! Programs that run side by side can halve each other's speed. So each gets twice the time limit, and
//! one that needs the extra time is run again while no other runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use encoding_rs::Encoding;
use judge_runner::{Language, Run, RunError, Runnable, Verdict};

/// A program that shares the `machine` with others.
pub struct Sharing<'a> {
    program: &'a dyn Runnable,
    /// Whoever builds or runs anything holds this for reading.
    machine: &'a RwLock<()>,
    is_borderline: AtomicBool,
}

impl<'a> Sharing<'a> {
    pub fn new(program: &'a dyn Runnable, machine: &'a RwLock<()>) -> Self {
        Self { program, machine, is_borderline: AtomicBool::new(false) }
    }

    /// Whether it has been over the limit on an input, and then under it.
    pub fn is_borderline(&self) -> bool {
        self.is_borderline.load(Ordering::Relaxed)
    }
}

pub fn shared<T>(machine: &RwLock<()>, work: impl FnOnce() -> T) -> T {
    let _share = machine.read().unwrap_or_else(PoisonError::into_inner);
    work()
}

impl Runnable for Sharing<'_> {
    fn judge_within(&self, input: &[u8], expected: &str, limit: Duration) -> Result<Run, RunError> {
        let judge = |limit| self.program.judge_within(input, expected, limit);
        let run = shared(self.machine, || judge(2 * limit))?;
        if run.verdict == Verdict::TimeLimit || run.time + run.idle <= limit {
            return Ok(run);
        }
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        let mut rerun = judge(limit)?;
        if rerun.verdict == Verdict::TimeLimit {
            // The machine may have other work too.
            rerun = judge(limit)?;
        }
        if run.time > limit && rerun.verdict != Verdict::TimeLimit {
            self.is_borderline.store(true, Ordering::Relaxed);
        }
        Ok(rerun)
    }

    fn time_limit(&self) -> Duration {
        self.program.time_limit()
    }

    fn language(&self) -> Language {
        self.program.language()
    }

    fn guessed_encoding(&self) -> Option<&'static Encoding> {
        self.program.guessed_encoding()
    }

    fn wait(&self, time: Duration) {
        self.program.wait(time);
    }
}

#[test]
fn only_a_near_miss_is_run_again_and_then_alone() {
    use std::sync::Mutex;

    for (millis, verdict, were_alone) in [
        (&[900][..], Verdict::Accepted, &[false][..]),
        (&[1500, 900], Verdict::Accepted, &[false, true]),
        (&[1500, 1100, 1100], Verdict::TimeLimit, &[false, true, true]),
        (&[2100], Verdict::TimeLimit, &[false]),
    ] {
        let (machine, log) = (RwLock::new(()), Mutex::new(Vec::new()));
        let program = crate::stand_in::StandIn(|_: &str| {
            let mut log = log.lock().unwrap();
            log.push(machine.try_read().is_err());
            (String::new(), Duration::from_millis(millis[log.len() - 1]))
        });
        let sharing = Sharing::new(&program, &machine);
        let run = sharing.judge(b"", "").unwrap();
        assert_eq!(sharing.is_borderline(), millis == [1500, 900]);
        assert_eq!((run.verdict, &log.lock().unwrap()[..]), (verdict, were_alone));
    }
}
