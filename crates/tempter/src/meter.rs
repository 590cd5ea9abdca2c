//! Counts work. Methods take turns by this count and never by the clock, so that a maze gets the
//! same route on every run. The clock only ends the whole.

use std::time::{Duration, Instant};

use crate::budget::Lease;
use crate::{Budget, OutOfMemory, Progress};

/// Work between looks at the clock. A unit is a few nanoseconds.
const GLANCE: u64 = 1 << 16;

/// Why solving ended early.
#[derive(Debug)]
pub(crate) enum Halt {
    OutOfTime,
    OutOfMemory(OutOfMemory),
}

pub(crate) type Metered<T = ()> = Result<T, Halt>;

pub(crate) struct Meter<'a> {
    work: u64,
    most_work: u64,
    next_glance: u64,
    began: Instant,
    limit: Option<Duration>,
    next_report: Duration,
    observer: Option<&'a dyn Fn(Progress)>,
    lease: Lease<'a>,
    /// What the next report says.
    pub longest: usize,
    pub bound: usize,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget, observer: Option<&'a dyn Fn(Progress)>) -> Self {
        Self {
            work: 0,
            most_work: u64::MAX,
            next_glance: GLANCE,
            began: Instant::now(),
            limit: budget.time,
            next_report: Duration::from_secs(1),
            observer,
            lease: Lease::new(budget),
            longest: 0,
            bound: 0,
        }
    }

    /// A time limit that is the same on every machine.
    pub fn stop_after(self, most_work: u64) -> Self {
        Self { most_work, ..self }
    }

    pub fn untimed(self) -> Self {
        Self { limit: None, ..self }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Metered {
        self.work += work as u64;
        if self.work < self.next_glance { Ok(()) } else { self.glance() }
    }

    /// Claims memory that there is no doing without.
    pub fn require(&mut self, bytes: usize) -> Metered {
        let asked = Instant::now();
        let taken = self.lease.take(bytes);
        self.began += asked.elapsed();
        taken.map_err(Halt::OutOfMemory)
    }

    /// Claims memory if there is room for it.
    pub fn request(&mut self, bytes: usize) -> bool {
        self.require(bytes).is_ok()
    }

    pub fn release(&mut self, bytes: usize) {
        self.lease.give_back(bytes);
    }

    #[cold]
    fn glance(&mut self) -> Metered {
        self.next_glance = self.work + GLANCE;
        let elapsed = self.began.elapsed();
        if self.work > self.most_work || self.limit.is_some_and(|limit| elapsed >= limit) {
            return Err(Halt::OutOfTime);
        }
        if let Some(observer) = self.observer.filter(|_| elapsed >= self.next_report) {
            self.next_report = elapsed + Duration::from_millis(200);
            observer(Progress { elapsed, longest: self.longest as u64, bound: self.bound as u64 });
        }
        Ok(())
    }
}
