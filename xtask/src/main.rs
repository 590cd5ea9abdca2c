//! `cargo xtask`: everything about testing programs, ours and the user's. One module a command.

mod bench;
mod case;
mod ci;
mod compare;
mod dice;
mod fixtures;
mod generate;
mod interrupt;
mod package;
mod problems;
mod program;
mod stress;
mod verify;
mod workspace;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Verifies, stress-tests, benchmarks and packages solutions to the grid-walk problems.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version)]
enum Command {
    /// Run the solvers, or your program, over the fixtures
    Verify(verify::Verify),
    /// Hunt for an input that breaks your program, shrink it, and explain it
    Stress(stress::Stress),
    /// Print seeded judge input
    Gen(generate::Gen),
    /// Write an ICPC problem package
    Package(package::Package),
    /// Time the whole programs beside their baselines
    Bench(bench::Bench),
    /// Rewrite the generated fixtures
    Fixtures(fixtures::Fixtures),
    /// Run everything that CI runs
    Ci,
    #[command(hide = true)]
    Warden(program::Warden),
}

/// Whether a command's checks held.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
enum Checks {
    Passed,
    Failed,
}

impl Checks {
    fn of(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Verify(command) => command.run(),
        Command::Stress(command) => command.run(),
        Command::Gen(command) => command.run(),
        Command::Package(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Fixtures(command) => command.run(),
        Command::Ci => ci::run(),
        Command::Warden(command) => command.run(),
    };
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match result {
        _ if interrupt::check().is_err() => ExitCode::from(130),
        Ok(Checks::Passed) => ExitCode::SUCCESS,
        Ok(Checks::Failed) => ExitCode::from(1),
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// `println!` that returns an error where that would panic, as on a closed pipe.
macro_rules! say {
    ($($words:tt)*) => {
        std::io::Write::write_fmt(&mut std::io::stdout(), format_args!("{}\n", format_args!($($words)*)))?
    };
}
use say;
