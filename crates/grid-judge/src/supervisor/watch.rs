//! The supervisor's own work: start the program, watch it, stop it, and report.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result};

use super::platform::{self, Family};
use super::protocol::{Job, Launch, Limit, Report, STREAMS, Usage};

const LOOK_EVERY: Duration = Duration::from_millis(5);

#[derive(clap::Args)]
pub struct Supervise {
    /// Holds the streams, and takes temporary files
    scratch: PathBuf,
}

impl Supervise {
    /// The job comes on standard input, whose end then means "stop".
    pub(crate) fn run(self) -> Result<()> {
        let job = serde_json::from_str(&io::stdin().lines().next().context("no job")??)?;
        let report = watch(&job, &self.scratch).map_err(|error| format!("{error:#}"));
        Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?)
    }
}

fn watch(job: &Job, scratch: &Path) -> Result<Report> {
    let [stdin, stdout, stderr] = STREAMS.map(|name| scratch.join(name));
    let open = |path| File::options().write(true).open(path);
    let (stdout, stderr) = (open(stdout)?, open(stderr)?);
    let mut command = match &job.launch {
        Launch::Shell(line) => platform::shell(line),
        Launch::Program(path, arguments) => {
            let mut command = Command::new(path);
            command.args(arguments);
            command
        }
    };
    command.stdin(File::open(stdin)?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    // A compiler that is stopped cannot remove its own temporary files.
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch)));
    // Compilers' and sanitizers' messages are read, so they must keep to one form.
    command.env("LANGUAGE", "en").env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
    command.env("NO_COLOR", "1").env_remove("FORCE_COLOR").env_remove("PYTHON_COLORS");
    // A backtrace takes enough memory to turn a panic into MLE.
    command.env_remove("RUST_BACKTRACE");

    let began = Instant::now();
    let mut family = Family::start(&mut command, job.stack)
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let lifeline = thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));
    let (mut last_look, mut idle, mut peak, mut idled) = (Duration::ZERO, Duration::ZERO, 0, false);
    let flooded = || {
        let size = |file: &File| file.metadata().map_or(0, |facts| facts.len());
        // Debug prints are a lesser sin, and judges let them pass.
        size(&stdout) > job.most_output || size(&stderr) > job.most_output.max(1 << 28)
    };
    let stopped = loop {
        let wall = began.elapsed();
        if family.head.try_wait()?.is_some() || lifeline.is_finished() {
            break flooded().then_some(Limit::Output);
        }
        if wall >= last_look + LOOK_EVERY {
            let unknown = Usage { busy: wall, is_runnable: true, memory: 0 };
            let Usage { busy, is_runnable, memory } = family.usage().unwrap_or(unknown);
            idle += if is_runnable { Duration::ZERO } else { wall.saturating_sub(last_look) };
            (last_look, peak) = (wall, memory.max(peak));
            idled = busy.min(wall) + idle > 3 * job.limits.time + Duration::from_millis(200);
            if memory > job.limits.memory {
                break Some(Limit::Memory);
            } else if flooded() {
                break Some(Limit::Output);
            } else if idled && busy < job.limits.time / 3 {
                break Some(Limit::Idle);
            } else if busy.min(wall) > job.limits.time || idled {
                break Some(Limit::Time);
            }
        }
        thread::sleep((wall / 16).clamp(Duration::from_micros(100), LOOK_EVERY));
    };
    let wall = began.elapsed();
    let (status, usage) = family.stop()?;
    Ok(Report {
        stopped,
        ending: status.into(),
        time: (usage.busy + if idled { idle } else { Duration::ZERO }).min(wall),
        idle,
        memory: usage.memory.max(peak),
    })
}
