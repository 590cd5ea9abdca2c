//! Puts the threads' text on standard output in the order of the cases.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Stdout, Write};
use std::ops::Range;
use std::process;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anstream::AutoStream;
use grid_messages::{
    cli::{Label, tell},
    tr,
};

use super::progress_line::ProgressLine;
use super::status::Status;

/// Bytes that may wait behind a slow case before the threads that run ahead must wait too.
const MOST_HELD: usize = 2 << 20;
/// What a held piece costs beside its text.
const PIECE_OVERHEAD: usize = 96;

pub(super) struct Outbox {
    state: Mutex<State>,
    advanced: Condvar,
}

struct State {
    /// The case whose text is due.
    due: u64,
    /// Text that came early: by its first case, the case after it and the text.
    held: BTreeMap<u64, (u64, Vec<u8>)>,
    held_bytes: usize,
    out: AutoStream<Stdout>,
    progress: ProgressLine,
    status: Status,
}

impl Outbox {
    pub fn new(first_case: u64) -> Self {
        let state = State {
            due: first_case,
            held: BTreeMap::new(),
            held_bytes: 0,
            // A Windows console has its escape handling switched on, or where that fails gets the
            // colours by its own calls. Everything else gets the bytes as they are.
            out: AutoStream::always(io::stdout()),
            progress: ProgressLine::default(),
            status: Status::Answered,
        };
        Self { state: Mutex::new(state), advanced: Condvar::new() }
    }

    pub fn status(&self) -> Status {
        self.lock().status
    }

    pub fn raise(&self, status: Status) {
        let mut state = self.lock();
        state.status = state.status.max(status);
    }

    /// Takes the rest of the text for `cases`.
    pub fn post(&self, cases: Range<u64>, text: &[u8]) {
        let crowded = |state: &mut State| state.due != cases.start && state.held_bytes > MOST_HELD;
        let mut state = self.wait_while(crowded);
        if state.due != cases.start {
            state.held_bytes += text.len() + PIECE_OVERHEAD;
            state.held.insert(cases.start, (cases.end, text.to_vec()));
            return;
        }
        state.print(text);
        let mut due = cases.end;
        while let Some((after, text)) = state.held.remove(&due) {
            state.held_bytes -= text.len() + PIECE_OVERHEAD;
            state.print(&text);
            due = after;
        }
        state.due = due;
        self.advanced.notify_all();
    }

    /// Waits until `case` is due, and prints some of the text that begins with it.
    pub fn print_in_turn(&self, case: u64, text: &[u8]) {
        self.wait_while(|state| state.due != case).print(text);
    }

    /// Shows `line` at a terminal until the next text, if `case` is what the user is waiting for.
    pub fn show_progress(&self, case: u64, line: impl Display) {
        let mut state = self.lock();
        if state.due == case {
            state.progress.show(line);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, blocked: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.advanced.wait_while(self.lock(), blocked).unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Ends the process if the text cannot be written: other threads may be deep in a hard case
    /// or waiting for input, and nothing that they do could be seen.
    fn print(&mut self, text: &[u8]) {
        self.progress.erase();
        match self.out.write_all(text).and_then(|()| self.out.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
            Err(error) => {
                tell(Label::Error, tr!("cannot-write-answers", error));
                process::exit(Status::Failed.code().into());
            }
        }
    }
}
