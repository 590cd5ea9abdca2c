//! The options that say what output is right.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use judge_runner::Project;
use judge_runner::compare::{Checker, check_tolerance};

use super::trusted;
use crate::problem::Problem;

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
    pub fn is_given(&self) -> bool {
        self.options().next().is_some()
    }

    /// The names and values of those that were given.
    pub fn options(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let compare = self.compare.and_then(|how| how.to_possible_value());
        let all = [
            compare.map(|how| ("compare", how.get_name().into())),
            self.tolerance.map(|most| ("tolerance", format!("{most:e}"))),
            self.checker.as_ref().map(|path| ("checker", path.display().to_string())),
        ];
        all.into_iter().flatten()
    }

    pub(super) fn checker(&self) -> Result<Checker> {
        check_tolerance(self.tolerance)?;
        Ok(match (&self.checker, self.compare, self.tolerance) {
            (Some(source), ..) => {
                let program =
                    trusted(Project::on_disk(source)?).context("the checker does not build")?;
                Checker::Testlib(Box::new(program))
            }
            (_, Some(Compare::Lines), most) | (_, None, most @ None) => Checker::Lines(most),
            (_, Some(Compare::Tokens) | None, most) => Checker::Tokens(most),
            (_, Some(Compare::Ending), most) => Checker::Ending(most),
        })
    }
}

/// A checker that takes its arguments in another order, or gives its verdict in another way, would
/// accept every program.
pub(super) fn refuse_lenient(problem: &Problem) -> Result<()> {
    let generated = problem
        .kind
        .generator()
        .into_iter()
        .flat_map(|generator| (0..5).map(|index| Ok(generator.test(1, index, true)?.0)));
    for test in problem.common_tests().chain(generated) {
        if !problem.accepts(&test?, "")? {
            return Ok(());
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
