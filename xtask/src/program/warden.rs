//! The process that stands between the xtask and a program under test.
//!
//! It is a process of its own for three reasons. It outlives the xtask, however that dies, for
//! long enough to clean up. The program's orphans fall to it. And a child's peak memory starts at
//! its parent's, which here is small.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::system;
use crate::{Checks, say};

/// The files that stand for standard input, output and error.
pub const STREAMS: [&str; 3] = ["stream.in", "stream.out", "stream.err"];

#[derive(clap::Args)]
pub struct Warden {
    scratch: PathBuf,
    microseconds: u64,
    memory: u64,
    output: u64,
    #[arg(last = true, required = true)]
    words: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    /// The limit for which the program was stopped.
    pub stopped: Option<Limit>,
    /// How it ended, if not with exit code 0.
    pub failure: Option<String>,
    /// The lesser of processor and wall time, so that neither a busy machine nor a runtime's own
    /// threads count against it; the wall time if it was stopped for idling.
    pub time: Duration,
    /// Peak resident bytes, where the platform tells.
    pub memory: Option<u64>,
}

impl Warden {
    pub fn run(self) -> Result<Checks> {
        const LOOK_EVERY: Duration = Duration::from_millis(5);
        let limit = Duration::from_micros(self.microseconds);
        let [stdin, stdout, stderr] = STREAMS.map(|name| self.scratch.join(name));
        let (stdout, stderr) = (File::create(stdout)?, File::create(stderr)?);
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(File::open(stdin)?);
        system::detach(command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?));
        system::take_charge();
        let lifeline = thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));

        let began = Instant::now();
        let mut child =
            command.spawn().with_context(|| format!("cannot run {}", self.words[0].display()))?;
        let (mut next_look, mut peak, mut idled) = (LOOK_EVERY, 0, false);
        let flooded = || {
            let size = |file: &File| file.metadata().map_or(0, |facts| facts.len());
            // Debug prints are a lesser sin, and judges let them pass.
            size(&stdout) > self.output || size(&stderr) > self.output.max(1 << 28)
        };
        let stopped = loop {
            let wall = began.elapsed();
            if child.try_wait()?.is_some() || lifeline.is_finished() {
                break flooded().then_some(Limit::Output);
            }
            if wall >= next_look {
                next_look = wall + LOOK_EVERY;
                let (busy, resident) = system::usage_now().unwrap_or((wall, 0));
                peak = resident.max(peak);
                idled = wall > 3 * limit + Duration::from_millis(200);
                if resident > self.memory {
                    break Some(Limit::Memory);
                } else if flooded() {
                    break Some(Limit::Output);
                } else if busy.min(wall) > limit || idled {
                    break Some(Limit::Time);
                }
            }
            thread::sleep((wall / 16).clamp(Duration::from_micros(100), LOOK_EVERY));
        };
        let wall = began.elapsed();
        let status = system::stop_all(&mut child)?;
        let usage = system::usage_in_all();
        let report = Report {
            stopped,
            failure: (!status.success()).then(|| status.to_string()),
            time: usage.filter(|_| !idled).map_or(wall, |(busy, _)| busy.min(wall)),
            memory: usage.map(|(_, resident)| resident.max(peak)),
        };
        say!("{}", serde_json::to_string(&report)?);
        Ok(Checks::Passed)
    }
}
