//! The `grid-judge` command: it judges a program, says why it fails, looks for a fix, and grades a class.
//!
//! Each module uses only those that are listed below it.
//!
//! | Module | Job |
//! | --- | --- |
//! | `commands` | the command line, and what each command prints |
//! | `classroom` | from a platform's export to marks and feedback |
//! | `diagnosis` | finds a failure, its causes and a fix |
//! | `own_problem` | reads a problem from the user's folder or package |
//! | `problem` | a problem's tests and limits, and the verdict on a run |
//! | `storage` | the user's folders, zips and sheets, and saving without loss |
//! | `console` | text, JSON and progress bars |
//! | `stand_in` | programs for unit tests, which start no process |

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
