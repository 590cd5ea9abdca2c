//! The process that stands between the judge and a program under test.
//!
//! The supervisor is a process of its own for three reasons:
//!
//! - It outlives the judge, however the judge dies, for long enough to clean up.
//! - It adopts the processes that the program orphans, and so can stop them.
//! - A child's peak memory starts at its parent's, and a supervisor is far smaller than the judge.
//!
//! On Linux one supervisor watches all the runs of a program, so its sandbox is prepared only once.
//!
//! | Module | Runs in | Job |
//! | --- | --- | --- |
//! | `setting`, `workspace` | the judge | the settings and the folder of a program's processes |
//! | `client`, `handle` | the judge | start a supervisor, send it a job, and read the output |
//! | `protocol` | both | the messages between the judge and a supervisor |
//! | `serve`, `watch` | the supervisor | take orders, and hold each run to its limits |
//! | `platform` | the supervisor | starts, measures and stops processes on each system |
//! | `forked`, `confined` | its child | enter the sandbox, and become the program |

mod client;
#[cfg(target_os = "linux")]
mod confined;
#[cfg(target_os = "linux")]
mod forked;
mod handle;
mod platform;
mod protocol;
mod serve;
mod setting;
mod watch;
mod workspace;

pub use client::{Execution, Scratch};
pub use platform::shortcoming;
pub use protocol::{Ending, Job, Launch, Limit, Limits, MIB, Measurements};
pub use serve::supervise_if_asked;
pub use setting::{Setting, tries_root};

/// How many programs can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZeroUsize::get)
}
