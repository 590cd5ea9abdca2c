//! The process that stands between the judge and a program under test.
//!
//! It is a process of its own for three reasons. It outlives the judge, however that dies, for
//! long enough to clean up. The program's orphans fall to it. And a child's peak memory starts at
//! its parent's, which here is small.

mod client;
mod platform;
mod protocol;
mod sandbox;
mod watch;

pub use client::{Run, Scratch};
pub use platform::SHORTCOMING;
pub use protocol::{Ending, Job, Launch, Limit, Limits, MIB, Report, Role};
pub use sandbox::Sandbox;
pub use watch::Supervise;

/// How many programs can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZeroUsize::get)
}
