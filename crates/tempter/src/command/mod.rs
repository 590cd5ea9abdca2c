//! The `tempter` command: its options, and how they join the solver to the shared command line.

mod answer;
mod map_hints;
mod map_options;

use std::io::Read;
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::ensure;
use grid_core::cli::{self, BadMap, Problem, Reply};
use grid_core::input::{Note, Record, SmallCase};
use grid_messages::{Language, tr};

use self::map_options::MapOptions;
use crate::plain::Cuts;
use crate::{Budget, JudgeFormat, Maze, TraceLimits};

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

    /// Whether the question is one of yes or no.
    #[inline]
    fn asks_for_route(&self) -> bool {
        self.needs_time() && !self.question.count && !self.question.trace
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

    fn ignores_number(&self) -> bool {
        self.time.is_some() || !self.needs_time()
    }

    fn is_judges_question(&self) -> bool {
        self.asks_for_route() && self.time.is_none() && !self.maps.moves_ends()
    }

    fn answer_small(cases: &[SmallCase], text: &mut [u8], lines: &mut Vec<u8>) -> usize {
        crate::tuned::answer_small(cases, text, lines)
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

/// The body of the command's `main`.
pub fn run_command() -> ExitCode {
    cli::run::<Tempter>()
}
