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

/// The first argument that makes this program a supervisor.
pub const WATCH: &str = "--supervise";
/// The first argument that makes this program enter the sandbox, and then become a job's program.
pub const CONFINE: &str = "--supervise-confine";
/// The first argument that makes this program try whether it can enter a root of its own.
pub const TRY_ROOT: &str = "--supervise-try-root";

/// The files in a run's own folder that stand for standard input, output and error.
pub const STREAMS: [&str; 3] = ["stream.in", "stream.out", "stream.err"];
/// The file in a run's own folder in which the sandbox says why it could not start the program.
pub const REFUSAL: &str = "refusal";

/// All that a supervisor is told of one run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    pub job: Job,
    pub confinement: Option<Confinement>,
    /// The toolchains' search paths.
    pub variables: Vec<(String, OsString)>,
    /// The time until the deadline, if there is one.
    pub time_left: Option<Duration>,
    /// The folder with the files of the run's streams.
    pub own_folder: OsString,
    /// An empty folder for the program.
    pub work: OsString,
    /// The program's current folder, unless that is `work`.
    pub start_in: Option<OsString>,
}

/// A supervisor's answer to an [`Order`].
#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub measured: Result<Measurements, String>,
    /// Whether this supervisor can be reused: the run has left nothing in its sandbox.
    pub is_reusable: bool,
}

/// The sandbox, as one job has it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    pub sandbox: Sandbox,
    /// The folder with all that was built for this program, and nothing of any other.
    pub workspace: PathBuf,
}

/// One process to run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    /// How to start the process.
    pub launch: Launch,
    /// Decides what the process may do, if it is confined.
    pub stage: Stage,
    /// The time and memory past which the process is stopped.
    pub limits: Limits,
    /// The stack's size in bytes. `None` keeps that of the user's shell. On Windows the linker
    /// decides.
    pub stack: Option<u64>,
    /// The most bytes of standard output.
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

    /// This launch with `more` arguments. A line for the shell stays as it is.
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
    /// Processor time.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
}

impl Limits {
    /// For compilers and our own programs: only a runaway meets these.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(60), memory: 2048 * MIB };
}

/// A reason for which the supervisor stops a program.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Time,
    /// The program has waited for too long, and has hardly computed.
    Idle,
    Memory,
    Output,
    Deadline,
    /// Only a confined program has quotas.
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

/// How one run has ended, and what it took.
#[derive(Serialize, Deserialize)]
pub struct Measurements {
    /// The limit for which the program was stopped.
    pub stopped: Option<Limit>,
    pub ending: Ending,
    /// The processor time of all the program's threads, which is the same however many cores are
    /// free. Idle time is added if the two together have lasted too long.
    pub time: Duration,
    /// How long the program slept or was blocked. Waiting for a core does not count.
    pub idle: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

/// How a process has ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The process has exited with this code.
    Exit(i32),
    /// The name of a signal, or one of Windows' codes for a fault.
    Crash(String),
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        // Windows reports a fault as an exit code of the form 0xCxxxxxxx.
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
