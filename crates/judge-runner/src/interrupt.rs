//! Turns Ctrl-C into an error, so that programs are stopped and scratch folders removed.

use std::collections::BTreeMap;
use std::process::{Child, ChildStdin};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Result, RunError};

/// The standard input of each supervisor, which stops when that closes. `None` once all are stopped.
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

/// Does some `waiting` for a supervisor, whose standard input an interruption closes meanwhile.
pub(crate) fn guarding<T>(supervisor: &mut Child, waiting: impl FnOnce() -> T) -> Result<T> {
    let (id, lifeline) = (supervisor.id(), supervisor.stdin.take());
    lifelines().as_mut().map(move |held| held.insert(id, lifeline));
    let result = waiting();
    supervisor.stdin = lifelines().as_mut().ok_or(RunError::Interrupted)?.remove(&id).flatten();
    Ok(result)
}
