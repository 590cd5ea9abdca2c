use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const MIB: usize = 1 << 20;

/// Limits on solving. The time limit holds for each call, and the memory limit for all the calls
/// that share the budget, on whatever threads.
///
/// ```
/// use std::time::Duration;
/// use tempter::{Budget, Maze, Outcome};
///
/// let budget = Budget::default().time_limit(Duration::from_secs(10)).memory_limit(64 << 20);
/// let maze: Maze = "S.. \n ... \n ..D".parse()?;
/// let outcome = maze.solve_within(8, &budget, |progress| eprintln!("{progress}"))?;
/// assert!(matches!(outcome, Outcome::Yes(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Budget {
    pub(crate) time: Option<Duration>,
    memory: usize,
    /// An eighth of the memory is common to the calls that need little. The rest goes to one call
    /// at a time, so what a call may use, and so what it finds, never depends on the others.
    common_in_use: AtomicUsize,
    rest: Mutex<()>,
}

/// No time limit, and 1024 MiB, in which every maze up to the size limit fits.
impl Default for Budget {
    fn default() -> Self {
        Self { time: None, memory: 1024 * MIB, common_in_use: 0.into(), rest: Mutex::new(()) }
    }
}

impl Budget {
    /// Gives up on what is not settled after `limit`. Waiting for memory does not count.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Keeps within `bytes`, by slower methods where it must.
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }
}

/// One call's share of a budget's memory.
pub(crate) struct Lease<'a> {
    budget: &'a Budget,
    used: usize,
    rest: Option<MutexGuard<'a, ()>>,
}

impl<'a> Lease<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, used: 0, rest: None }
    }

    /// The bytes that may still be taken.
    pub fn room(&self) -> usize {
        self.budget.memory - self.budget.memory / 8 - self.used
    }

    /// Takes `bytes` more, waiting for other calls if need be.
    pub fn take(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes > self.room() {
            return Err(OutOfMemory { needed: (self.used + bytes).div_ceil(7) * 8 });
        }
        let Budget { memory, common_in_use, rest, .. } = self.budget;
        let more = |in_use: usize| Some(in_use + bytes).filter(|&total| total <= memory / 8);
        if self.rest.is_none()
            && common_in_use.fetch_update(Ordering::Relaxed, Ordering::Relaxed, more).is_err()
        {
            self.rest = Some(rest.lock().unwrap_or_else(PoisonError::into_inner));
            common_in_use.fetch_sub(self.used, Ordering::Relaxed);
        }
        self.used += bytes;
        Ok(())
    }

    pub fn give_back(&mut self, bytes: usize) {
        self.used -= bytes;
        if self.rest.is_none() {
            self.budget.common_in_use.fetch_sub(bytes, Ordering::Relaxed);
        }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.give_back(self.used);
    }
}

/// The maze does not fit the memory limit by any method.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this maze needs more than {:.1} MiB to work in", *.needed as f64 / MIB as f64)]
pub struct OutOfMemory {
    needed: usize,
}

/// How a slow case is going. It is reported about five times a second, after the first second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The time used.
    pub elapsed: Duration,
    /// The steps of the longest route found.
    pub longest: u64,
    /// No route that could answer the question has more steps than this.
    pub bound: u64,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elapsed, longest, bound } = self;
        write!(
            f,
            "{:.1} s, longest route found {longest}, best bound {bound}",
            elapsed.as_secs_f64()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_that_share_a_budget_stay_within_it() {
        let (budget, in_use) = (Budget::default().memory_limit(100), AtomicUsize::new(0));
        std::thread::scope(|scope| {
            for bytes in [2, 4, 20, 29] {
                let (budget, in_use) = (&budget, &in_use);
                scope.spawn(move || {
                    for _ in 0..500 {
                        let mut lease = Lease::new(budget);
                        for _ in 0..3 {
                            lease.take(bytes).unwrap();
                            assert!(in_use.fetch_add(bytes, Ordering::SeqCst) + bytes <= 100);
                            std::thread::yield_now();
                        }
                        assert!(lease.take(89 - 3 * bytes).is_err());
                        in_use.fetch_sub(3 * bytes, Ordering::SeqCst);
                    }
                });
            }
        });
    }
}
