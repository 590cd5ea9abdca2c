//! Runs one program of a class while others run too, by the rule in [`reruns`].

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use encoding_rs::Encoding;
use judge_runner::{Language, Run, RunError, Runnable};

use crate::problem::reruns;

/// The processors that a class's programs share. All work on them goes through this lock.
#[derive(Default)]
pub struct Machine(RwLock<()>);

impl Machine {
    /// Does `work` beside any other shared work.
    pub fn shared<T>(&self, work: impl FnOnce() -> T) -> T {
        let _guard = self.0.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// Does `work` while nothing else is built or run.
    fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _guard = self.0.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}

/// A program whose verdicts do not depend on the others that share its machine.
pub struct Sharing<'a> {
    program: &'a dyn Runnable,
    machine: &'a Machine,
    is_borderline: AtomicBool,
}

impl<'a> Sharing<'a> {
    /// Wraps `program`, so that each of its runs takes a share of the `machine`.
    pub fn new(program: &'a dyn Runnable, machine: &'a Machine) -> Self {
        Self { program, machine, is_borderline: AtomicBool::new(false) }
    }

    /// Whether the program has been over the time limit on an input, and then under it.
    pub fn is_borderline(&self) -> bool {
        self.is_borderline.load(Ordering::Relaxed)
    }
}

impl Runnable for Sharing<'_> {
    fn run(&self, input: &[u8], answer_bytes: usize, limit: Duration) -> Result<Run, RunError> {
        let run_within = |limit| self.program.run(input, answer_bytes, limit);
        let allowed = reruns::MOST_SLOWDOWN * limit;
        let first = self.machine.shared(|| run_within(allowed))?;
        if reruns::stands(&first, allowed, limit) {
            return Ok(first);
        }
        let rerun = self.machine.alone(|| {
            let rerun = run_within(limit)?;
            // This is a near miss, and the machine may have work that is not ours. So it gets one more try.
            if rerun.has_timed_out() { run_within(limit) } else { Ok(rerun) }
        })?;
        if first.time > limit && !rerun.has_timed_out() {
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

    fn may_read_clock(&self) -> bool {
        self.program.may_read_clock()
    }
}

#[test]
fn only_a_near_miss_is_run_again_and_then_alone() {
    use std::sync::Mutex;

    use judge_runner::Verdict;

    for (millis, fault, were_alone) in [
        (&[900][..], None, &[false][..]),
        (&[1500, 900], None, &[false, true]),
        (&[1500, 1100, 1100], Some(Verdict::TimeLimit), &[false, true, true]),
        (&[2100], Some(Verdict::TimeLimit), &[false]),
    ] {
        let machine = Machine::default();
        let log = Mutex::new(Vec::new());
        let program = crate::stand_in::StandIn(|_: &str| {
            let mut log = log.lock().unwrap();
            log.push(machine.0.try_read().is_err());
            (String::new(), Duration::from_millis(millis[log.len() - 1]))
        });
        let sharing = Sharing::new(&program, &machine);
        let run = sharing.run(b"", 0, sharing.time_limit()).unwrap();
        assert_eq!(sharing.is_borderline(), millis == [1500, 900]);
        assert_eq!((run.fault, &log.lock().unwrap()[..]), (fault, were_alone));
    }
}
