//! The `tempter` command.

mod map_hints;
mod map_options;

use std::io::Read;
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Duration;

use crate::plain::Cuts;
use crate::{Budget, JudgeFormat, Maze, OutOfMemory, Outcome, TraceLimits};
use anyhow::{Context, anyhow, ensure};
use grid_core::cli::{self, BadMap, Problem, Reply};
use grid_core::input::{CleanCases, Note, Record};
use grid_messages::{Language, tr};

use map_options::MapOptions;

/// The memory of the program and its buffers. A sixteenth of the limit is also kept back, for the
/// cases' text and the allocator.
const PROGRAM: usize = 5 << 20;

#[derive(clap::Args)]
struct Tempter {
    #[command(flatten)]
    maps: MapOptions,

    /// Ask for a route of T steps, whatever a header says
    #[arg(long, value_name = "T", conflicts_with = "validate", help_heading = "Question")]
    time: Option<u64>,

    #[command(flatten)]
    question: Question,

    /// The cuts to use: none, all, or any of cells, parity, distance and reach, separated by commas
    #[arg(
        long,
        value_name = "LIST",
        default_value_t,
        requires = "trace",
        help_heading = "With --trace"
    )]
    cuts: Cuts,

    /// Print up to N steps
    #[arg(long, value_name = "N", default_value_t = TraceLimits::default().steps, requires = "trace", help_heading = "With --trace")]
    max_steps: usize,

    /// Stop each search after N visits
    #[arg(long, value_name = "N", default_value_t = TraceLimits::default().visits, requires = "trace", help_heading = "With --trace")]
    max_visits: u64,

    /// Print UNKNOWN for a case that is not settled in this time [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "validate", help_heading = "Limits")]
    time_limit: Option<Duration>,

    /// Keep the whole process within this memory
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..), help_heading = "Limits")]
    memory_limit: u32,

    #[arg(skip)]
    budget: OnceLock<Budget>,
}

/// The options that ask something other than the judge's question.
#[derive(clap::Args)]
#[command(next_help_heading = "Question")]
#[group(multiple = false, conflicts_with = "validate")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of the command line")]
struct Question {
    /// Ignore the time and list every time that works
    #[arg(long)]
    all_times: bool,

    /// Ignore the time and print the steps of the longest route
    #[arg(long)]
    longest: bool,

    /// Print how many routes have exactly T steps
    #[arg(long)]
    count: bool,

    /// Ignore the time and print how many routes there are
    #[arg(long)]
    count_all: bool,

    /// Print the plain search step by step, and the visits that each cut saves
    #[arg(long, conflicts_with = "explain")]
    trace: bool,
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    let limit = Duration::try_from_secs_f64(text.parse()?)?;
    ensure!(!limit.is_zero(), tr!("must-be-positive"));
    Ok(limit)
}

impl Tempter {
    /// Whether the question is about one time, which a map does not give.
    fn needs_time(&self) -> bool {
        let Question { all_times, longest, count_all, .. } = self.question;
        !(all_times || longest || count_all)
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

    #[inline(never)]
    fn reply_with_trace(&self, maze: &Maze, time: u64, reply: &mut Reply) -> anyhow::Result<bool> {
        let limits = TraceLimits::default().steps(self.max_steps).visits(self.max_visits);
        let trace = maze
            .trace(time, self.cuts, limits, self.budget(reply))
            .with_context(|| tr!("cannot-trace"))?;
        reply.send(&trace);
        Ok(*trace.outcome() != Outcome::Unknown)
    }

    /// Whether the question is one of yes or no.
    #[inline]
    fn asks_for_route(&self) -> bool {
        self.needs_time() && !self.question.count && !self.question.trace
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
}

impl Problem for Tempter {
    type Format = JudgeFormat;
    type Map = Maze;
    type Error = anyhow::Error;

    const QUICK_CELLS: usize = 100;

    fn command() -> clap::Command {
        clap::Command::new("tempter")
            .version(env!("CARGO_PKG_VERSION"))
            .about(env!("CARGO_PKG_DESCRIPTION"))
            .after_help(include_str!("help.txt"))
    }

    fn chinese_help(id: &str) -> Option<String> {
        crate::CATALOGUE.find(Language::Chinese, id, &[])
    }

    /// Each thread holds a case's text, and its allocator keeps some of what it frees.
    fn most_jobs(&self) -> usize {
        (self.memory_limit as usize / 64).max(1)
    }

    fn misuse(&self) -> Option<String> {
        if self.maps.map && self.needs_time() && self.time.is_none() {
            return Some(tr!("map-needs-time"));
        }
        self.maps.misuse()
    }

    fn hint_for_file(path: &Path) -> Option<String> {
        (path.extension()? == "scen").then(|| tr!("cure-scenario"))
    }

    fn reads_maps(&self) -> bool {
        self.maps.map
    }

    fn read_map(&self, input: &mut dyn Read) -> Result<(Maze, Vec<Note>), BadMap> {
        self.maps.read_map(input)
    }

    fn answer_map(&self, maze: &Maze, reply: &mut Reply) -> anyhow::Result<()> {
        // `misuse` has made sure of a time, if the question needs one.
        self.answer_maze(maze, self.time.unwrap_or(0), reply)
    }

    fn is_judges_question(&self) -> bool {
        self.asks_for_route() && self.time.is_none() && !self.maps.moves_ends()
    }

    fn answer_clean(cases: &mut CleanCases<JudgeFormat>, lines: &mut Vec<u8>) -> Option<()> {
        crate::tuned::answer_clean(cases, lines)
    }

    #[inline]
    fn answer(&self, record: &Record<JudgeFormat>, reply: &mut Reply) -> anyhow::Result<()> {
        let mut maze = Maze::from(record);
        if self.maps.moves_ends() {
            self.maps.move_ends(&mut maze)?;
        }
        self.answer_maze(&maze, self.time.unwrap_or(record.number()), reply)
    }
}

impl Tempter {
    #[inline]
    fn answer_maze(&self, maze: &Maze, time: u64, reply: &mut Reply) -> anyhow::Result<()> {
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
}

/// The body of the command's `main`.
pub fn run_command() -> ExitCode {
    cli::run::<Tempter>()
}
