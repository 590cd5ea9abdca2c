//! Runs a job under a supervisor, with files for its three streams.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Error, Result, ensure};
use tempfile::TempDir;

use super::platform;
use super::protocol::{Confinement, Ending, Job, Report, STREAMS, WORK};
use super::sandbox::Sandbox;
use crate::console::excerpt;
use crate::interrupt;

pub struct Run {
    pub report: Report,
    pub output: String,
    /// The start and the end of standard error.
    pub errors: String,
}

impl Run {
    /// An error unless the program, which is called `who`, has ended well.
    pub fn succeeded(self, who: &str) -> Result<Self> {
        let is_well = self.report.stopped.is_none() && self.report.ending == Ending::Exit(0);
        ensure!(is_well, "{who} fails: {}", self.trouble());
        Ok(self)
    }

    /// How it ended, and its last words.
    pub fn trouble(&self) -> String {
        let last =
            self.errors.lines().next_back().map(|line| format!(", after `{}`", excerpt(line)));
        match self.report.stopped {
            Some(_) => "it ran past its limits".into(),
            None => format!("{}{}", self.report.ending, last.unwrap_or_default()),
        }
    }
}

/// A folder to build in, which is removed when dropped, after Ctrl-C too.
pub struct Scratch {
    folder: TempDir,
    /// Of all that is run in it.
    confinement: Option<Confinement>,
}

impl Scratch {
    pub fn new(sandbox: Option<&Sandbox>) -> Result<Self> {
        interrupt::catch();
        // A confined program has no links on the way to its folder. Compilers for Windows cannot take
        // that system's canonical paths.
        let parent = std::env::temp_dir();
        let parent = if cfg!(unix) { parent.canonicalize() } else { std::path::absolute(parent) }?;
        let folder = tempfile::Builder::new().prefix("grid-walk-").tempdir_in(parent)?;
        let confinement = sandbox.map(|sandbox| Confinement {
            sandbox: sandbox.clone(),
            workspace: folder.path().into(),
        });
        Ok(Self { folder, confinement })
    }

    /// A folder inside this one, in the same workspace.
    pub fn inner(&self) -> Result<Self> {
        Ok(Self {
            folder: tempfile::tempdir_in(self.path())?,
            confinement: self.confinement.clone(),
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.confinement.as_ref().map(|confinement| &confinement.sandbox)
    }

    /// Fails unless so many `bytes` can still be written. On a full disk, nobody's failure is their own.
    pub fn check_room(&self, bytes: usize) -> Result<()> {
        let written =
            tempfile::tempfile_in(self.path()).and_then(|mut file| file.write_all(&vec![0; bytes]));
        written.with_context(|| {
            format!(
                "there is no room in {}; free some, or set TMPDIR",
                std::env::temp_dir().display()
            )
        })
    }

    /// Runs `job` in `folder`, or else in an empty folder that lasts for this run alone.
    pub fn run(&self, job: &Job, folder: Option<&Path>, input: &[u8]) -> Result<Run> {
        let own = tempfile::tempdir_in(self.path())?;
        let [stdin, stdout, stderr] = STREAMS.map(|name| own.path().join(name));
        fs::write(stdin, input)?;
        // These stay open, so it does no harm if the program deletes them.
        let (stdout, stderr) = (File::create_new(stdout)?, File::create_new(stderr)?);
        let empty = own.path().join(WORK);
        fs::create_dir(&empty)?;
        let mut command = Command::new(platform::own_program()?);
        command.arg("supervise").arg(own.path()).current_dir(folder.unwrap_or(&empty));
        platform::detach(command.stdin(Stdio::piped()).stdout(Stdio::piped()));

        let mut supervisor = command.spawn().context("cannot start the supervisor")?;
        if let Some(stdin) = &mut supervisor.stdin {
            stdin
                .write_all((serde_json::to_string(&(job, &self.confinement))? + "\n").as_bytes())?;
        }
        let said = interrupt::wait_for(supervisor)?.stdout;
        self.check_room(1 << 14)?;
        let report: Result<Report, String> =
            serde_json::from_slice(&said).context("the supervisor was stopped")?;
        let report = report.map_err(Error::msg)?;
        let (output, errors) = (read(&stdout, 0, job.most_output)?, both_ends(&stderr)?);
        Ok(Run { report, output, errors })
    }
}

/// Only a process of its own can try that.
pub(super) fn can_change_root(sandbox: &Sandbox) -> bool {
    let probe = || {
        let scratch = Scratch::new(None)?;
        fs::create_dir(scratch.path().join(WORK))?;
        let mut command = Command::new(platform::own_program()?);
        command
            .arg("supervise")
            .arg(scratch.path())
            .arg("--probe")
            .arg(serde_json::to_string(sandbox)?);
        anyhow::Ok(command.output()?.status.success())
    };
    probe().unwrap_or(false)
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
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
