//! The command line that every solver shares: files, threads, order, output modes, exit codes.
//!
//! Each thread takes a batch from the `feed`, answers it, and posts the text to the `outbox`,
//! which prints in the order of the cases.

mod feed;
mod options;
mod outbox;
mod reply;
mod workers;

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, FromArgMatches};

use crate::input::{self, Format, Record};
use feed::{Failure, Input};
use options::Options;
pub use reply::Reply;

/// A problem, as its own command-line options. It joins a solver to [`run`].
pub trait Problem: Args + Sync {
    /// What its cases look like.
    type Format: Format;
    /// Why a case is refused.
    type Error: Display;

    /// A case of more cells may take long, so earlier answers are printed before it is begun.
    const QUICK_CELLS: usize;

    /// The program's name, version and help, with no arguments yet.
    fn command() -> clap::Command;

    /// The most threads that these options leave room for.
    fn most_jobs(&self) -> usize {
        usize::MAX
    }

    /// Answers one case.
    ///
    /// # Errors
    /// If the case is refused, which ends the run with exit code 1 once earlier answers are out.
    fn answer(&self, record: &Record<Self::Format>, reply: &mut Reply) -> Result<(), Self::Error>;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Answered,
    Unknown,
    Failed,
}

impl Status {
    fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Failed => 1,
            Self::Unknown => 3,
        }
    }
}

/// Runs the whole program. It is the body of a `main`, and may end the process itself.
pub fn run<P: Problem>() -> ExitCode {
    let command = P::augment_args(Options::augment_args(P::command()));
    let matches = command.get_matches();
    let options = Options::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    let problem = P::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());

    if options.inputs().any(|path| path == Path::new("-")) && io::stdin().is_terminal() {
        let number = P::Format::NUMBER;
        tell("hint", format_args!("type rows, columns and {number}, then the grid; `0 0 0` ends"));
    }
    let result = if options.validate {
        validate::<P::Format>(&options)
    } else {
        workers::answer_all(&problem, &options)
    };
    let status = result.unwrap_or_else(|failure| {
        tell("error", failure);
        Status::Failed
    });
    status.code().into()
}

fn validate<F: Format>(options: &Options) -> Result<Status, Failure> {
    for path in options.inputs() {
        let Input { name, bytes, .. } = Input::open(path)?;
        match input::validate::<F>(bytes) {
            Ok(count) => tell("note", format_args!("{name}: {count} valid case(s)")),
            Err(error) => return Err(Failure::reading(name, error)),
        }
    }
    Ok(Status::Answered)
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
fn tell(kind: &str, message: impl Display) {
    use std::io::Write;
    let colour = if kind == "error" { anstyle::AnsiColor::Red } else { anstyle::AnsiColor::Cyan };
    let style = if has_colour(&io::stderr()) { colour.on_default().bold() } else { <_>::default() };
    let line = format!("{style}{kind}:{style:#} {message}\n");
    let _ = io::stderr().write_all(line.as_bytes());
}

fn has_colour(stream: &(impl IsTerminal + anstream::stream::RawStream)) -> bool {
    IsTerminal::is_terminal(stream)
        && anstream::AutoStream::choice(stream) != anstream::ColorChoice::Never
}
