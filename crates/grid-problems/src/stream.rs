//! An endless, seeded supply of legal cases that the textbook algorithm finds easy.

use crate::case::Case;
use crate::problem::{CaseKind, GridProblem};
use crate::random::Rng;

/// Cases made before the sides may grow by one.
const CASES_PER_SIZE: usize = 60;

/// Gives the small ones first.
pub struct CaseStream {
    problem: &'static GridProblem,
    kinds: Vec<&'static CaseKind>,
    rng: Rng,
    made: usize,
}

impl CaseStream {
    /// The same seed gives the same cases.
    pub fn new(problem: &'static GridProblem, seed: u64) -> Self {
        let kinds = problem.kinds.iter().filter(|kind| kind.in_stress).collect();
        Self { problem, kinds, rng: Rng::new(seed), made: 0 }
    }
}

impl Iterator for CaseStream {
    type Item = Case;

    fn next(&mut self) -> Option<Self::Item> {
        let (least, most) = (*self.problem.sides.start(), *self.problem.sides.end());
        let most = most.min(least + self.made / CASES_PER_SIZE);
        // Costly cases are rare, or they would crowd out all the others.
        let most_steps = if self.made % 256 == 255 { 100_000 } else { 400 };
        self.made += 1;
        loop {
            let kind = self.rng.pick(&self.kinds)?;
            let size = [(); 2].map(|()| self.rng.within(least..=most + 1).min(most));
            let case = (kind.make)(&mut self.rng, size.into());
            if (self.problem.textbook_steps)(&case, most_steps).is_some() {
                return Some(case);
            }
        }
    }
}
