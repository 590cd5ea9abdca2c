//! The command line.
//!
//! | Module | Job |
//! | --- | --- |
//! | `verify`, `stress`, `trace`, `fix`, `grade`, `generate`, `package` | one command each |
//! | `problem_args`, `program_args` | the arguments that several commands share |
//! | `replay` | the user's own input, for `verify` and `trace` |
//! | `report` | how `stress` and `fix` find and show a failure |
//! | `show`, `hint` | shared pieces of output, and commands for the user to copy |
//! | `checks` | what a command returns |

mod checks;
mod fix;
mod generate;
mod grade;
mod hint;
mod package;
mod problem_args;
mod program_args;
mod replay;
mod report;
mod show;
mod stress;
mod trace;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use grid_messages::Language;
use grid_messages::cli::{self, Label, tell};
use judge_runner::interrupt;

use self::checks::Checks;
use crate::console;

/// The exit codes for a check that has failed, for an error, and for Ctrl-C.
const FAILED: u8 = 1;
const ERROR: u8 = 2;
const INTERRUPTED: u8 = 130;

#[derive(clap::Parser)]
#[command(name = "grid-judge", bin_name = "grid-judge", version, about)]
#[command(after_help = "Example:\n  grid-judge fix hdu1010 mine.cpp")]
pub enum Command {
    /// Give your program a verdict on each test
    Verify(verify::VerifyCommand),
    /// Hunt for an input that breaks your program, shrink it, and explain it
    Stress(stress::StressCommand),
    /// Show what your program does on one case, step by step
    Trace(trace::TraceCommand),
    /// Find the line to change, and a fix that passes every test
    Fix(fix::FixCommand),
    /// Judge every program of a class, and write its marks and feedback
    Grade(grade::GradeCommand),
    /// Print seeded judge input
    Gen(generate::GenCommand),
    /// Write an ICPC problem package
    Package(package::PackageCommand),
}

impl Command {
    /// Parses this process's command line. After a usage error or the help, the process ends here.
    pub fn of_process() -> Self {
        let help = |id: &str| crate::CATALOGUE.find(Language::Chinese, id, &[]);
        Self::from_arg_matches(&cli::parse(Self::command(), &help))
            .unwrap_or_else(|usage| usage.exit())
    }

    /// Runs the command, and tells the user of any error.
    pub fn run(self) -> ExitCode {
        if !matches!(self, Self::Gen(_) | Self::Package(_)) {
            // Without the handler Ctrl-C ends this process outright, which stops the programs too.
            let _ = ctrlc::set_handler(interrupt::stop_all);
        }
        let result = match self {
            Self::Verify(command) => command.run(),
            Self::Stress(command) => command.run(),
            Self::Trace(command) => command.run(),
            Self::Fix(command) => command.run(),
            Self::Grade(command) => command.run(),
            Self::Gen(command) => command.run(),
            Self::Package(command) => command.run(),
        };
        match result {
            _ if interrupt::has_come() => ExitCode::from(INTERRUPTED),
            Ok(Checks::Passed) => ExitCode::SUCCESS,
            Ok(Checks::Failed) => ExitCode::from(FAILED),
            Err(error) => {
                tell(Label::Error, console::described(&error));
                ExitCode::from(ERROR)
            }
        }
    }
}

#[test]
fn every_line_for_the_judge_in_the_manual_parses() {
    use std::fs;

    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = manual.chain(["README.md", "README.zh-CN.md"].map(|name| root.join(name)));
    let text: String = pages.filter_map(|path| fs::read_to_string(path).ok()).collect();
    let blocks = text.split("```sh").skip(1).filter_map(|rest| rest.split("```").next());
    let lines: Vec<_> =
        blocks.flat_map(str::lines).filter(|line| line.starts_with("grid-judge ")).collect();
    for line in &lines {
        // The manual's problem of your own must be a folder that exists.
        let command = line.split(['#', '>', '|']).next().unwrap().replace("sums", ".");
        let words = shlex::split(&command).unwrap();
        if let Err(error) = <Command as clap::Parser>::try_parse_from(words) {
            panic!("{line}\n{error}");
        }
    }
    assert!(lines.len() >= 10);
}
