//! Puts the question that the options ask to one maze, within the limits that they set.

use anyhow::{Context, anyhow};
use grid_core::cli::{Problem, Reply};
use grid_messages::tr;

use super::{Question, Tempter};
use crate::{Budget, Maze, OutOfMemory, Outcome, TraceLimits};

/// The memory of the program and its buffers. A sixteenth of the limit is also kept back, for the
/// cases' text and the allocator.
const PROGRAM: usize = 5 << 20;

impl Tempter {
    #[inline]
    pub(super) fn answer_maze(
        &self,
        maze: &Maze,
        time: u64,
        reply: &mut Reply,
    ) -> anyhow::Result<()> {
        let settled = if reply.is_plain() && self.asks_for_route() {
            self.reply_plainly(maze, time, reply).map_err(|refusal| self.too_low(&refusal))?
        } else if self.question.trace {
            self.reply_with_trace(maze, time, reply)?
        } else {
            self.reply(maze, time, reply).map_err(|refusal| self.too_low(&refusal))?
        };
        if !settled {
            reply.mark_unknown();
        }
        Ok(())
    }

    /// Replies with the plain search's steps, and returns whether the case is settled.
    #[inline(never)]
    fn reply_with_trace(&self, maze: &Maze, time: u64, reply: &mut Reply) -> anyhow::Result<bool> {
        let limits = TraceLimits::default().steps(self.max_steps).visits(self.max_visits);
        let trace = maze
            .trace(time, self.cuts, limits, self.budget(reply))
            .with_context(|| tr!("cannot-trace"))?;
        reply.send(&trace);
        Ok(*trace.outcome() != Outcome::Unknown)
    }

    /// Replies with the judge's word, and returns whether the case is settled.
    #[inline]
    fn reply_plainly(
        &self,
        maze: &Maze,
        time: u64,
        reply: &mut Reply,
    ) -> Result<bool, OutOfMemory> {
        let has_route =
            maze.has_route_within(time, self.budget(reply), |progress| reply.progress(progress))?;
        match has_route {
            Some(true) => reply.plain(b"YES\n"),
            Some(false) => reply.plain(b"NO\n"),
            None => reply.plain(b"UNKNOWN\n"),
        }
        Ok(has_route.is_some())
    }

    /// Replies, and returns whether the case is settled.
    #[inline(never)]
    fn reply(&self, maze: &Maze, time: u64, reply: &mut Reply) -> Result<bool, OutOfMemory> {
        let observer = |progress| reply.progress(progress);
        let Question { all_times, longest, count, count_all, .. } = self.question;
        if longest {
            let longest = maze.longest(self.budget(reply), observer)?;
            reply.send(&longest);
            Ok(longest.is_proved())
        } else if count || count_all {
            let count = maze.count_routes(count.then_some(time), self.budget(reply), observer)?;
            reply.send(&count);
            if let Some(why) = count.why_unknown() {
                reply.note(why);
            }
            Ok(count.routes().is_some())
        } else if all_times {
            let times = maze.all_times_within(self.budget(reply), observer)?;
            reply.send(&times);
            Ok(times.undecided().is_empty())
        } else {
            let explanation = maze.explain_within(time, self.budget(reply), observer)?;
            reply.send(&explanation);
            Ok(*explanation.outcome() != Outcome::Unknown)
        }
    }

    fn budget(&self, reply: &Reply) -> &Budget {
        self.budget.get_or_init(|| {
            const LEAST: usize = 1 << 18;
            let limit = (self.memory_limit as usize).saturating_mul(1 << 20);
            let working = limit.saturating_sub(PROGRAM + limit / 16).max(LEAST);
            let threads = reply.jobs().min(self.most_jobs());
            let budget = Budget::default().memory_limit(working).threads(threads);
            self.time_limit.into_iter().fold(budget, Budget::time_limit)
        })
    }

    #[cold]
    fn too_low(&self, refusal: &OutOfMemory) -> anyhow::Error {
        let enough = ((PROGRAM + refusal.enough()).div_ceil(15) * 16).div_ceil(1 << 20);
        anyhow!(tr!("memory-limit-too-low", limit = self.memory_limit, enough))
    }
}
