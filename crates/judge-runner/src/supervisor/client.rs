//! Runs a job under a supervisor, with files for its three streams.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grid_messages::tr;
use tempfile::TempDir;

use super::handle::Supervisor;
use super::protocol::{
    Confinement, Ending, Job, Launch, Limit, Measurements, Order, Reply, STREAMS,
};
use super::setting::Setting;
use super::workspace;
use crate::error::{Result, RunError};
use crate::sandbox::{Sandbox, Stage};
use crate::text::{excerpt, verbatim};

/// How many bytes are kept of an output that has passed its limit.
const FLOOD_KEPT: u64 = 1 << 16;
/// If this many bytes cannot be written after a run, the disk is full and may have spoiled the run.
const ROOM_AFTER_RUN: usize = 1 << 14;

/// What a process has done.
pub struct Execution {
    /// How the process ended, and the time and memory that it took.
    pub measured: Measurements,
    /// Standard output, [`verbatim`].
    pub output: String,
    /// The start and the end of standard error.
    pub errors: String,
}

impl Execution {
    /// Whether the process ended by itself, with exit code 0.
    pub fn has_succeeded(&self) -> bool {
        self.measured.stopped.is_none() && self.measured.ending == Ending::Exit(0)
    }

    /// Turns a failure of the process into an error, which calls the program `who`.
    pub fn succeeded(self, who: &'static str) -> Result<Self> {
        if self.has_succeeded() { Ok(self) } else { Err(RunError::Failed(who, self.trouble())) }
    }

    /// How the process ended, with the last line of its standard error.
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
    /// Supervisors that wait for another run. This field comes before `folder`, so that they end
    /// before the folder is removed.
    idle: Mutex<Vec<Supervisor>>,
    folder: TempDir,
    /// The outermost scratch folder, which may be this one. A confined process can read its own
    /// workspace, and no other.
    workspace: PathBuf,
    setting: Setting,
}

impl Scratch {
    /// A new workspace, which no other user can look into.
    pub fn new(setting: Setting) -> Result<Self> {
        let folder = workspace::create()?;
        Ok(Self { idle: Mutex::default(), workspace: folder.path().into(), folder, setting })
    }

    /// A folder inside this one, in the same workspace.
    pub fn inner(&self) -> Result<Self> {
        Ok(Self {
            idle: Mutex::default(),
            folder: tempfile::tempdir_in(self.path())?,
            workspace: self.workspace.clone(),
            setting: self.setting.clone(),
        })
    }

    /// The folder's absolute path.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn sandbox(&self) -> Option<&Sandbox> {
        self.setting.sandbox.as_ref()
    }

    /// Fails unless so many `bytes` can still be written, so that no program is blamed for a full
    /// disk.
    pub(crate) fn check_room(&self, bytes: usize) -> Result<()> {
        let written =
            tempfile::tempfile_in(self.path()).and_then(|mut file| file.write_all(&vec![0; bytes]));
        written.map_err(|_| RunError::NoRoom)
    }

    /// Runs `job` in `folder`, or else in an empty folder that lasts for this run alone.
    pub fn run(&self, job: &Job, folder: Option<&Path>, input: &[u8]) -> Result<Execution> {
        let time_left = self.time_left()?;
        let mut supervisor = self.supervisor_for(job.stage)?;
        let own = tempfile::tempdir_in(supervisor.home())?;
        let [stdin, stdout, stderr] = STREAMS.map(|name| own.path().join(name));
        fs::write(stdin, input)?;
        // The output files stay open here, so it does no harm if the program deletes them.
        let stdout = File::create_new(stdout)?;
        let stderr = File::create_new(stderr)?;
        let work = own.path().join("work");
        fs::create_dir(&work)?;

        let reply = supervisor.carry_out(&Order {
            job: job.clone(),
            confinement: self.confinement(job.stage),
            variables: match job.launch {
                Launch::Program(..) => self.setting.variables.clone(),
                Launch::Shell(_) => Vec::new(),
            },
            time_left,
            own_folder: own.path().into(),
            work: work.into(),
            start_in: folder.map(Into::into),
        });
        self.check_room(ROOM_AFTER_RUN)?;
        let Reply { measured, is_reusable } = reply?;
        let is_removed = own.close().is_ok();
        if is_removed && is_reusable && (self.sandbox().is_some() || supervisor.is_tidy()) {
            self.idle().push(supervisor);
        }
        let measured = measured.map_err(RunError::Supervisor)?;
        let most = match measured.stopped {
            Some(Limit::Deadline) => return Err(RunError::Deadline),
            Some(Limit::Output) => FLOOD_KEPT,
            _ => job.most_output,
        };
        Ok(Execution { measured, output: read(&stdout, 0, most)?, errors: both_ends(&stderr)? })
    }

    /// The time until the deadline, if there is one. Fails if the deadline has passed.
    fn time_left(&self) -> Result<Option<Duration>> {
        let Some(deadline) = self.setting.deadline else { return Ok(None) };
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RunError::Deadline)?;
        Ok(Some(left))
    }

    /// A run takes an idle supervisor if there is one. A build always gets a new one.
    fn supervisor_for(&self, stage: Stage) -> Result<Supervisor> {
        if stage == Stage::Run
            && let Some(supervisor) = self.idle().pop()
        {
            return Ok(supervisor);
        }
        Supervisor::start(self.path())
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Supervisor>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn confinement(&self, stage: Stage) -> Option<Confinement> {
        let mut sandbox = self.sandbox()?.clone();
        if let (Stage::Build, Some(folder)) = (stage, &self.setting.shown_to_builds) {
            sandbox.show(folder.clone());
        }
        Some(Confinement { sandbox, workspace: self.workspace.clone() })
    }
}

/// Reads standard error, less its middle if it is long. A compiler's first messages matter most,
/// and a runtime's last.
fn both_ends(file: &File) -> Result<String> {
    /// How many bytes are kept of each end.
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
