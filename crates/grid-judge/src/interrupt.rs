//! Turns Ctrl-C and a deadline into errors, so that programs are stopped and scratch folders removed.

use std::collections::BTreeMap;
use std::process::{Child, ChildStdin, Output};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Interruption {
    #[error("interrupted")]
    CtrlC,
    #[error("the time is up")]
    Deadline,
}

/// The standard input of each supervisor, which stops when that closes; or why all were closed.
type Lifelines = Result<BTreeMap<u32, Option<ChildStdin>>, Interruption>;

fn lifelines() -> MutexGuard<'static, Lifelines> {
    static LIFELINES: Mutex<Lifelines> = Mutex::new(Ok(BTreeMap::new()));
    LIFELINES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn catch() {
    static HANDLER: Once = Once::new();
    // Without the handler Ctrl-C ends this process outright, which cuts the lifelines too.
    HANDLER.call_once(|| drop(ctrlc::set_handler(|| *lifelines() = Err(Interruption::CtrlC))));
}

/// While this lasts, no program runs past its time.
pub struct Deadline {
    cancel: mpsc::Sender<()>,
    timer: Option<thread::JoinHandle<()>>,
}

impl Deadline {
    pub fn after(time: Duration) -> Self {
        let (cancel, cancelled) = mpsc::channel();
        let timer = thread::spawn(move || {
            if cancelled.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                let mut lifelines = lifelines();
                *lifelines =
                    Err(lifelines.as_ref().err().copied().unwrap_or(Interruption::Deadline));
            }
        });
        Self { cancel, timer: Some(timer) }
    }
}

impl Drop for Deadline {
    fn drop(&mut self) {
        // The timer must not fire after this.
        let _ = self.cancel.send(());
        let _ = self.timer.take().map(thread::JoinHandle::join);
        let mut lifelines = lifelines();
        if matches!(*lifelines, Err(Interruption::Deadline)) {
            *lifelines = Ok(BTreeMap::new());
        }
    }
}

/// `None` if the deadline is why a job has failed.
pub fn unless_late<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(_) if check() == Err(Interruption::Deadline) => Ok(None),
        result => result.map(Some),
    }
}

/// Waits for a supervisor, and keeps its standard input open until it ends or is interrupted.
pub fn wait_for(mut supervisor: Child) -> Result<Output> {
    let (id, lifeline) = (supervisor.id(), supervisor.stdin.take());
    let _ = lifelines().as_mut().map(move |held| held.insert(id, lifeline));
    let output = supervisor.wait_with_output();
    let _ = lifelines().as_mut().map(|held| held.remove(&id));
    check()?;
    Ok(output?)
}

pub fn check() -> Result<(), Interruption> {
    lifelines().as_ref().map(drop).map_err(|why| *why)
}
