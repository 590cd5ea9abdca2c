//! A small test on which `fix` screens its candidates.

use crate::problem::Test;

pub struct Screening {
    pub test: Test,
    /// How many rounds of loops and calls a candidate may make on the test.
    pub fuel: u64,
    /// Whether a program with right answers may fail the test, for lack of a cut.
    pub is_for_speed: bool,
}
