use serde::Serialize;

/// The simplest reason for a NO: the first of these that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The door is walled off.
    Unreachable,
    /// Even the shortest route takes longer.
    TooFar {
        /// The steps of the shortest route.
        shortest: u64,
    },
    /// Every route's length is odd and the time is even, or the other way round.
    Parity,
    /// A route of T steps stands on T + 1 cells, and there are not that many to use.
    TooFewCells {
        /// The most cells that a route could hold, the start and the door included.
        usable: u64,
    },
    /// None of the others: a search shows it, or the lengths of the corridors do.
    NoRoute,
}
