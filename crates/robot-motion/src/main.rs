//! The `robot-motion` command.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::ensure;
use grid_core::cli::{self, Problem, Reply, Translator};
use grid_core::input::{CleanCases, MapFault, Record};
use grid_messages::{Language, tr};
use robot_motion::{Floor, JudgeFormat, TraceLimits, read_map_with_notes};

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
    type Error = anyhow::Error;

    const QUICK_CELLS: usize = 1 << 16;

    fn command() -> clap::Command {
        clap::Command::new("robot-motion")
            .version(env!("CARGO_PKG_VERSION"))
            .about(env!("CARGO_PKG_DESCRIPTION"))
            .after_help(include_str!("help.txt"))
    }

    fn chinese_help(id: &str) -> Option<String> {
        CATALOGUE.find(Language::Chinese, id, &[])
    }

    fn misuse(&self) -> Option<String> {
        (self.map && !self.all_entries && self.entry.is_none()).then(|| tr!("map-needs-entry"))
    }

    fn translator(&self) -> Option<Translator> {
        self.map.then_some(Box::new(|input| {
            let (floor, notes) = read_map_with_notes(input)?;
            Ok((format!("{} {} 1\n{floor}", floor.rows(), floor.cols()), notes))
        }))
    }

    fn cure(fault: &MapFault) -> Option<String> {
        matches!(fault, MapFault::UnknownSymbol { found: '0'..='9', .. })
            .then(|| tr!("needs-no-map"))
    }

    fn is_judges_question(&self) -> bool {
        !(self.map || self.entry.is_some() || self.all_entries || self.trace)
    }

    fn answer_clean(cases: &mut CleanCases<JudgeFormat>, lines: &mut Vec<u8>) -> Option<()> {
        robot_motion::answer_clean(cases, lines);
        Some(())
    }

    #[inline]
    fn answer(&self, record: &Record<JudgeFormat>, reply: &mut Reply) -> anyhow::Result<()> {
        let entry = self.entry.map_or(record.number() as usize, NonZeroUsize::get);
        if reply.is_plain()
            && !(self.all_entries || self.trace)
            && let Ok(outcome) = Floor::from(record).solve(entry)
        {
            outcome.write_line(|piece| reply.plain(piece.as_bytes()));
            reply.plain(b"\n");
            return Ok(());
        }
        self.answer_in_full(&Floor::from(record), entry, reply)
    }
}

impl RobotMotion {
    /// Out of line, so that the judge's plain question stays a short loop.
    #[inline(never)]
    fn answer_in_full(&self, floor: &Floor, entry: usize, reply: &mut Reply) -> anyhow::Result<()> {
        let cols = floor.cols();
        ensure!(entry <= cols || self.all_entries, tr!("entry-option-outside", entry, cols));
        if self.all_entries {
            reply.send(&floor.all_entries());
        } else if self.trace {
            reply.send(&floor.trace(entry, TraceLimits::default().steps(self.max_steps))?);
        } else {
            reply.send(&floor.explain(entry)?);
        }
        Ok(())
    }
}

grid_messages::catalogue!();

fn main() -> ExitCode {
    cli::run::<RobotMotion>()
}
