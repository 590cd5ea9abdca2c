//! What the xtask knows of each problem. Nothing outside this folder names one.

mod making;
mod robot_motion;
mod tempter;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use grid_core::draw::TextStyle;

use crate::case::Case;
use crate::dice::Dice;
use crate::workspace;

pub const ALL: [&Problem; 2] = [&tempter::PROBLEM, &robot_motion::PROBLEM];

/// Rows and columns.
pub type Size = (usize, usize);
/// Fixtures, each named for what it breaks.
pub type Suite = Vec<(&'static str, Vec<Case>)>;

pub struct Problem {
    /// Also the name of its crate and of its fixtures folder.
    pub name: &'static str,
    pub title: &'static str,
    /// Identifies its problem package.
    pub uuid: &'static str,
    /// The rows and columns that the statement allows.
    pub sides: RangeInclusive<usize>,
    /// The cells that our solver allows.
    pub cells: RangeInclusive<usize>,

    pub read: fn(&[u8]) -> Vec<Case>,
    /// Whether a whole input keeps the statement's format and limits.
    pub is_legal: fn(&str) -> bool,
    /// The judge's line.
    pub answer: fn(&Case) -> String,
    pub explain: fn(&Case, TextStyle) -> String,
    /// How many steps the textbook algorithm may take, however it is written; `None` if that is
    /// more than the given number.
    pub textbook_steps: fn(&Case, u64) -> Option<u64>,

    pub kinds: &'static [Kind],
    /// Cases that differ a little from the given one, for shrinking. They need not be legal.
    pub variants: fn(&Case) -> Vec<Case>,
    /// Shrinking turns as many cells as it can into this one.
    pub plain_cell: u8,
    pub mistakes: &'static [Mistake],

    /// The first fixture is the sample.
    pub judge_suite: fn() -> Suite,
    pub extended_suite: fn() -> Suite,
    /// The source of the benchmarks' baseline, in `solutions/accepted`.
    pub baseline: &'static str,
    pub workloads: &'static [Workload],
    pub large_suite: Option<LargeSuite>,
}

/// A way to make cases. They are legal if the size is.
pub struct Kind {
    pub name: &'static str,
    pub about: &'static str,
    pub in_stress: bool,
    pub make: fn(&mut Dice, Size) -> Case,
}

/// A classic mistake, with models of programs that make it.
pub struct Mistake {
    /// Completes "a program that".
    pub does: &'static str,
    pub models: &'static [fn(&Case) -> String],
}

/// A benchmark's input.
pub struct Workload {
    pub name: &'static str,
    pub kind: &'static str,
    pub count: usize,
    /// `None` for any size that the statement allows.
    pub side: Option<usize>,
    /// The solver's option that answers everything at once, if it is timed here too.
    pub all_option: Option<&'static str>,
}

/// A benchmark past the statement's limits, where the baseline would hang.
pub struct LargeSuite {
    pub sides: &'static [usize],
    /// Named cases of the given side.
    pub cases: fn(&mut Dice, usize) -> Vec<(String, Case)>,
    /// A general solver's name, its Python module, and a script that models the problem for it.
    pub peer: (&'static str, &'static str, &'static str),
}

impl Problem {
    pub fn fixtures(&self) -> PathBuf {
        workspace::root().join("fixtures").join(self.name)
    }

    pub fn kind(&self, name: &str) -> Result<&'static Kind> {
        let kind = self.kinds.iter().find(|kind| kind.name == name);
        kind.with_context(|| format!("{} has no kind `{name}`", self.name))
    }

    /// A case of `kind`. Rows or columns that are not given are any that the statement allows.
    pub fn make(&self, kind: &Kind, sides: [Option<usize>; 2], dice: &mut Dice) -> Case {
        let size = sides.map(|side| side.unwrap_or_else(|| dice.within(self.sides.clone())));
        (kind.make)(dice, size.into())
    }

    pub fn answers(&self, cases: &[Case]) -> String {
        cases.iter().map(|case| (self.answer)(case) + "\n").collect()
    }

    /// Shrinking makes this smaller.
    pub fn weigh(&self, case: &Case) -> impl Ord + use<> {
        (case.cells.len(), case.number, case.cells.len() - case.count(self.plain_cell))
    }
}

pub fn parser() -> impl TypedValueParser<Value = &'static Problem> {
    PossibleValuesParser::new(ALL.map(|problem| problem.name)).try_map(|name| named(&name))
}

fn named(name: &str) -> Result<&'static Problem> {
    ALL.into_iter().find(|problem| problem.name == name).context("there is no such problem")
}

/// The problem that was asked for, or else all.
pub fn chosen(problem: Option<&'static Problem>) -> Vec<&'static Problem> {
    problem.map_or(ALL.into(), |problem| vec![problem])
}

#[cfg(test)]
mod tests {
    use super::making::sift;
    use super::*;
    use crate::case::input_of;

    #[test]
    fn every_kind_is_legal_at_every_legal_size_and_readable_past_it() {
        for problem in ALL {
            for kind in problem.kinds {
                let cases = sift(1, 500, problem.sides.clone(), kind.make, |_| true);
                assert!((problem.is_legal)(&input_of(&cases)), "{}", kind.name);
                let odd = [(1, 2), (2, 1), (1, 30), (12, 13)]
                    .map(|size| (kind.make)(&mut Dice::new(1), size));
                assert_eq!((problem.read)(input_of(&odd).as_bytes()), odd, "{}", kind.name);
            }
        }
    }

    #[test]
    fn the_judge_suites_are_legal_fair_and_catch_every_model() {
        for problem in ALL {
            let suite = (problem.judge_suite)();
            for (name, cases) in &suite {
                assert!((problem.is_legal)(&input_of(cases)), "{name}");
                let steps = cases
                    .iter()
                    .map(|case| (problem.textbook_steps)(case, 1 << 20))
                    .sum::<Option<_>>();
                let time = crate::program::Language::Python
                    .textbook_time(cases.len() as u64, steps.unwrap());
                assert!(time.as_secs_f64() < 0.5, "{name} may take Python {time:?}");
            }
            for mistake in problem.mistakes {
                for model in mistake.models {
                    let mut cases = suite.iter().flat_map(|(_, cases)| cases);
                    assert!(
                        cases.any(|case| model(case) != (problem.answer)(case)),
                        "{}",
                        mistake.does
                    );
                }
            }
        }
    }
}
