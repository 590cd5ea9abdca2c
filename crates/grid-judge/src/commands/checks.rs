//! What a command returns when it has run to its end.

/// Whether a command's checks held. It decides between the exit codes 0 and 1.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub enum Checks {
    Passed,
    Failed,
}

impl Checks {
    /// `Passed` if `passed` is true, and otherwise `Failed`.
    pub fn of(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}
