//! Runs one command under a warden, with files for its three streams.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use super::system;
use super::warden::{Report, STREAMS};
use crate::interrupt;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Bytes.
    pub memory: u64,
}

impl Limits {
    /// For compilers and our own programs: only a runaway meets these.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(60), memory: 2 << 30 };
}

pub struct Job<'a> {
    pub words: &'a [OsString],
    pub folder: &'a Path,
    pub limits: Limits,
    pub most_output: u64,
}

pub struct Run {
    pub report: Report,
    pub output: String,
    /// The start of standard error.
    pub errors: String,
}

impl Job<'_> {
    pub fn run(&self, input: &[u8], scratch: &Path) -> Result<Run> {
        let [stdin, stdout, stderr] = STREAMS.map(|name| scratch.join(name));
        // A fresh file is quicker than an emptied one, which some file systems flush to disk.
        for stream in [&stdin, &stdout, &stderr] {
            let _ = fs::remove_file(stream);
        }
        fs::write(stdin, input)?;
        let mut command = Command::new(system::own_program()?);
        command.arg("warden").arg(scratch);
        command.args(
            [self.limits.time.as_micros() as u64, self.limits.memory, self.most_output]
                .map(|limit| limit.to_string()),
        );
        command.arg("--").args(self.words).current_dir(self.folder);
        system::detach(command.stdin(Stdio::piped()).stdout(Stdio::piped()));

        let mut warden = command.spawn().context("cannot start the warden")?;
        interrupt::hold(warden.stdin.take());
        let said = warden.wait_with_output()?;
        interrupt::check()?;
        let report =
            serde_json::from_slice(&said.stdout).context("the program could not be run")?;
        let text = |path, most| -> Result<String> {
            let mut bytes = Vec::new();
            File::open(path)?.take(most).read_to_end(&mut bytes)?;
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        };
        Ok(Run { report, output: text(stdout, self.most_output)?, errors: text(stderr, 1 << 16)? })
    }
}
