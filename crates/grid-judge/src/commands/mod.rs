//! The command line. One module a command.

mod checks;
mod fix;
mod generate;
mod grade;
mod hint;
mod package;
mod replay;
mod show;
mod stress;
mod verify;

use std::process::ExitCode;

use self::checks::Checks;
pub(crate) use self::grade::{is_own_sheet, is_page};
use crate::host::Host;
use crate::{console, interrupt, supervisor};

/// The judge's commands.
///
/// The judge starts the running program again to supervise each run, so that program must take
/// these as its own subcommands, and pass them all to [`Command::run`].
#[derive(clap::Subcommand)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub enum Command {
    /// Give your program a verdict on each test
    Verify(verify::Verify),
    /// Hunt for an input that breaks your program, shrink it, and explain it
    Stress(stress::Stress),
    /// Find the line to change, and a fix that passes every test
    Fix(fix::FixCommand),
    /// Judge every program of a class, and write its marks and feedback
    Grade(grade::Grade),
    /// Print seeded judge input
    Gen(generate::Gen),
    /// Write an ICPC problem package
    Package(package::Package),
    #[doc(hidden)]
    #[command(hide = true)]
    Supervise(supervisor::Supervise),
}

impl Command {
    /// Runs the command, and tells the user of any error. It is the body of a `main`.
    pub fn run(self, host: &Host) -> ExitCode {
        let result = match self {
            Self::Verify(command) => command.run(host),
            Self::Stress(command) => command.run(host),
            Self::Fix(command) => command.run(host),
            Self::Grade(command) => command.run(host),
            Self::Gen(command) => command.run(host),
            Self::Package(command) => command.run(host),
            Self::Supervise(command) => command.run().map(|()| Checks::Passed),
        };
        match result {
            _ if interrupt::check().is_err() => ExitCode::from(130),
            Ok(Checks::Passed) => ExitCode::SUCCESS,
            Ok(Checks::Failed) => ExitCode::from(1),
            Err(error) => {
                console::tell("error", format_args!("{error:#}"));
                ExitCode::from(2)
            }
        }
    }
}
