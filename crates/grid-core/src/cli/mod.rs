//! The command line that every solver shares: files, threads, order, output modes, exit codes.
//!
//! Each thread takes a batch from the `feed`, answers it, and posts the text to the `outbox`,
//! which prints in the order of the cases.

mod feed;
mod options;
mod outbox;
mod problem;
mod reply;
mod status;
mod terminal;
mod workers;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Args, FromArgMatches};

use crate::input::{self, Format};
use feed::{Failure, Input};
use options::Options;
pub use problem::{Problem, Translator};
pub use reply::Reply;
use status::Status;
use terminal::tell;

/// Runs the whole program. It is the body of a `main`, and may end the process itself.
pub fn run<P: Problem>() -> ExitCode {
    // clap takes the help's first line from the doc comment of whichever options come last.
    let about = P::command().get_about().cloned().unwrap_or_default();
    let mut command = P::augment_args(Options::augment_args(P::command())).about(about);
    let matches = command.get_matches_mut();
    let options = Options::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    let problem = P::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    if let Some(misuse) = problem.misuse() {
        command.error(ErrorKind::ArgumentConflict, misuse).exit();
    }

    let is_typed = options.inputs().any(|path| path == Path::new("-")) && io::stdin().is_terminal();
    if is_typed && problem.translator().is_some() {
        tell("hint", "type the rows; the end-of-file key ends");
    } else if is_typed {
        let number = P::Format::NUMBER;
        tell("hint", format_args!("type rows, columns and {number}, then the grid; `0 0 0` ends"));
    }
    let result = if options.validate {
        validate::<P::Format>(&options)
    } else {
        workers::answer_all(&problem, &options)
    };
    let status = result.unwrap_or_else(|failure| {
        tell("error", &failure);
        if let Some(cure) = failure.cure::<P>() {
            tell("hint", cure);
        }
        Status::Failed
    });
    status.code().into()
}

fn validate<F: Format>(options: &Options) -> Result<Status, Failure> {
    for path in options.inputs() {
        let Input { name, bytes, .. } = Input::open(path)?;
        match input::validate::<F>(bytes) {
            Ok(count) => tell("note", format_args!("{name}: {count} valid case(s)")),
            Err(error) => return Err(Failure::reading(name, error, 1)),
        }
    }
    Ok(Status::Answered)
}
