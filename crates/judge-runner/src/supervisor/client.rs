//! Runs a job under a supervisor, with files for its three streams.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use grid_messages::tr;
use tempfile::TempDir;

use super::Supervision;
use super::handle::Supervisor;
use super::protocol::{
    Confinement, Ending, Job, Launch, Limit, Measurements, Order, Reply, STREAMS,
};
use crate::error::{Result, RunError};
use crate::languages::{Headers, Toolchains};
use crate::sandbox::{Sandbox, Stage};
use crate::text::{excerpt, verbatim};

/// The bytes that are read of an output that has no end.
const FLOOD_KEPT: u64 = 1 << 16;

/// What a process has done.
pub struct Execution {
    /// How it ended, and what it took.
    pub measured: Measurements,
    /// Standard output, [`verbatim`].
    pub output: String,
    /// The start and the end of standard error.
    pub errors: String,
}

impl Execution {
    /// Whether it came to its end with exit code 0.
    pub fn has_succeeded(&self) -> bool {
        self.measured.stopped.is_none() && self.measured.ending == Ending::Exit(0)
    }

    /// An error unless the program, which is called `who`, has succeeded.
    pub fn succeeded(self, who: &'static str) -> Result<Self> {
        if self.has_succeeded() { Ok(self) } else { Err(RunError::Failed(who, self.trouble())) }
    }

    /// How it ended, and its last words.
    pub fn trouble(&self) -> String {
        let ending = &self.measured.ending;
        match (self.measured.stopped, self.errors.lines().next_back()) {
            (Some(_), _) => tr!("ran-past-limits"),
            (None, Some(line)) => tr!("ending-after", ending, line = excerpt(line)),
            (None, None) => ending.to_string(),
        }
    }
}

/// A folder to build in, which is removed when dropped, after Ctrl-C too.
pub struct Scratch {
    /// Those that wait for another run. They end before their folders go.
    idle: Mutex<Vec<Supervisor>>,
    folder: TempDir,
    /// This folder, or the one that it lies in. What is confined in one can read no other.
    workspace: PathBuf,
    supervision: Supervision,
}

impl Scratch {
    /// A new workspace, which no other user can look into.
    pub fn new(supervision: &Supervision) -> Result<Self> {
        // A confined program has no links on the way to its folder. Compilers for Windows cannot take
        // that system's canonical paths.
        let parent = std::env::temp_dir();
        let parent = if cfg!(unix) { parent.canonicalize() } else { std::path::absolute(parent) };
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = parent.and_then(|parent| builder.prefix("grid-walk-").tempdir_in(parent));
        let folder = folder.map_err(|error| RunError::Unwritable(std::env::temp_dir(), error))?;
        Ok(Self {
            idle: Mutex::default(),
            workspace: folder.path().into(),
            folder,
            supervision: supervision.clone(),
        })
    }

    /// A folder inside this one, in the same workspace.
    pub fn inner(&self) -> Result<Self> {
        Ok(Self {
            idle: Mutex::default(),
            folder: tempfile::tempdir_in(self.path())?,
            workspace: self.workspace.clone(),
            supervision: self.supervision.clone(),
        })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn sandbox(&self) -> Option<&Sandbox> {
        self.supervision.sandbox()
    }

    pub(crate) fn toolchains(&self) -> &Toolchains {
        &self.supervision.toolchains
    }

    pub(crate) fn headers(&self) -> Option<&Headers> {
        self.supervision.headers.as_deref()
    }

    /// Fails unless so many `bytes` can still be written. On a full disk, nobody's failure is their own.
    pub(crate) fn check_room(&self, bytes: usize) -> Result<()> {
        let written =
            tempfile::tempfile_in(self.path()).and_then(|mut file| file.write_all(&vec![0; bytes]));
        written.map_err(|_| RunError::NoRoom)
    }

    /// Runs `job` in `folder`, or else in an empty folder that lasts for this run alone.
    pub fn run(&self, job: &Job, folder: Option<&Path>, input: &[u8]) -> Result<Execution> {
        let time_left = self
            .supervision
            .deadline
            .map(|deadline| deadline.checked_duration_since(Instant::now()));
        let time_left = time_left.map(|left| left.ok_or(RunError::Deadline)).transpose()?;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = if job.stage == Stage::Run { idle().pop() } else { None };
        let mut supervisor = waiting.map_or_else(|| Supervisor::start(self.path()), Ok)?;
        let own = tempfile::tempdir_in(supervisor.home())?;
        let [stdin, stdout, stderr] = STREAMS.map(|name| own.path().join(name));
        fs::write(stdin, input)?;
        // These stay open, so it does no harm if the program deletes them.
        let (stdout, stderr) = (File::create_new(stdout)?, File::create_new(stderr)?);
        let work = own.path().join("work");
        fs::create_dir(&work)?;

        let reply = supervisor.carry_out(&Order {
            job: job.clone(),
            confinement: self.confinement(job.stage),
            variables: match job.launch {
                Launch::Program(..) => self.toolchains().variables(),
                Launch::Shell(_) => Vec::new(),
            },
            time_left,
            own_folder: own.path().into(),
            work: work.into(),
            start_in: folder.map(Into::into),
        });
        self.check_room(1 << 14)?;
        let Reply { measured, takes_more } = reply?;
        if own.close().is_ok() && takes_more && (self.sandbox().is_some() || supervisor.is_tidy()) {
            idle().push(supervisor);
        }
        let measured = measured.map_err(RunError::Supervisor)?;
        let most = match measured.stopped {
            Some(Limit::Deadline) => return Err(RunError::Deadline),
            Some(Limit::Output) => FLOOD_KEPT,
            _ => job.most_output,
        };
        Ok(Execution { measured, output: read(&stdout, 0, most)?, errors: both_ends(&stderr)? })
    }

    fn confinement(&self, stage: Stage) -> Option<Confinement> {
        let mut sandbox = self.sandbox()?.clone();
        if let (Stage::Build, Some(headers)) = (stage, self.headers()) {
            sandbox.show(headers.folder());
        }
        Some(Confinement { sandbox, workspace: self.workspace.clone() })
    }
}

/// A compiler's first words count, and a runtime's last.
fn both_ends(file: &File) -> Result<String> {
    const END: u64 = 1 << 17;
    let tail = file.metadata()?.len().saturating_sub(END);
    if tail < END {
        read(file, 0, 2 * END)
    } else {
        Ok(read(file, 0, END)? + "\n" + &read(file, tail, END)?)
    }
}

fn read(mut file: &File, from: u64, most: u64) -> Result<String> {
    let size = file.metadata()?.len().saturating_sub(from).min(most);
    let mut bytes = Vec::with_capacity(size as usize);
    file.seek(SeekFrom::Start(from))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(verbatim(bytes))
}
