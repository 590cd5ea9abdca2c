//! Turns Ctrl-C into an error, so that programs are stopped and scratch folders removed.

use std::collections::BTreeMap;
use std::process::{Child, ChildStdin};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Result, RunError};

/// The standard input of each busy supervisor, by its process id. A supervisor stops its program
/// when that input closes. `None` after [`stop_all`].
type Lifelines = Option<BTreeMap<u32, Option<ChildStdin>>>;

fn lifelines() -> MutexGuard<'static, Lifelines> {
    static LIFELINES: Mutex<Lifelines> = Mutex::new(Some(BTreeMap::new()));
    LIFELINES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops every program, and lets no other start.
pub fn stop_all() {
    *lifelines() = None;
}

/// Whether [`stop_all`] was called.
pub fn has_come() -> bool {
    lifelines().is_none()
}

/// Calls `waiting`, which waits for the `supervisor`. An interruption meanwhile closes the
/// supervisor's standard input, and makes the result [`RunError::Interrupted`].
pub(crate) fn guarding<T>(supervisor: &mut Child, waiting: impl FnOnce() -> T) -> Result<T> {
    let id = supervisor.id();
    let lifeline = supervisor.stdin.take();
    if let Some(held) = lifelines().as_mut() {
        held.insert(id, lifeline);
    } else {
        // The interruption has already come, so the supervisor must stop at once.
        drop(lifeline);
    }
    let result = waiting();
    supervisor.stdin = lifelines().as_mut().ok_or(RunError::Interrupted)?.remove(&id).flatten();
    Ok(result)
}
