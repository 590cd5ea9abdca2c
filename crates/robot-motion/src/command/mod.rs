//! The `robot-motion` command.

use std::io::Read;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::ensure;
use grid_core::cli::{self, BadMap, Problem, Reply};
use grid_core::input::{Note, Record, SmallCase};
use grid_messages::{Language, tr};

use crate::{Floor, JudgeFormat, TraceLimits};

#[derive(clap::Args)]
#[command(next_help_heading = "Question")]
struct RobotMotion {
    /// Read each FILE as one grid of arrows with no header
    #[arg(long, conflicts_with = "validate", help_heading = "Input")]
    map: bool,

    /// Enter at this column, counted from 1, whatever a header says
    #[arg(long, value_name = "COL", conflicts_with = "validate")]
    entry: Option<NonZeroUsize>,

    /// Ignore the entry and answer for every column
    #[arg(long, conflicts_with = "validate")]
    all_entries: bool,

    /// Print each step with its stamp, and the subtraction that gives the loop
    #[arg(long, conflicts_with_all = ["validate", "explain", "all_entries"])]
    trace: bool,

    /// With --trace: print up to N steps, and the last
    #[arg(long, value_name = "N", default_value_t = TraceLimits::default().steps, requires = "trace")]
    max_steps: usize,
}

impl Problem for RobotMotion {
    type Format = JudgeFormat;
    type Map = Floor<'static>;
    type Error = anyhow::Error;

    const QUICK_CELLS: usize = 1 << 16;

    fn command() -> clap::Command {
        clap::Command::new("robot-motion")
            .version(env!("CARGO_PKG_VERSION"))
            .about(env!("CARGO_PKG_DESCRIPTION"))
            .after_help(include_str!("help.txt"))
    }

    fn chinese_help(id: &str) -> Option<String> {
        crate::CATALOGUE.find(Language::Chinese, id, &[])
    }

    fn misuse(&self) -> Option<String> {
        (self.map && !self.all_entries && self.entry.is_none()).then(|| tr!("map-needs-entry"))
    }

    fn reads_maps(&self) -> bool {
        self.map
    }

    fn read_map(&self, input: &mut dyn Read) -> Result<(Self::Map, Vec<Note>), BadMap> {
        crate::map::read_map_with_hint(input)
    }

    fn answer_map(&self, floor: &Floor, reply: &mut Reply) -> anyhow::Result<()> {
        // `misuse` has made sure of an entry, if the question needs one.
        self.answer_floor(floor, self.entry.map_or(1, NonZeroUsize::get), reply)
    }

    fn ignores_number(&self) -> bool {
        self.entry.is_some() || self.all_entries
    }

    fn is_judges_question(&self) -> bool {
        !(self.ignores_number() || self.trace)
    }

    fn answer_small(cases: &[SmallCase], text: &mut [u8], lines: &mut Vec<u8>) -> usize {
        crate::lockstep::answer_all(cases, text, lines);
        cases.len()
    }

    #[inline]
    fn answer(&self, record: &Record<JudgeFormat>, reply: &mut Reply) -> anyhow::Result<()> {
        let entry = self.entry.map_or(record.number() as usize, NonZeroUsize::get);
        self.answer_floor(&Floor::from(record), entry, reply)
    }
}

impl RobotMotion {
    fn answer_floor(&self, floor: &Floor, entry: usize, reply: &mut Reply) -> anyhow::Result<()> {
        let cols = floor.cols();
        ensure!(entry <= cols || self.all_entries, tr!("entry-option-outside", entry, cols));
        if self.all_entries {
            reply.send(&floor.all_entries());
        } else if self.trace {
            reply.send(&floor.trace(entry, TraceLimits::default().steps(self.max_steps))?);
        } else if reply.is_plain() {
            floor.solve(entry)?.write_line(|piece| reply.plain(piece.as_bytes()));
            reply.plain(b"\n");
        } else {
            reply.send(&floor.explain(entry)?);
        }
        Ok(())
    }
}

/// The body of the command's `main`.
pub fn run_command() -> ExitCode {
    cli::run::<RobotMotion>()
}
