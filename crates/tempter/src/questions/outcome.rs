//! The answer to the judge's question.

use std::fmt;

use grid_core::Route;

/// Whether the dog gets out. It is displayed as the judge's line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The dog gets out, by this route.
    Yes(Route),
    /// No route takes that time.
    No,
    /// The time limit came first.
    Unknown,
}

impl Outcome {
    /// `YES`, `NO` or `UNKNOWN`.
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Yes(_) => "YES",
            Self::No => "NO",
            Self::Unknown => "UNKNOWN",
        }
    }

    /// `None` stands for [`Self::Unknown`].
    pub(crate) fn has_route(&self) -> Option<bool> {
        match self {
            Self::Yes(_) => Some(true),
            Self::No => Some(false),
            Self::Unknown => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
