use std::io;
use std::path::PathBuf;

use crate::compare::FlagError;
use crate::languages::Language;
use crate::text::shown;

pub type Result<T, E = RunError> = std::result::Result<T, E>;

/// Why there is no program, or no run. Only [`Self::Refused`] is the fault of the source.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// It does not build, as these messages say.
    #[error("{0}")]
    Refused(String),
    /// Its name has no language's ending.
    #[error("{} is not a {} file", shown(.0), Language::EXTENSIONS)]
    NoLanguage(PathBuf),
    /// A compiler or a runtime is missing.
    #[error("{0} is not installed, or not on PATH{advice}", advice = how_to_get(.0))]
    NoTool(&'static str),
    /// A tool, and how it fails.
    #[error("this machine's {0} fails even on an empty program, so yours was not judged. {1}")]
    BrokenTool(&'static str, String),
    /// The same in the sandbox, which may hide a part of the tool.
    #[error(
        "in the sandbox this machine's {0} fails even on an empty program, so yours was not judged. {1}"
    )]
    HiddenTool(&'static str, String),
    /// A program whose output is needed, and how it has ended.
    #[error("{0} fails: {1}")]
    Failed(&'static str, String),
    /// What a checker has done in place of judging, and how it has ended.
    #[error("{0}: {1}")]
    NoVerdict(&'static str, String),
    /// A test's flags are not the default output validator's.
    #[error(transparent)]
    Flag(#[from] FlagError),
    /// The temporary folder is full.
    #[error("there is no room in {}; free some, or set TMPDIR", shown(&std::env::temp_dir()))]
    NoRoom,
    /// The supervisor could not start or watch the program.
    #[error("{0}")]
    Supervisor(String),
    /// What could not be done to a file.
    #[error("cannot {0} {path}", path = shown(.1))]
    File(&'static str, PathBuf, #[source] io::Error),
    /// Any other failure of the system.
    #[error(transparent)]
    System(#[from] io::Error),
    /// See [`interrupt`](crate::interrupt).
    #[error("interrupted")]
    Interrupted,
    /// The deadline of the [`Supervision`](crate::Supervision) has come.
    #[error("the time is up")]
    Deadline,
}

fn how_to_get(tool: &str) -> &'static str {
    match tool {
        "gcc" | "g++" if cfg!(windows) => {
            ". Install MinGW-w64 (MSYS2, WinLibs and Dev-C++ have it) and add its `bin` folder to PATH. \
             With only Visual Studio, build the program there and give its .exe with --command"
        }
        "gcc" | "g++" if cfg!(target_os = "macos") => ". `xcode-select --install` installs it",
        _ => "",
    }
}
