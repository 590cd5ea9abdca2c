//! What a stress tries, and for how long.

use std::time::Duration;

/// When to stop looking for a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// After this much time.
    Time(Duration),
    /// After a set number of cases, so that a busy machine tries the same ones.
    Fixed,
}

/// The settings of one stress.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub seed: u64,
    pub effort: Effort,
    /// Whether to try the problem's tests as well as new cases.
    pub with_tests: bool,
    /// Is called from time to time with the number of cases that have passed.
    pub progress: &'a dyn Fn(u64),
}

impl Plan<'_> {
    /// A plan for a program that has already passed the tests.
    pub fn after_tests(seed: u64, effort: Effort) -> Self {
        Self { seed, effort, with_tests: false, progress: &|_| {} }
    }
}
