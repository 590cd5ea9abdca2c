//! `cargo xtask bench`: whole programs, timed in turns so that all meet the same noise.

mod class;
mod counting;
mod inputs;
mod judge;
mod large;
mod large_cases;
mod longest;
mod options;
mod peer;
mod plot;
mod race;
mod slips;
mod solvers;

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use self::peer::Solver;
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
    /// Time each option of the solvers instead, beside plain solving
    #[arg(long, group = "suite")]
    options: bool,
    /// Run the large cases instead, beside a general solver if it is installed; takes minutes
    #[arg(long, groups = ["suite", "race"])]
    large: bool,
    /// With --large or --longest: race a build that lacks this method, to show what the method is worth
    #[arg(long, value_name = "METHOD", requires = "race", value_parser = PossibleValuesParser::new(grid_routes::method_names()))]
    without: Option<String>,
    /// With --large or --longest: race this many threads against one
    #[arg(long, value_name = "N", requires = "race", conflicts_with = "without", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Run the longest route instead, beside SCIP if it is installed; takes minutes
    #[arg(long, groups = ["suite", "race"])]
    longest: bool,
    /// With --longest: use the maps in this folder, and not generated mazes
    #[arg(long, value_name = "DIR", requires = "longest")]
    maps: Option<PathBuf>,
    /// Run the count of routes instead, beside Graphillion if it is installed
    #[arg(long, group = "suite")]
    count: bool,
    /// Run `grid-judge fix` instead, on a set of slips or of failing programs [default: xtask/slips/held-out]; takes minutes
    #[arg(long, group = "suite", value_name = "DIR", num_args = 0..=1, default_missing_value = "xtask/slips/held-out")]
    fix: Option<PathBuf>,
    /// Run `grid-judge grade` instead, on a class of 100 programs; takes minutes
    #[arg(long, group = "suite")]
    grade: bool,
    /// Run `grid-judge verify` and `grade` instead, beside a compiler and a shell; takes minutes
    #[arg(long, group = "suite")]
    judge: bool,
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
                &workspace::released("grid-judge")?,
                &workspace::root().join(set),
                &problems,
                &scratch,
            )
        } else if self.judge {
            judge::run(&workspace::released("grid-judge")?, self.runs).map(|()| true)
        } else if self.grade {
            let judge = workspace::released("grid-judge")?;
            problems.iter().try_fold(true, |all, problem| Ok(class::run(&judge, problem)? && all))
        } else if self.options {
            let run = |problem| options::run(problem, self.runs, self.seed, &scratch);
            problems.into_iter().try_for_each(run).map(|()| true)
        } else if !(self.large || self.longest || self.count) {
            let run = |problem| solvers::run(problem, self.runs, self.seed, &scratch);
            problems.into_iter().try_fold(true, |all, problem| Ok(run(problem)? && all))
        } else if !problems.contains(&"tempter") {
            Ok(true)
        } else if self.longest {
            let solvers = self.solvers(Solver::scip, &["--longest"])?;
            longest::run(&solvers, self.maps.as_deref(), self.seed, &scratch)
        } else if self.count {
            counting::run(&workspace::released("tempter")?, &scratch)
        } else {
            large::run(
                &self.solvers(Solver::cp_sat, &[])?,
                self.seed,
                &scratch,
                self.plot.as_deref(),
            )
        }
    }

    /// Our solver with `options`, and what it is raced against.
    fn solvers(&self, general: fn() -> Solver, options: &[&str]) -> Result<[Solver; 2]> {
        let program = workspace::released("tempter")?;
        let peer = match (&self.without, self.jobs) {
            (Some(method), _) => {
                Solver::tempter("without", &workspace::solver_without(method)?, 1, options)
            }
            (None, Some(_)) => Solver::tempter("one thread", &program, 1, options),
            (None, None) => general(),
        };
        Ok([Solver::tempter("tempter", &program, self.jobs.unwrap_or(1), options), peer])
    }
}
