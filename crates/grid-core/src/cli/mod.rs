//! The command line that every solver shares: files, threads, order, output modes, exit codes.
//!
//! Each thread takes a batch from the `feed`, answers it, and posts the text to the `outbox`,
//! which prints in the order of the cases.

mod feed;
mod options;
mod outbox;
mod problem;
mod progress_line;
mod reply;
mod status;
mod workers;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, FromArgMatches};
use grid_messages::{
    Language,
    cli::{self, Label, tell},
    tr,
};

use crate::input::{self, Format};
use feed::{Failure, Input};
use options::Options;
pub use problem::{BadMap, Problem};
pub use reply::Reply;
use status::Status;

/// Runs the whole program. It is the body of a `main`, and may end the process itself.
pub fn run<P: Problem>() -> ExitCode {
    // clap takes the help's first line from the doc comment of whichever options come last.
    let about = P::command().get_about().cloned().unwrap_or_default();
    let command = P::augment_args(Options::augment_args(P::command())).about(about);
    let matches = cli::parse(command, &|id| {
        P::chinese_help(id).or_else(|| crate::CATALOGUE.find(Language::Chinese, id, &[]))
    });
    let options = Options::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    let problem = P::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    if let Some(misuse) = problem.misuse() {
        cli::refuse(misuse);
    }

    let is_typed = options.inputs().any(|path| path == Path::new("-")) && io::stdin().is_terminal();
    if is_typed && problem.reads_maps() {
        tell(Label::Hint, tr!("type-rows"));
    } else if is_typed {
        tell(Label::Hint, tr!("type-cases", name = input::term(P::Format::NUMBER)));
    }
    let result = if options.validate {
        validate::<P::Format>(&options)
    } else {
        workers::answer_all(&problem, &options)
    };
    let status = result.unwrap_or_else(|failure| {
        tell(Label::Error, &failure);
        if let Some(hint) = failure.hint::<P>() {
            tell(Label::Hint, hint);
        }
        Status::Failed
    });
    status.code().into()
}

fn validate<F: Format>(options: &Options) -> Result<Status, Failure> {
    for path in options.inputs() {
        let Input { name, bytes, .. } = Input::open(path)?;
        match input::validate::<F>(bytes) {
            Ok(count) => tell(Label::Note, tr!("valid-cases", name, count)),
            Err(error) => return Err(Failure::reading(name, error, 1)),
        }
    }
    Ok(Status::Answered)
}
