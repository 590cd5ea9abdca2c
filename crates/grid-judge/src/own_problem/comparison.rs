//! The options that say what output is right.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use judge_runner::compare::{Checker, check_tolerance};

use super::trusted;
use crate::problem::Problem;

/// A checker is tried on this many generated tests, as well as on the problem's own.
const GENERATED_TRIALS: u64 = 5;

/// The options that choose a checker.
#[derive(clap::Args, Clone, Default)]
pub struct Comparison {
    /// For a problem of your own: how output is compared [default: lines, or as a package says]
    #[arg(long, value_name = "HOW")]
    pub compare: Option<Compare>,
    /// Numbers may be off by EPS, absolute or relative; alone, it implies `--compare tokens`
    #[arg(long, value_name = "EPS", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// A source that is run with the paths of the input, the output and the answer, and exits as testlib's checkers do
    #[arg(long, value_name = "FILE", conflicts_with_all = ["compare", "tolerance"])]
    pub checker: Option<PathBuf>,
}

/// The values of `--compare`.
#[derive(Clone, Copy, ValueEnum)]
pub enum Compare {
    /// Each line matches, apart from line ends and trailing blanks
    Lines,
    /// The words match, whatever their spacing and letter case
    Tokens,
    /// The last words are the answer's, so prompts may come first
    Ending,
}

impl Comparison {
    /// Whether the user has given any of these options.
    pub fn is_given(&self) -> bool {
        !self.options().is_empty()
    }

    /// The names and values of the options that were given.
    pub fn options(&self) -> Vec<(&'static str, String)> {
        let mut options = Vec::new();
        if let Some(how) = self.compare.and_then(|how| how.to_possible_value()) {
            options.push(("compare", how.get_name().into()));
        }
        if let Some(most) = self.tolerance {
            options.push(("tolerance", format!("{most:e}")));
        }
        if let Some(path) = &self.checker {
            options.push(("checker", path.display().to_string()));
        }
        options
    }

    /// The checker that the options ask for. A checker of the user's is built here.
    pub(super) fn checker(&self) -> Result<Checker> {
        let tolerance = self.tolerance;
        check_tolerance(tolerance)?;
        if let Some(source) = &self.checker {
            return Ok(Checker::Testlib(Box::new(trusted::build_file(source, "checker")?)));
        }
        let usual = if tolerance.is_some() { Compare::Tokens } else { Compare::Lines };
        Ok(match self.compare.unwrap_or(usual) {
            Compare::Lines => Checker::Lines(tolerance),
            Compare::Tokens => Checker::Tokens(tolerance),
            Compare::Ending => Checker::Ending(tolerance),
        })
    }
}

/// Fails if the checker accepts an empty output on every test. A checker that takes its arguments in
/// another order, or gives its verdict in another way, would accept every program.
pub(super) fn refuse_lenient(problem: &Problem) -> Result<()> {
    for test in problem.common_tests() {
        if !problem.accepts(&test?, "")? {
            return Ok(());
        }
    }
    if let Some(generator) = problem.kind.generator() {
        for index in 0..GENERATED_TRIALS {
            let (test, _) = generator.test(1, index, true)?;
            if !problem.accepts(&test, "")? {
                return Ok(());
            }
        }
    }
    bail!(
        "the checker accepts an empty output on every test, so it would pass any program. It is given the input, the \
         output and the answer, in that order, and must exit with 1 for a wrong output. HUSTOJ's spj takes the last \
         two the other way round: swap its argv[2] and argv[3]"
    )
}

fn tolerance(text: &str) -> Result<f64> {
    let most: f64 = text.parse()?;
    ensure!(most.is_finite() && most >= 0.0, "it must be 0 or more");
    Ok(most)
}
