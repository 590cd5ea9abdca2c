//! What a problem brings to the judge.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use grid_core::draw::Scene;
use grid_core::input::Cause;

use crate::case::{Case, Remarks, input_of};
use crate::knowledge::Knowledge;
use crate::random::Rng;

/// Makes text or SVG of a picture.
pub type Draw<'a> = &'a dyn Fn(&Scene) -> String;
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

    pub read: fn(&[u8]) -> (Vec<Case>, Remarks),
    pub departure: fn(&str) -> Option<(u64, Cause)>,
    /// The judge's line.
    pub answer: fn(&Case) -> String,
    /// The same for a case of any size, unless the time runs out.
    pub answer_within: fn(&Case, Duration) -> Option<String>,
    pub explain: fn(&Case, Draw) -> String,
    /// How many steps the textbook algorithm may take, however it is written; `None` if that is
    /// more than the given number.
    pub textbook_steps: fn(&Case, u64) -> Option<u64>,
    /// Whether any program that ends at all gets through the case at once.
    pub is_light: fn(&Case) -> bool,

    pub kinds: &'static [Kind],
    /// Cases that differ a little from the given one, for shrinking. They need not be legal.
    pub variants: fn(&Case) -> Vec<Case>,
    /// Shrinking turns as many cells as it can into this one.
    pub plain_cell: u8,
    pub knowledge: Knowledge,

    /// The first fixture is the sample.
    pub judge_suite: fn() -> Suite,
    /// Tests that the textbook algorithm passes in time only in a compiled language.
    pub compiled_suite: fn() -> Suite,
    pub extended_suite: fn() -> Suite,
    /// The fixtures that are not generated, as `cargo xtask fixtures` bundles them: a published
    /// crate holds only its own folder.
    pub bundle: &'static str,
}

/// A way to make cases. They are legal if the size is.
pub struct Kind {
    pub name: &'static str,
    pub about: &'static str,
    pub in_stress: bool,
    pub make: fn(&mut Rng, Size) -> Case,
}

impl Problem {
    pub fn kind(&self, name: &str) -> Result<&'static Kind> {
        let kind = self.kinds.iter().find(|kind| kind.name == name);
        kind.with_context(|| format!("{} has no kind `{name}`", self.name))
    }

    /// Refuses rows and columns that make a grid which our solver does not take.
    pub fn check_size(&self, sides: [Option<usize>; 2]) -> Result<()> {
        let cells = |default| {
            sides.iter().fold(1, |cells: usize, side| cells.saturating_mul(side.unwrap_or(default)))
        };
        let (least, most) = (self.cells.start(), self.cells.end());
        ensure!(
            cells(*self.sides.start()) >= *least && cells(*self.sides.end()) <= *most,
            "a {} grid has {least} to {most} cells",
            self.name
        );
        Ok(())
    }

    /// A case of `kind`. Rows or columns that are not given are any that the statement allows.
    pub fn make(&self, kind: &Kind, sides: [Option<usize>; 2], rng: &mut Rng) -> Case {
        let size = sides.map(|side| side.unwrap_or_else(|| rng.within(self.sides.clone())));
        (kind.make)(rng, size.into())
    }

    /// Whether the statement allows them all.
    pub fn is_legal(&self, cases: &[Case]) -> bool {
        (self.departure)(&input_of(cases)).is_none()
    }

    pub fn answers(&self, cases: &[Case]) -> String {
        cases.iter().map(|case| (self.answer)(case) + "\n").collect()
    }

    /// Shrinking makes this smaller.
    pub fn weigh(&self, case: &Case) -> impl Ord + use<> {
        (case.cells.len(), case.number, case.cells.len() - case.count(self.plain_cell))
    }
}
