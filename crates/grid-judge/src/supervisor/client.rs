//! Runs a job under a supervisor, with files for its three streams.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Error, Result};
use tempfile::TempDir;

use super::platform;
use super::protocol::{Job, Report, STREAMS};
use crate::interrupt;

pub struct Run {
    pub report: Report,
    pub output: String,
    /// The start and the end of standard error.
    pub errors: String,
}

/// A folder to build in, which is removed when dropped, after Ctrl-C too.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        interrupt::catch();
        let folder = std::path::absolute(std::env::temp_dir())?;
        Ok(Self(tempfile::Builder::new().prefix("grid-walk-").tempdir_in(folder)?))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Runs `job` in `folder`, or else in an empty folder that lasts for this run alone.
    pub fn run(&self, job: &Job, folder: Option<&Path>, input: &[u8]) -> Result<Run> {
        let own = tempfile::tempdir_in(self.path())?;
        let [stdin, stdout, stderr] = STREAMS.map(|name| own.path().join(name));
        fs::write(stdin, input)?;
        // These stay open, so it does no harm if the program deletes them.
        let (stdout, stderr) = (File::create_new(stdout)?, File::create_new(stderr)?);
        let empty = own.path().join("work");
        fs::create_dir(&empty)?;
        let mut command = Command::new(platform::own_program()?);
        command.arg("supervise").arg(own.path()).current_dir(folder.unwrap_or(&empty));
        platform::detach(command.stdin(Stdio::piped()).stdout(Stdio::piped()));

        let mut supervisor = command.spawn().context("cannot start the supervisor")?;
        if let Some(stdin) = &mut supervisor.stdin {
            stdin.write_all((serde_json::to_string(job)? + "\n").as_bytes())?;
        }
        let said = interrupt::wait_for(supervisor)?.stdout;
        let report: Result<Report, String> =
            serde_json::from_slice(&said).context("the supervisor was stopped")?;
        let report = report.map_err(Error::msg)?;
        let (output, errors) = (read(&stdout, 0, job.most_output)?, both_ends(&stderr)?);
        Ok(Run { report, output, errors })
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
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(from))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
