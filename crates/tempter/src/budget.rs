//! Limits on time, memory and threads, and reports of progress.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use grid_messages::tr;
use grid_routes::{Meter, Pool, Standing};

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
    threads: usize,
    /// The pool is made when a case first needs the engine, which most small cases never do.
    pool: OnceLock<Arc<Pool>>,
}

/// No time limit, one thread, and 1024 MiB, in which every maze up to the size limit fits.
impl Default for Budget {
    fn default() -> Self {
        Self { time: None, memory: 1024 * MIB, threads: 1, pool: OnceLock::new() }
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
        Self { memory: bytes, pool: OnceLock::new(), ..self }
    }

    /// Lets a hard maze use more threads, while all the calls that share the budget have fewer than
    /// `threads` and the machine has cores for them. What is found does not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, pool: OnceLock::new(), ..self }
    }

    /// Starts the clock for one call, and tells `observer` how that is going.
    pub(crate) fn meter<'a>(&self, observer: impl Fn(Progress) + 'a) -> Meter<'a> {
        let mut due = Duration::from_secs(1);
        Meter::new(self.pool(), self.time, move |elapsed, Standing { longest, bound }| {
            if elapsed >= due {
                due = elapsed + Duration::from_millis(200);
                observer(Progress { elapsed, longest: longest as u64, bound: bound as u64 });
            }
        })
    }

    /// A meter with this budget's memory, and a time limit of its own.
    pub(crate) fn silent_meter(&self, time: Option<Duration>) -> Meter<'static> {
        Meter::new(self.pool(), time, |_, _| {})
    }

    fn pool(&self) -> Arc<Pool> {
        let threads = || match self.threads {
            0 | 1 => 1,
            asked => asked.min(thread::available_parallelism().map_or(1, usize::from)),
        };
        self.pool.get_or_init(|| Pool::new(self.memory, threads())).clone()
    }
}

/// The maze does not fit the memory limit by any method.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("out-of-memory", mib = self.enough.div_ceil(MIB)))]
pub struct OutOfMemory {
    enough: usize,
}

impl OutOfMemory {
    /// The refusal of a call that claims at most `bytes`.
    pub(crate) fn needing(bytes: usize) -> Self {
        Self { enough: Pool::limit_for(bytes) }
    }

    /// A memory limit, in bytes, that the same call fits in.
    pub fn enough(&self) -> usize {
        self.enough
    }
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
        f.write_str(&tr!(
            "progress",
            seconds = format!("{:.1}", elapsed.as_secs_f64()),
            longest,
            bound
        ))
    }
}
