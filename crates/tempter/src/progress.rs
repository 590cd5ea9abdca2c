use std::fmt;
use std::time::Duration;

use grid_messages::tr;

/// How a slow case is going. It is reported about five times a second, after the first second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The time used.
    pub elapsed: Duration,
    /// The steps of the longest route found.
    pub longest: u64,
    /// No route that could answer the question has more steps than this.
    pub bound: u64,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elapsed, longest, bound } = self;
        f.write_str(&tr!(
            "progress",
            seconds = format!("{:.1}", elapsed.as_secs_f64()),
            longest,
            bound
        ))
    }
}
