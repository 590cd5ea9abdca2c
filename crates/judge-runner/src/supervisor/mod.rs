//! The process that stands between the judge and a program under test.
//!
//! It is a process of its own for three reasons. It outlives the judge, however that dies, for
//! long enough to clean up. The program's orphans fall to it. And a child's peak memory starts at
//! its parent's, which here is small.
//!
//! On Linux one supervisor watches all the runs of a program, so its sandbox is prepared only once.

mod client;
#[cfg(target_os = "linux")]
mod confined;
#[cfg(target_os = "linux")]
mod forked;
mod handle;
mod platform;
mod protocol;
mod serve;
mod supervision;
mod watch;

pub use client::{Execution, Scratch};
pub use protocol::{Ending, Job, Launch, Limit, Limits, MIB, Measurements};
pub use serve::supervise_if_asked;
pub use supervision::Supervision;

/// How many programs can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZeroUsize::get)
}
