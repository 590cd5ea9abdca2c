//! Graders share the machine, and now and then one needs it alone.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

/// One grader's share of the machine, from the start of a program to its end.
pub struct Seat<'a> {
    machine: &'a RwLock<()>,
    share: Option<RwLockReadGuard<'a, ()>>,
}

impl<'a> Seat<'a> {
    pub fn take(machine: &'a RwLock<()>) -> Self {
        Self { machine, share: Some(machine.read().unwrap_or_else(PoisonError::into_inner)) }
    }

    /// Does `work` once every other seat is left, or is waiting here too.
    pub fn alone<T>(&mut self, work: impl FnOnce() -> T) -> T {
        drop(self.share.take());
        let whole = self.machine.write();
        let result = work();
        drop(whole);
        *self = Self::take(self.machine);
        result
    }
}

#[test]
fn work_that_is_done_alone_meets_no_other() {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    let (machine, busy) = (RwLock::new(()), AtomicUsize::new(0));
    let work = || {
        let others = busy.fetch_add(1, SeqCst);
        std::thread::sleep(std::time::Duration::from_millis(1));
        others + busy.fetch_sub(1, SeqCst) - 1
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..20 {
                    let mut seat = Seat::take(&machine);
                    work();
                    assert_eq!(seat.alone(work), 0);
                    work();
                }
            });
        }
    });
}
