//! The threads. They are all alike, and one thread runs the same code as many.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::feed::{Failure, Feed, Work};
use super::options::Options;
use super::outbox::Outbox;
use super::problem::Problem;
use super::reply::Reply;
use super::status::Status;
use crate::input::Batch;

/// How long a batch should take: long beside a lock and a write, short beside a whole run.
const BATCH_TIME: Duration = Duration::from_micros(200);
const MOST_BATCH_CASES: usize = 8192;
/// A thread answers for this long before it asks whether another would help.
const TRIAL_TIME: Duration = Duration::from_micros(500);

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

pub(super) fn answer_all<P: Problem>(problem: &P, options: &Options) -> Result<Status, Failure> {
    let outbox = &Outbox::new(options.case.map_or(1, NonZeroU64::get));
    let feed = Mutex::new(Feed::new(problem, options));
    let workers = Workers { problem, options, feed, outbox, threads: AtomicUsize::new(1) };
    thread::scope(|scope| workers.work(scope));
    workers.feed.into_inner().unwrap_or_else(PoisonError::into_inner).finish()?;
    Ok(outbox.status())
}

struct Workers<'a, P: Problem> {
    problem: &'a P,
    options: &'a Options,
    feed: Mutex<Feed<'a, P>>,
    outbox: &'a Outbox,
    threads: AtomicUsize,
}

impl<P: Problem> Workers<'_, P> {
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut reply = Reply::new(self.options, self.outbox);
        let (mut batch, mut most) = (Batch::default(), 1);
        let (mut reading, mut answering) = (Duration::ZERO, Duration::ZERO);
        loop {
            let asked = Instant::now();
            let mut feed = self.feed.lock().unwrap_or_else(PoisonError::into_inner);
            let Some((first, work)) = feed.take(&mut batch, most) else { return };
            drop(feed);

            let (began, count) = (Instant::now(), batch.len());
            reply.begin_at(first);
            match work {
                Work::Map(map) => {
                    self.add_thread(scope);
                    let answered = self.problem.answer_map(&map, &mut reply);
                    reply.end_case(answered);
                }
                Work::Batch => {
                    self.answer_batch(&mut batch, &mut reply, scope);
                    most = next_batch_size(most, count, began.elapsed());
                }
            }
            reply.post();

            reading += began - asked;
            answering += began.elapsed();
            if answering >= TRIAL_TIME {
                // The threads take turns to read, so another helps only where answering takes longer.
                if answering > reading {
                    self.add_thread(scope);
                }
                (reading, answering) = (Duration::ZERO, Duration::ZERO);
            }
        }
    }

    fn answer_batch<'scope>(
        &'scope self,
        batch: &mut Batch,
        reply: &mut Reply,
        scope: &'scope Scope<'scope, '_>,
    ) {
        let is_judge = self.options.is_plain() && self.problem.is_judges_question();
        loop {
            if is_judge {
                batch.take_small(|cases, text| {
                    reply.add_lines(|lines| P::answer_small(cases, text, lines))
                });
            }
            let Some(record) = batch.take_record() else { return };
            if record.rows() * record.cols() > P::QUICK_CELLS {
                reply.post();
                self.add_thread(scope);
            }
            let answered = self.problem.answer(&record, reply);
            reply.end_case(answered);
        }
    }

    /// Starts one more thread, if there is room for it. A failure to start one only costs time.
    fn add_thread<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let asked = self.options.most_jobs();
        let most =
            if self.options.case.is_some() { 1 } else { asked.min(self.problem.most_jobs()) };
        let one_more = |threads| (threads < most && threads < *CORES).then_some(threads + 1);
        if self.threads.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).is_ok() {
            let _ = thread::Builder::new().spawn_scoped(scope, || self.work(scope));
        }
    }
}

/// The most cases for the next batch, after one that could have had `most`, had `count` and `took` so long.
fn next_batch_size(most: usize, count: usize, took: Duration) -> usize {
    if took < BATCH_TIME {
        (most * 2).min(MOST_BATCH_CASES)
    } else if took > 2 * BATCH_TIME {
        count.div_ceil(2)
    } else {
        count
    }
}
