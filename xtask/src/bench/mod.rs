//! `cargo xtask bench`: whole programs, timed in turns so that all meet the same noise.

mod class;
mod counting;
mod large;
mod large_cases;
mod longest;
mod plot;
mod process;
mod slips;
mod textbook;

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use self::large::Peer;
use crate::workspace::{self, PROBLEMS};

#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of the command line")]
pub struct Bench {
    /// [default: every problem]
    #[arg(value_parser = PROBLEMS)]
    problem: Option<String>,
    /// How often each program is timed; the median counts
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Seeds the inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Run the large cases instead, beside a general solver if it is installed; takes minutes
    #[arg(long, group = "suite")]
    large: bool,
    /// With --large: race a build that lacks this method, to show what the method is worth
    #[arg(long, value_name = "METHOD", requires = "large", value_parser = PossibleValuesParser::new(grid_routes::method_names()))]
    without: Option<String>,
    /// Run the longest route instead, beside its own bound; takes minutes
    #[arg(long, group = "suite")]
    longest: bool,
    /// With --longest: use the maps in this folder, and not generated mazes
    #[arg(long, value_name = "DIR", requires = "longest")]
    maps: Option<PathBuf>,
    /// Run the count of routes instead, beside Graphillion if it is installed
    #[arg(long, group = "suite")]
    count: bool,
    /// Run `grid-judge fix` instead, on a set of slips [default: xtask/slips/held-out]; takes minutes
    #[arg(long, group = "suite", value_name = "DIR", num_args = 0..=1, default_missing_value = "xtask/slips/held-out")]
    fix: Option<PathBuf>,
    /// Run `grid-judge grade` instead, on a class of 100 programs; takes minutes
    #[arg(long, group = "suite")]
    grade: bool,
    /// Plot the large cases decided against time, as SVG
    #[arg(long, value_name = "FILE", requires = "large")]
    plot: Option<PathBuf>,
}

impl Bench {
    pub fn run(self) -> Result<bool> {
        let problems = self.problem.as_deref().map_or(PROBLEMS.into(), |problem| vec![problem]);
        let scratch = workspace::root().join("target/bench");
        std::fs::create_dir_all(&scratch)?;
        if let Some(set) = &self.fix {
            slips::run(
                &workspace::solver("grid-judge")?,
                &workspace::root().join(set),
                &problems,
                &scratch,
            )
        } else if self.grade {
            let judge = workspace::solver("grid-judge")?;
            problems
                .iter()
                .try_fold(true, |all, problem| Ok(class::run(&judge, problem, &scratch)? && all))
        } else if !(self.large || self.longest || self.count) {
            textbook::run(&problems, self.runs, self.seed, &scratch)
        } else if !problems.contains(&"tempter") {
            Ok(true)
        } else if self.longest {
            longest::run(self.maps.as_deref(), self.seed).map(|()| true)
        } else if self.count {
            counting::run(&workspace::solver("tempter")?, &scratch)
        } else {
            let peer = self.without.as_deref().map_or_else(|| Ok(Peer::cp_sat()), Peer::without)?;
            large::run(
                &workspace::solver("tempter")?,
                &peer,
                self.seed,
                &scratch,
                self.plot.as_deref(),
            )
        }
    }
}
