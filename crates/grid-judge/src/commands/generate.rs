//! The `gen` command.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, anyhow};
use grid_problems::{Case, Generator, GridProblem, NoSuchCase, TERMINATOR};

use super::checks::Checks;
use super::problem_args::built_in_parser;
use crate::console;

/// The arguments of `gen`.
#[derive(clap::Args)]
#[command(after_help = kinds_help())]
pub struct GenCommand {
    #[arg(value_parser = built_in_parser())]
    problem: &'static GridProblem,
    /// What the cases look like; the kinds are listed below
    #[arg(long, default_value = "random")]
    kind: String,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// The same seed gives the same cases on every platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Exactly this many rows, even past the statement [default: any that it allows]
    #[arg(long, value_name = "N")]
    rows: Option<NonZeroUsize>,
    /// Exactly this many columns, even past the statement [default: any that it allows]
    #[arg(long, value_name = "N")]
    cols: Option<NonZeroUsize>,
    /// Sets both --rows and --cols
    #[arg(long, value_name = "N", conflicts_with_all = ["rows", "cols"])]
    side: Option<NonZeroUsize>,
}

impl GenCommand {
    pub(super) fn run(self) -> Result<Checks> {
        let sides = [self.rows, self.cols].map(|side| side.or(self.side).map(NonZeroUsize::get));
        let mut generator = Generator::new(self.seed);
        let cases =
            generator.cases(self.problem, &self.kind, sides).map_err(|error| match error {
                NoSuchCase::Kind(..) => anyhow!("{error}; `grid-judge gen --help` lists the kinds"),
                NoSuchCase::Size(..) => error.into(),
            })?;
        console::unless_closed(print_input(cases.take(self.count)))?;
        Ok(Checks::Passed)
    }
}

fn print_input(cases: impl Iterator<Item = Case>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for case in cases {
        write!(out, "{case}")?;
    }
    out.write_all(TERMINATOR.as_bytes())?;
    out.flush()
}

/// The end of the help, which lists each problem's kinds of case.
fn kinds_help() -> String {
    let list = |problem: &GridProblem| {
        let mut lines = vec![format!("Kinds for {}:", problem.name)];
        lines.extend(problem.kinds.iter().map(|kind| format!("  {:<12}{}", kind.name, kind.about)));
        lines.join("\n")
    };
    grid_problems::ALL.map(list).join("\n\n")
}
