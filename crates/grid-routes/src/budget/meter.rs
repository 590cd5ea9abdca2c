//! Counts work. Methods take turns by this count and never by the clock, so that a maze gets the
//! same route on every run. The clock only ends the whole call.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// The standard clock traps in a browser.
use web_time::Instant;

use super::memory::{Claim, Lease, NoRoom, Pool};

/// Work between looks at the clock. A unit is a few nanoseconds.
const WORK_BETWEEN_CHECKS: u64 = 1 << 16;

/// Which limit has stopped a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The call's time limit, or another thread has called it off.
    Time,
    /// The limit of [`Meter::limit_work`], or of one attempt.
    Work,
    /// The memory limit.
    Memory,
}

impl From<NoRoom> for Halt {
    fn from(_: NoRoom) -> Self {
        Self::Memory
    }
}

/// The result of a job that a limit may stop.
pub type Metered<T = ()> = Result<T, Halt>;

/// How a search stands, in steps. It is for the observer alone: no search reads it back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    /// The longest route found.
    pub longest: usize,
    /// No wanted route is longer.
    pub bound: usize,
}

/// When a call must end, on whatever thread.
#[derive(Clone)]
pub struct Clock {
    began: Instant,
    limit: Option<Duration>,
    is_called_off: Arc<AtomicBool>,
}

impl Clock {
    pub fn call_off(&self) {
        self.is_called_off.store(true, Ordering::SeqCst);
    }
}

/// What a job charges its work and memory to, and what halts it when the budget is spent.
pub struct Meter<'a> {
    work: u64,
    most_work: u64,
    next_check: u64,
    clock: Clock,
    lease: Arc<Lease>,
    pub(crate) observer: Box<dyn FnMut(Duration, Standing) + 'a>,
    pub(crate) standing: Standing,
}

impl<'a> Meter<'a> {
    /// Starts the clock. `observer` is given the time used whenever the clock is read.
    pub fn new(
        pool: Arc<Pool>,
        time_limit: Option<Duration>,
        observer: impl FnMut(Duration, Standing) + 'a,
    ) -> Self {
        Self {
            work: 0,
            most_work: u64::MAX,
            next_check: WORK_BETWEEN_CHECKS,
            clock: Clock {
                began: Instant::now(),
                limit: time_limit,
                is_called_off: Arc::default(),
            },
            lease: Lease::new(pool),
            observer: Box::new(observer),
            standing: Standing::default(),
        }
    }

    /// A meter for a part of a call whose memory is claimed already.
    pub(crate) fn aside(clock: Clock, observer: impl FnMut(Duration, Standing) + 'a) -> Self {
        Self { clock, ..Self::new(Pool::new(usize::MAX / 2, 0), None, observer) }
    }

    pub(crate) fn clock(&self) -> Clock {
        Clock { began: self.clock.began + self.lease.waited(), ..self.clock.clone() }
    }

    /// Halts after `work` more. Unlike a time limit, this is the same on every machine.
    pub fn limit_work(&mut self, work: u64) {
        self.most_work = self.most_work.min(self.work.saturating_add(work));
        self.next_check = self.next_check.min(self.most_work);
    }

    /// Runs `job` under a limit of `work` that holds for it alone.
    pub(crate) fn within<T>(&mut self, work: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.most_work;
        self.limit_work(work);
        let result = job(self);
        self.most_work = outer;
        result
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Counts `work` as done.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Metered {
        self.work += work as u64;
        if self.work < self.next_check { Ok(()) } else { self.check_limits() }
    }

    /// Claims `bytes` of memory, waiting for other calls if need be. The wait is not timed.
    pub fn claim(&self, bytes: usize) -> Result<Claim, NoRoom> {
        let mut claim = self.empty_claim();
        claim.grow(bytes).map(|()| claim)
    }

    pub(crate) fn empty_claim(&self) -> Claim {
        self.lease.empty_claim()
    }

    pub(crate) fn spare_thread(&self, bytes: usize) -> Option<Claim> {
        self.lease.spare_thread(bytes)
    }

    /// The bytes that may still be claimed.
    pub fn room(&self) -> usize {
        self.lease.room()
    }

    #[cold]
    pub(crate) fn check_limits(&mut self) -> Metered {
        self.next_check = self.most_work.min(self.work + WORK_BETWEEN_CHECKS);
        let elapsed = self.clock.began.elapsed().saturating_sub(self.lease.waited());
        if self.clock.limit.is_some_and(|limit| elapsed >= limit)
            || self.clock.is_called_off.load(Ordering::SeqCst)
        {
            return Err(Halt::Time);
        }
        (self.observer)(elapsed, self.standing);
        if self.work > self.most_work { Err(Halt::Work) } else { Ok(()) }
    }
}
