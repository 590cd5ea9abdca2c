//! Runs a job under a supervisor, with files for its three streams.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use grid_messages::tr;
use tempfile::TempDir;

use super::handle::Supervisor;
use super::platform;
use super::protocol::{
    Confinement, Ending, Job, Limit, Measurements, Order, Reply, STREAMS, TRY_ROOT, WORK,
};
use crate::error::{Result, RunError};
use crate::languages::{self, Headers, Language};
use crate::sandbox::{Sandbox, Stage, Unconfinable};
use crate::text::{excerpt, verbatim};

/// What holds for every process that is run for one program.
#[derive(Clone, Default)]
pub struct Supervision {
    /// With none, they have the user's own rights.
    pub sandbox: Option<Sandbox>,
    /// No process runs past it.
    pub deadline: Option<Instant>,
    /// What its compiler may use.
    pub headers: Option<Arc<Headers>>,
}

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
    /// Of all that is run in it.
    confinement: Option<Confinement>,
    deadline: Option<Instant>,
    pub(crate) headers: Option<Arc<Headers>>,
}

impl Scratch {
    /// A new workspace. What is confined in it can read no other.
    pub fn new(Supervision { sandbox, deadline, headers }: &Supervision) -> Result<Self> {
        // A confined program has no links on the way to its folder. Compilers for Windows cannot take
        // that system's canonical paths.
        let parent = std::env::temp_dir();
        let parent = if cfg!(unix) { parent.canonicalize() } else { std::path::absolute(parent) };
        let folder = parent
            .and_then(|parent| tempfile::Builder::new().prefix("grid-walk-").tempdir_in(parent));
        let folder = folder.map_err(|error| RunError::Unwritable(std::env::temp_dir(), error))?;
        let confinement =
            sandbox.clone().map(|sandbox| Confinement { sandbox, workspace: folder.path().into() });
        Ok(Self {
            idle: Mutex::default(),
            folder,
            confinement,
            deadline: *deadline,
            headers: headers.clone(),
        })
    }

    /// A folder inside this one, in the same workspace.
    pub fn inner(&self) -> Result<Self> {
        Ok(Self {
            idle: Mutex::default(),
            folder: tempfile::tempdir_in(self.path())?,
            confinement: self.confinement.clone(),
            deadline: self.deadline,
            headers: self.headers.clone(),
        })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn sandbox(&self) -> Option<&Sandbox> {
        self.confinement.as_ref().map(|confinement| &confinement.sandbox)
    }

    /// Fails unless so many `bytes` can still be written. On a full disk, nobody's failure is their own.
    pub(crate) fn check_room(&self, bytes: usize) -> Result<()> {
        let written =
            tempfile::tempfile_in(self.path()).and_then(|mut file| file.write_all(&vec![0; bytes]));
        written.map_err(|_| RunError::NoRoom)
    }

    /// Runs `job` in `folder`, or else in an empty folder that lasts for this run alone.
    pub fn run(&self, job: &Job, folder: Option<&Path>, input: &[u8]) -> Result<Execution> {
        let time_left =
            self.deadline.map(|deadline| deadline.checked_duration_since(Instant::now()));
        let time_left = time_left.map(|left| left.ok_or(RunError::Deadline)).transpose()?;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = if job.stage == Stage::Run { idle().pop() } else { None };
        let mut supervisor = waiting.map_or_else(|| Supervisor::start(self.path()), Ok)?;
        let own = tempfile::tempdir_in(supervisor.home())?;
        let [stdin, stdout, stderr] = STREAMS.map(|name| own.path().join(name));
        fs::write(stdin, input)?;
        // These stay open, so it does no harm if the program deletes them.
        let (stdout, stderr) = (File::create_new(stdout)?, File::create_new(stderr)?);
        let empty = own.path().join(WORK);
        fs::create_dir(&empty)?;

        let mut confinement = self.confinement.clone();
        if let (Stage::Build, Some(confinement), Some(headers)) =
            (job.stage, &mut confinement, &self.headers)
        {
            confinement.sandbox.show(headers.folder());
        }
        let reply = supervisor.carry_out(&Order {
            job: job.clone(),
            confinement,
            time_left,
            own_folder: own.path().into(),
            start_in: folder.unwrap_or(&empty).into(),
        });
        self.check_room(1 << 14)?;
        let Reply { measured, takes_more } = reply?;
        if own.close().is_ok() && takes_more {
            idle().push(supervisor);
        }
        let measured = measured.map_err(RunError::Supervisor)?;
        if measured.stopped == Some(Limit::Deadline) {
            return Err(RunError::Deadline);
        }
        Ok(Execution {
            measured,
            output: read(&stdout, 0, job.most_output)?,
            errors: both_ends(&stderr)?,
        })
    }
}

/// A sandbox in which programs in these `languages` can be built and run.
pub fn sandbox_for(languages: &[Language]) -> Result<Sandbox, Unconfinable> {
    // Only a process of its own can try a root.
    Sandbox::new(&languages::toolchains(languages), |sandbox| {
        let attempt = || -> Result<bool> {
            let scratch = Scratch::new(&Supervision::default())?;
            let home = scratch.inner()?;
            let mut command = Command::new(platform::own_program()?);
            command
                .arg(TRY_ROOT)
                .arg(home.path())
                .arg(serde_json::to_string(sandbox).map_err(io::Error::from)?);
            Ok(command.output()?.status.success())
        };
        attempt().unwrap_or(false)
    })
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
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(from))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(verbatim(bytes))
}
