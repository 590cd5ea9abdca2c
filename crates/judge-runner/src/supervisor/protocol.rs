//! What the judge and the supervisor tell each other, each as one line of JSON.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use grid_messages::tr;
use serde::{Deserialize, Serialize};

use super::platform;
use crate::sandbox::{Sandbox, Stage, quota};

/// A mebibyte.
pub const MIB: u64 = 1 << 20;

/// The first arguments that make this program a supervisor, its confined child, or a trial of a root.
pub const WATCH: &str = "--supervise";
pub const CONFINE: &str = "--supervise-confine";
pub const TRY_ROOT: &str = "--supervise-try-root";

/// The files in a run's own folder that stand for standard input, output and error.
pub const STREAMS: [&str; 3] = ["stream.in", "stream.out", "stream.err"];
/// The file beside them in which the sandbox says why it could not start the program.
pub const REFUSAL: &str = "refusal";

/// All that a supervisor is told of one run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    pub job: Job,
    pub confinement: Option<Confinement>,
    /// The toolchains' search paths.
    pub variables: Vec<(String, OsString)>,
    /// Until the deadline, if there is one.
    pub time_left: Option<Duration>,
    /// Holds the files of the run's streams.
    pub own_folder: OsString,
    /// An empty folder for the program.
    pub work: OsString,
    /// The program's current folder, unless that is `work`.
    pub start_in: Option<OsString>,
}

/// What it answers.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub measured: Result<Measurements, String>,
    /// Whether it could give another run just what it gave this one.
    pub takes_more: bool,
}

/// The sandbox, as one job has it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    pub sandbox: Sandbox,
    /// Holds all that was built for this program, and nothing of any other.
    pub workspace: PathBuf,
}

/// One process to run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    /// How to start it.
    pub launch: Launch,
    /// What it may do, if it is confined.
    pub stage: Stage,
    /// When to stop it.
    pub limits: Limits,
    /// Bytes, unless it stays as the user's shell has it. On Windows the linker decides.
    pub stack: Option<u64>,
    /// Bytes.
    pub most_output: u64,
}

/// How to start a process.
#[derive(Clone, Serialize, Deserialize)]
pub enum Launch {
    /// A program and its arguments.
    Program(OsString, Vec<String>),
    /// A line for the platform's shell.
    Shell(String),
}

impl Launch {
    /// Starts `program` itself, with no shell.
    pub fn of(program: &Path, arguments: &[&str]) -> Self {
        Self::Program(program.into(), arguments.iter().map(|&word| word.into()).collect())
    }

    /// With `more` arguments, unless it is a line for the shell.
    pub(crate) fn with(&self, more: &[String]) -> Self {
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

/// What one run may take.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// Of the processor.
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
    Deadline,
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
        use quota::{MOST_FILES, MOST_MIB, RUNAWAY_THREADS};
        f.write_str(&match self {
            Self::Files => tr!("too-many-files", files = MOST_FILES, mib = MOST_MIB),
            Self::Threads => tr!("too-many-threads", threads = RUNAWAY_THREADS),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Measurements {
    /// The limit for which the program was stopped.
    pub stopped: Option<Limit>,
    pub ending: Ending,
    /// The processor time of all its threads, which is the same however many cores are free; with its
    /// idle time if it was stopped for that.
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

/// How a process has ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// With this code.
    Exit(i32),
    /// The name of a signal, or one of Windows' codes for a fault.
    Crash(String),
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        let is_fault = |code: i32| cfg!(windows) && code as u32 >> 28 == 0xC;
        let code = status.code().filter(|&code| !is_fault(code));
        let crash = || {
            let words = status.to_string();
            let name = words
                .split([' ', '(', ')'])
                .find(|word| word.starts_with("SIG") || word.starts_with("0x"));
            Self::Crash(name.unwrap_or(&words).into())
        };
        code.map_or_else(crash, Self::Exit)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(code) => f.write_str(&tr!("exit-code", code)),
            Self::Crash(name) => f.write_str(&tr!("crash", name)),
        }
    }
}
