//! Shares one memory limit, and the threads, among calls.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

/// One part in this many is common.
const PARTS: usize = 16;

/// A claim would pass the memory limit.
#[derive(Clone, Copy, Debug)]
pub struct NoRoom;

/// A part of the memory is common to the calls that need little. The rest goes to one call at a
/// time, so what a call may use, and so what it finds, never depends on the others.
#[derive(Debug)]
pub struct Pool {
    limit: usize,
    threads: usize,
    usage: Mutex<Usage>,
    rest_freed: Condvar,
}

#[derive(Debug, Default)]
struct Usage {
    common: usize,
    is_rest_taken: bool,
    threads: usize,
}

impl Pool {
    /// A pool of `limit` bytes, which lends threads while fewer than `threads` are at work.
    pub fn new(limit: usize, threads: usize) -> Arc<Self> {
        Arc::new(Self { limit, threads, usage: Mutex::default(), rest_freed: Condvar::new() })
    }

    /// The limit under which one call can claim `bytes`.
    pub fn limit_for(bytes: usize) -> usize {
        bytes.div_ceil(PARTS - 1) * PARTS
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's share of a pool: the sum of its claims.
pub(super) struct Lease {
    pool: Arc<Pool>,
    used: AtomicUsize,
    /// Once it has the rest of the pool, how long it waited for that.
    waited: OnceLock<Duration>,
}

impl Lease {
    pub fn new(pool: Arc<Pool>) -> Arc<Self> {
        pool.usage().threads += 1;
        Arc::new(Self { pool, used: 0.into(), waited: OnceLock::new() })
    }

    /// A claim to one more thread and `bytes` for it, if both are spare. They come from the common
    /// part, so no call's room depends on whether they were.
    pub fn spare_thread(&self, bytes: usize) -> Option<Claim> {
        let (pool, mut usage) = (self.pool.clone(), self.pool.usage());
        (usage.threads < pool.threads && usage.common + bytes <= pool.limit / PARTS).then(|| {
            (usage.threads, usage.common) = (usage.threads + 1, usage.common + bytes);
            let lease = Self { pool, used: bytes.into(), waited: OnceLock::new() };
            Claim { lease: Arc::new(lease), bytes }
        })
    }

    fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }

    /// The bytes that may still be claimed.
    pub fn room(&self) -> usize {
        self.pool.limit - self.pool.limit / PARTS - self.used()
    }

    pub fn waited(&self) -> Duration {
        self.waited.get().copied().unwrap_or_default()
    }

    pub fn empty_claim(self: &Arc<Self>) -> Claim {
        Claim { lease: self.clone(), bytes: 0 }
    }

    fn has_rest(&self) -> bool {
        self.waited.get().is_some()
    }

    /// Makes its claims `used` bytes in all, and waits for the rest of the pool if they need it.
    fn set_used(&self, used: usize) {
        let before = self.used.swap(used, Ordering::Relaxed);
        if self.has_rest() {
            return;
        }
        let mut usage = self.pool.usage();
        if usage.common - before + used <= self.pool.limit / PARTS {
            usage.common = usage.common - before + used;
        } else {
            let began = Instant::now();
            let freed = self.pool.rest_freed.wait_while(usage, |usage| usage.is_rest_taken);
            usage = freed.unwrap_or_else(PoisonError::into_inner);
            (usage.common, usage.is_rest_taken) = (usage.common - before, true);
            self.waited.get_or_init(|| began.elapsed());
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut usage = self.pool.usage();
        usage.threads -= 1;
        if self.has_rest() {
            usage.is_rest_taken = false;
            self.pool.rest_freed.notify_one();
        }
    }
}

/// Memory that counts against the limit until this is dropped. Keep it beside what it pays for.
#[must_use]
pub struct Claim {
    lease: Arc<Lease>,
    bytes: usize,
}

impl Claim {
    /// Claims `more` bytes.
    pub(crate) fn grow(&mut self, more: usize) -> Result<(), NoRoom> {
        if more > self.lease.room() {
            return Err(NoRoom);
        } else if more > 0 {
            self.lease.set_used(self.lease.used() + more);
            self.bytes += more;
        }
        Ok(())
    }

    /// Claims at least `total` bytes in all.
    pub(crate) fn grow_to(&mut self, total: usize) -> Result<(), NoRoom> {
        self.grow(total.saturating_sub(self.bytes))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.lease.set_used(self.lease.used() - self.bytes);
    }
}

#[test]
fn calls_that_share_a_pool_stay_within_it_and_leave_it_empty() {
    let (pool, in_use) = (&Pool::new(100, 1), &AtomicUsize::new(0));
    std::thread::scope(|scope| {
        for bytes in [2, 4, 20, 29] {
            scope.spawn(move || {
                for _ in 0..500 {
                    let mut claim = Lease::new(pool.clone()).empty_claim();
                    for _ in 0..3 {
                        claim.grow(bytes).unwrap();
                        assert!(in_use.fetch_add(bytes, Ordering::SeqCst) + bytes <= 100);
                        std::thread::yield_now();
                    }
                    assert!(claim.grow_to(95).is_err());
                    in_use.fetch_sub(3 * bytes, Ordering::SeqCst);
                }
            });
        }
    });
    assert!(matches!(*pool.usage(), Usage { common: 0, is_rest_taken: false, threads: 0 }));
}
