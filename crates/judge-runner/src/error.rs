//! The ways in which building or running a program can fail.

use std::io;
use std::path::PathBuf;

use grid_messages::{of_io_error, tr};

use crate::text::{inert, shown};

pub type Result<T, E = RunError> = std::result::Result<T, E>;

/// Why there is no program, or no run. Only [`Self::Refused`] is the fault of the source.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The source does not build, as these messages say.
    #[error("{0}")]
    Refused(String),
    /// The source's extension is that of no known language.
    #[error("{}", tr!("no-language", path = shown(_0)))]
    NoLanguage(PathBuf),
    /// A compiler or a runtime is missing.
    #[error("{}", no_tool(_0))]
    NoTool(&'static str),
    /// A tool fails on a right program. The fields are the tool's name and how it fails.
    #[error("{}", tr!("broken-tool", tool = _0, trouble = _1))]
    BrokenTool(&'static str, String),
    /// A tool fails on a right program in the sandbox, which may hide a part of the tool.
    #[error("{}", tr!("hidden-tool", tool = _0, trouble = _1))]
    HiddenTool(&'static str, String),
    /// A compiler fails on a right program when it is given the user's flags.
    #[error("{}", tr!("bad-flags", tool = _0, trouble = _1))]
    BadFlags(&'static str, String),
    /// A program whose output is needed has failed. The fields are its name and how it has ended.
    #[error("{}", tr!("fails", who = _0, trouble = _1))]
    Failed(&'static str, String),
    /// What a checker has done in place of judging, and how it has ended.
    #[error("{0}: {1}")]
    NoVerdict(&'static str, String),
    /// A test's flags are not the default output validator's.
    #[error(transparent)]
    Flag(#[from] FlagError),
    /// The temporary folder is full.
    #[error("{}", tr!("no-room", path = shown(&std::env::temp_dir())))]
    NoRoom,
    /// The supervisor could not start or watch the program.
    #[error("{0}")]
    Supervisor(String),
    /// A file or a folder cannot be read.
    #[error("{}", tr!("cannot-read", path = shown(_0), error = of_io_error(_1)))]
    Unreadable(PathBuf, io::Error),
    /// A file or a folder cannot be written.
    #[error("{}", tr!("cannot-write", path = shown(_0), error = of_io_error(_1)))]
    Unwritable(PathBuf, io::Error),
    /// Any other failure of the system.
    #[error(transparent)]
    System(#[from] io::Error),
    /// See [`interrupt`](crate::interrupt).
    #[error("{}", tr!("interrupted"))]
    Interrupted,
    /// The deadline of the [`Supervision`](crate::Supervision) has come.
    #[error("{}", tr!("deadline"))]
    Deadline,
}

impl RunError {
    /// Whether a compiler or a runtime is missing, or fails on a right program.
    pub fn is_of_toolchain(&self) -> bool {
        matches!(
            self,
            Self::NoTool(_) | Self::BrokenTool(..) | Self::HiddenTool(..) | Self::BadFlags(..)
        )
    }
}

/// A flag that the default output validator does not take.
#[derive(Debug, thiserror::Error)]
pub enum FlagError {
    /// There is no such flag.
    #[error("the default output validator has no flag `{}`", inert(.0))]
    Unknown(String),
    /// A tolerance lacks its value.
    #[error("`{0}` needs a number after it")]
    NoNumber(String),
    /// A tolerance has two values.
    #[error("`{0}` gives a tolerance a second time")]
    Repeated(String),
    /// A relative tolerance is 1 or more.
    #[error("a tolerance of {0} lets 0 pass for any number; it must be under 1, as 1e-6 is")]
    TooLoose(f64),
}

fn no_tool(tool: &str) -> String {
    let system = std::env::consts::OS;
    match tool {
        "gcc" | "g++" => tr!("no-gcc", tool, system),
        "java" | "javac" => tr!("no-jdk", tool),
        "Python 3" => tr!("no-python"),
        _ => tr!("no-tool", tool),
    }
}
