//! Answers the clean cases that open a file, with each thread reading stripes of it for itself.
//!
//! A stripe has the cases that begin in it. Its thread guesses where the first one does, and the
//! answers count only if the stripe before has ended just there. The first stripe that does not
//! fit ends all this, and the ordinary reader goes on from that place.

use std::collections::BTreeMap;
use std::fs::File;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::{io, mem, thread};

use super::problem::Problem;
use crate::input::{CleanCases, Place, SLACK};

/// Long beside a read and a write, and short enough to stay in a core's own cache.
const STRIPE: usize = 1 << 16;
/// What is read past a stripe: more than its last case can take.
const OVERHANG: usize = 256;
/// Stripes that may wait behind a slow one before the threads that run ahead must wait too.
const MOST_HELD: usize = 16;

/// Answers from `start` on, in up to `threads`, and returns the place of the first case that is left.
pub(super) fn answer<P: Problem>(
    file: &File,
    start: Place,
    threads: &dyn Fn() -> usize,
    print: &(dyn Fn(Range<u64>, &[u8]) + Sync),
) -> Place {
    let state =
        State { place: start, due: Some(0), held: BTreeMap::new(), spare: Vec::new() }.into();
    let (origin, next) = (start.offset, AtomicU64::new(0));
    let stripes = Stripes::<P> {
        file,
        print,
        origin,
        next,
        state,
        advanced: Condvar::new(),
        problem: PhantomData,
    };
    let whole =
        file.metadata().map_or(0, |facts| facts.len().saturating_sub(origin)) / STRIPE as u64;
    thread::scope(|scope| {
        // A failure to start one only costs time.
        for _ in 1..if whole == 0 { 1 } else { threads().min(whole as usize + 1) } {
            let _ = thread::Builder::new().spawn_scoped(scope, || stripes.work());
        }
        stripes.work();
    });
    stripes.state.into_inner().unwrap_or_else(PoisonError::into_inner).place
}

struct Stripes<'a, P> {
    file: &'a File,
    /// Takes the answers to the cases of these numbers.
    print: &'a (dyn Fn(Range<u64>, &[u8]) + Sync),
    /// The offset of the first stripe.
    origin: u64,
    /// The first stripe that no thread has taken.
    next: AtomicU64,
    state: Mutex<State>,
    advanced: Condvar,
    problem: PhantomData<fn(P)>,
}

struct State {
    /// All before it is answered.
    place: Place,
    /// The stripe whose answers come next, if any does.
    due: Option<u64>,
    held: BTreeMap<u64, Answered>,
    /// Buffers whose answers are out.
    spare: Vec<Vec<u8>>,
}

/// What has become of a stripe.
struct Answered {
    /// The offset of its first case.
    from: u64,
    /// How far its cases lead from there.
    advance: Place,
    answers: Vec<u8>,
}

impl<P: Problem> Stripes<'_, P> {
    fn work(&self) {
        let (mut text, mut bitmap) = (vec![0; STRIPE + OVERHANG + SLACK], Vec::new());
        let mut answers = Vec::new();
        loop {
            let stripe = self.next.fetch_add(1, Ordering::Relaxed);
            let answered = self.answer(stripe, &mut text, &mut bitmap, mem::take(&mut answers));
            let Some(spare) = self.hand_in(stripe, answered) else { return };
            answers = spare;
        }
    }

    fn answer(
        &self,
        stripe: u64,
        text: &mut [u8],
        bitmap: &mut Vec<[u8; 8]>,
        mut answers: Vec<u8>,
    ) -> Answered {
        let offset = self.origin + stripe * STRIPE as u64;
        // The ordinary reader will meet an error again, and report it.
        let length = read_at(self.file, &mut text[..STRIPE + OVERHANG], offset).unwrap_or(0);
        // A case that begins at a stripe's very first byte belongs to the stripe before.
        let is_header = |pair: &[u8]| pair[0] == b'\n' && pair[1].is_ascii_digit();
        let first = match stripe {
            0 => 0,
            _ => text[..length].windows(2).position(is_header).map_or(length, |place| place + 1),
        };
        let until = (STRIPE + 1).saturating_sub(first);
        text[length..][..SLACK].fill(0);
        let mut cases = CleanCases::new(&mut text[first..length + SLACK], until, bitmap);
        answers.clear();
        let advance = match P::answer_clean(&mut cases, &mut answers) {
            Some(()) => cases.advance(),
            None => Place::default(),
        };
        Answered { from: offset + first as u64, advance, answers }
    }

    /// Prints all that is due, and returns a buffer for another stripe if there is to be one.
    fn hand_in(&self, stripe: u64, answered: Answered) -> Option<Vec<u8>> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let was_crowded = state.held.len() > MOST_HELD;
        state.held.insert(stripe, answered);
        while let Some(due) = state.due
            && let Some(Answered { from, advance, answers }) = state.held.remove(&due)
        {
            let fits = from == state.place.offset && advance.case > 0;
            if fits {
                let first = state.place.case;
                state.place = state.place.after(advance);
                (self.print)(first..state.place.case, &answers);
            }
            state.due = fits.then_some(due + 1);
            state.spare.push(answers);
        }
        if was_crowded {
            self.advanced.notify_all();
        }
        let is_crowded = |state: &mut State| state.due.is_some() && state.held.len() > MOST_HELD;
        let mut state =
            self.advanced.wait_while(state, is_crowded).unwrap_or_else(PoisonError::into_inner);
        state.due.map(|_| state.spare.pop().unwrap_or_default())
    }
}

fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(file, bytes, offset);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(file, bytes, offset);
    #[cfg(not(any(unix, windows)))]
    Err(io::ErrorKind::Unsupported.into())
}
