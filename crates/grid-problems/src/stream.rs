//! An endless, seeded supply of legal cases that the textbook algorithm finds easy.

use crate::case::Case;
use crate::problem::{CaseKind, GridProblem};
use crate::random::Rng;

/// Cases made before the sides may grow by one.
const CASES_PER_SIZE: usize = 60;

/// The most steps that the textbook algorithm may take on an ordinary case, so that cases run fast.
const MOST_STEPS: u64 = 400;
/// One case in so many may be costly. More would crowd out all the others.
const COSTLY_EVERY: usize = 256;
/// The most steps that the textbook algorithm may take on a costly case.
const MOST_COSTLY_STEPS: u64 = 100_000;

/// An endless iterator of cases, which starts with small ones.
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
        self.made += 1;
        let most_steps =
            if self.made.is_multiple_of(COSTLY_EVERY) { MOST_COSTLY_STEPS } else { MOST_STEPS };
        loop {
            let kind = self.rng.pick(&self.kinds)?;
            // A draw past the largest side counts as the largest, which is thus twice as likely.
            let rows = self.rng.within(least..=most + 1).min(most);
            let cols = self.rng.within(least..=most + 1).min(most);
            let case = (kind.make)(&mut self.rng, (rows, cols));
            if (self.problem.textbook_steps)(&case, most_steps).is_some() {
                return Some(case);
            }
        }
    }
}
