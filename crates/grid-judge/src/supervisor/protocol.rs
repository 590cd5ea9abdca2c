//! What the judge and the supervisor tell each other, each as one line of JSON.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::platform;
use super::sandbox::{Sandbox, quota};

pub const MIB: u64 = 1 << 20;
/// Bytes of standard error. Debug prints are a lesser sin, and judges let them pass.
pub const MOST_ERRORS: u64 = 256 * MIB;

/// The files in a run's own folder that stand for standard input, output and error.
pub const STREAMS: [&str; 3] = ["stream.in", "stream.out", "stream.err"];
/// The empty folder beside them, in which a program starts.
pub const WORK: &str = "work";

/// All that a supervisor is told.
pub type Order = (Job, Option<Confinement>);

/// The sandbox, as one job has it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    pub sandbox: Sandbox,
    /// Holds all that was built for this program, and nothing of any other.
    pub workspace: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A compiler, which starts other programs and writes in the workspace, but never runs the source.
    Build,
    Run,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub launch: Launch,
    pub role: Role,
    pub limits: Limits,
    /// Bytes, unless it stays as the user's shell has it. On Windows the linker decides.
    pub stack: Option<u64>,
    /// Bytes.
    pub most_output: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Launch {
    Program(OsString, Vec<String>),
    /// A line for the platform's shell.
    Shell(String),
}

impl Launch {
    pub fn of(program: &Path, arguments: &[&str]) -> Self {
        Self::Program(program.into(), arguments.iter().map(|&word| word.into()).collect())
    }

    /// With `more` arguments, unless it is a line for the shell.
    pub fn with(&self, more: &[String]) -> Self {
        match self {
            Self::Program(path, arguments) => {
                Self::Program(path.clone(), [arguments, more].concat())
            }
            Self::Shell(_) => self.clone(),
        }
    }

    pub(super) fn command(&self) -> Command {
        match self {
            Self::Shell(line) => platform::shell(line),
            Self::Program(path, arguments) => {
                let mut command = Command::new(path);
                command.args(arguments);
                command
            }
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// Bytes.
    pub memory: u64,
}

impl Limits {
    /// For compilers and our own programs: only a runaway meets these.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(60), memory: 2048 * MIB };
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Time,
    /// It waits, and hardly computes.
    Idle,
    Memory,
    Output,
    /// Only a confined program has these.
    Quota(Quota),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quota {
    Files,
    Threads,
}

impl fmt::Display for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use quota::{MOST_FILES, MOST_MIB, MOST_THREADS};
        match self {
            Self::Files => {
                write!(f, "It wrote over {MOST_FILES} files or {MOST_MIB} MiB")
            }
            Self::Threads => write!(f, "It started over {MOST_THREADS} threads"),
        }?;
        f.write_str(", and was stopped.")
    }
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    /// The limit for which the program was stopped.
    pub stopped: Option<Limit>,
    pub ending: Ending,
    /// The lesser of processor and wall time, so that neither a busy machine nor a runtime's own
    /// threads count against it; with its idle time if it was stopped for that.
    pub time: Duration,
    /// How long it slept or was blocked. Waiting for a core does not count.
    pub idle: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

/// What a program and its children have used.
#[derive(Default)]
pub struct Usage {
    /// Processor time.
    pub busy: Duration,
    /// Whether it is running now, or would be if a core were free.
    pub is_runnable: bool,
    /// Resident bytes.
    pub memory: u64,
    /// 0 where they are not counted.
    pub threads: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    /// A signal, or one of Windows' codes for a fault.
    Crash(String),
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        let is_fault = |code: i32| cfg!(windows) && code as u32 >> 28 == 0xC;
        let code = status.code().filter(|&code| !is_fault(code));
        code.map_or_else(|| Self::Crash(status.to_string()), Self::Exit)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(code) => write!(f, "exit code {code}"),
            Self::Crash(how) => f.write_str(how),
        }
    }
}
