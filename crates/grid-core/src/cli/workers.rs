//! The threads. They are all alike, and one thread runs the same code as many.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::feed::{Failure, Feed, Shortcut, Work};
use super::options::Options;
use super::outbox::Outbox;
use super::problem::Problem;
use super::reply::Reply;
use super::status::Status;
use super::stripes;
use crate::input::Batch;

/// How long a batch should take: long beside a lock and a write, short beside a whole run.
const BATCH_TIME: Duration = Duration::from_micros(200);
const MOST_BATCH_CASES: usize = 4096;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

pub(super) fn answer_all<P: Problem>(problem: &P, options: &Options) -> Result<Status, Failure> {
    let outbox = &Outbox::new(options.case.map_or(1, NonZeroU64::get));
    let most_threads = &|| options.most_jobs().min(problem.most_jobs()).min(*CORES);
    let shortcut: Shortcut = &|file, start| {
        stripes::answer::<P>(file, start, most_threads, &|cases, lines| outbox.post(cases, lines))
    };
    let is_judge = options.is_plain() && options.case.is_none() && problem.is_judges_question();
    let feed = Mutex::new(Feed::new(problem, options, is_judge.then_some(shortcut)));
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
        loop {
            let mut feed = self.feed.lock().unwrap_or_else(PoisonError::into_inner);
            let Some((first, work)) = feed.take(&mut batch, most) else { return };
            drop(feed);

            reply.begin_at(first);
            if let Work::Map(map) = work {
                self.add_thread(scope);
                if let Err(reason) = self.problem.answer_map(&map, &mut reply) {
                    reply.refuse(reason);
                }
                reply.next_case();
                reply.post();
                continue;
            }
            let began = Instant::now();
            for record in batch.records() {
                if record.rows() * record.cols() > P::QUICK_CELLS {
                    reply.post();
                    self.add_thread(scope);
                }
                if let Err(reason) = self.problem.answer(&record, &mut reply) {
                    reply.refuse(reason);
                }
                reply.next_case();
            }
            let took = began.elapsed();
            reply.post();

            // Where even a full batch is quick, reading is the work, and that is not shared.
            if took < BATCH_TIME {
                most = (most * 2).min(MOST_BATCH_CASES);
            } else {
                most = if took > 2 * BATCH_TIME { batch.len().div_ceil(2) } else { batch.len() };
                self.add_thread(scope);
            }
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
