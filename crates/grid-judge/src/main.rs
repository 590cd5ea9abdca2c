//! The `grid-judge` command.
//!
//! | Folder | Job |
//! | --- | --- |
//! | `commands` | the command line, and what each command prints |
//! | `problem` | a problem as all else sees it: tests, limits and a way to compare |
//! | `own_problem` | reads one from the user's folder or package |
//! | `diagnosis` | finds a failure, its causes and a fix |
//! | `classroom` | from a platform's export to marks and feedback |
//! | `storage` | the user's folders and zips, and saving without loss |

mod classroom;
mod commands;
mod console;
mod diagnosis;
mod own_problem;
mod problem;
#[cfg(test)]
mod stand_in;
mod storage;

use std::process::ExitCode;

grid_messages::catalogue!();

fn main() -> ExitCode {
    judge_runner::supervise_if_asked().unwrap_or_else(|| commands::Command::of_process().run())
}
