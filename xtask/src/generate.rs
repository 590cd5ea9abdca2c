//! `cargo xtask gen`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};

use crate::Checks;
use crate::case::TERMINATOR;
use crate::dice::Dice;
use crate::problems::{self, Problem};

#[derive(clap::Args)]
#[command(after_help = kinds_help())]
pub struct Gen {
    #[arg(value_parser = problems::parser())]
    problem: &'static Problem,
    /// What the cases look like; the kinds are listed below
    #[arg(long, default_value = "random")]
    kind: String,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: u64,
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

impl Gen {
    pub fn run(self) -> Result<Checks> {
        let problem = self.problem;
        let kind = problem.kind(&self.kind).context("`cargo xtask gen --help` lists the kinds")?;
        let sides = [self.rows, self.cols].map(|side| side.or(self.side).map(NonZeroUsize::get));
        let cells = |default| {
            sides.iter().fold(1, |cells: usize, side| cells.saturating_mul(side.unwrap_or(default)))
        };
        let (least, most) = (problem.cells.start(), problem.cells.end());
        ensure!(
            cells(*problem.sides.start()) >= *least && cells(*problem.sides.end()) <= *most,
            "a {} grid has {least} to {most} cells",
            problem.name
        );

        let (mut dice, mut out) = (Dice::new(self.seed), BufWriter::new(io::stdout().lock()));
        for _ in 0..self.count {
            write!(out, "{}", problem.make(kind, sides, &mut dice))?;
        }
        out.write_all(TERMINATOR.as_bytes())?;
        out.flush()?;
        Ok(Checks::Passed)
    }
}

fn kinds_help() -> String {
    let list = |problem: &Problem| {
        let kinds = problem.kinds.iter().map(|kind| format!("\n  {:<12}{}", kind.name, kind.about));
        format!("Kinds for {}:{}", problem.name, kinds.collect::<Vec<_>>().concat())
    };
    problems::ALL.map(list).join("\n\n")
}
