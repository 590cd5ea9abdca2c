//! What a problem brings to the judge.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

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

/// A problem whose input is a list of grids.
pub struct GridProblem {
    /// The problem's name, which is also that of its solver's crate and of its fixtures folder.
    pub name: &'static str,
    /// The problem's numbers at online judges, such as `hdu1010`.
    pub numbers: &'static [&'static str],
    /// The title of the statement.
    pub title: &'static str,
    /// The id of the problem's package.
    pub uuid: &'static str,
    /// The rows and columns that the statement allows.
    pub sides: RangeInclusive<usize>,
    /// The numbers of cells that our solver allows.
    pub(crate) cells: RangeInclusive<usize>,

    /// The cases of an input, however it was saved.
    pub read: fn(&[u8]) -> (Vec<Case>, Remarks),
    /// The first case of an input that the statement does not allow, and why.
    pub departure: fn(&str) -> Option<(u64, Cause)>,
    /// The right answer to a case, as the judge's line of output.
    pub answer: fn(&Case) -> String,
    /// The right answer to a case of any size, or `None` if the time runs out.
    pub answer_within: fn(&Case, Duration) -> Option<String>,
    /// The answer with its reason, drawn.
    pub explain: fn(&Case, Draw) -> String,
    /// How many steps the textbook algorithm may take, however it is written; `None` if that is
    /// more than the given number.
    pub textbook_steps: fn(&Case, u64) -> Option<u64>,
    /// Whether any program that ends at all gets through the case at once.
    pub is_light: fn(&Case) -> bool,

    /// The ways to generate cases.
    pub kinds: &'static [CaseKind],
    /// Cases that differ a little from the given one, for shrinking. They need not be legal.
    pub variants: fn(&Case) -> Vec<Case>,
    /// Shrinking turns as many cells as it can into this one.
    pub(crate) plain_cell: u8,
    /// What the search for causes needs.
    pub knowledge: Knowledge,

    /// The tests that every program must pass. The first is the statement's sample.
    pub judge_suite: fn() -> Suite,
    /// Tests that the textbook algorithm passes in time only in a compiled language.
    pub compiled_suite: fn() -> Suite,
    /// Further tests for our own solver, which may go past the statement's limits.
    pub(crate) extended_suite: fn() -> Suite,
    /// The fixtures that are not generated, as `cargo xtask fixtures` bundles them: a published
    /// crate holds only its own folder.
    pub(crate) bundle: &'static str,
}

/// A way to make cases. They are legal if the size is.
pub struct CaseKind {
    /// The name that `gen --kind` takes.
    pub name: &'static str,
    /// A line for the help.
    pub about: &'static str,
    /// Whether a [`CaseStream`](crate::CaseStream) draws cases of this kind.
    pub(crate) in_stress: bool,
    pub(crate) make: fn(&mut Rng, Size) -> Case,
}

impl GridProblem {
    /// The files of `solutions/` and `package/` among its fixtures, by their paths.
    pub fn bundled_files(&self) -> BTreeMap<String, String> {
        serde_json::from_str(self.bundle).unwrap_or_default()
    }

    /// Whether the statement allows all the `cases`.
    pub fn is_legal(&self, cases: &[Case]) -> bool {
        (self.departure)(&input_of(cases)).is_none()
    }

    /// The right output.
    pub fn answers(&self, cases: &[Case]) -> String {
        cases.iter().map(|case| (self.answer)(case) + "\n").collect()
    }

    /// The measure that shrinking reduces: the number of cells, then the header's third number,
    /// then the number of cells that are not plain.
    pub fn weigh(&self, case: &Case) -> impl Ord + use<> {
        (case.cells.len(), case.number, case.cells.len() - case.count(self.plain_cell))
    }
}
