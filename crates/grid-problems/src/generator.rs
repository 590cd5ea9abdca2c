//! Seeded cases of one kind and size.

use crate::case::Case;
use crate::problem::GridProblem;
use crate::random::Rng;

/// Makes the same cases on every platform.
pub struct Generator(Rng);

/// Why a case cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum NoSuchCase {
    /// The problem has no kind of this name.
    #[error("{0} has no kind `{1}`")]
    Kind(&'static str, String),
    /// Our solver takes only so many cells.
    #[error("a {0} grid has {1} to {2} cells")]
    Size(&'static str, usize, usize),
}

impl Generator {
    /// The start of the sequence that `seed` stands for.
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    /// Endless cases of one `kind`. `sides` gives the rows and columns, and one that is `None` is
    /// drawn at random from what the statement allows.
    ///
    /// # Errors
    /// If the problem has no such kind, or our solver does not take grids of that size.
    pub fn cases(
        &mut self,
        problem: &'static GridProblem,
        kind: &str,
        sides: [Option<usize>; 2],
    ) -> Result<impl Iterator<Item = Case>, NoSuchCase> {
        let found = problem.kinds.iter().find(|one| one.name == kind);
        let kind = found.ok_or_else(|| NoSuchCase::Kind(problem.name, kind.into()))?;
        let cells = |open| {
            sides.iter().fold(1, |cells: usize, side| cells.saturating_mul(side.unwrap_or(open)))
        };
        let (least, most) = (*problem.cells.start(), *problem.cells.end());
        if cells(*problem.sides.start()) < least || cells(*problem.sides.end()) > most {
            return Err(NoSuchCase::Size(problem.name, least, most));
        }
        Ok(std::iter::repeat_with(move || {
            let size =
                sides.map(|side| side.unwrap_or_else(|| self.0.within(problem.sides.clone())));
            (kind.make)(&mut self.0, size.into())
        }))
    }
}
