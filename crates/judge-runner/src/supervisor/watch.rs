//! One run: start the program, watch it, and stop it.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use super::platform::{self, Family, Usage};
use super::protocol::{CONFINE, Limit, Measurements, Order, Quota, REFUSAL, STREAMS};
use crate::sandbox::{Stage, quota};

/// How often a program under test is measured.
const LOOK_EVERY: Duration = Duration::from_millis(5);
/// A compiler is measured less often, since it only has to be kept from running away.
const LOOK_AT_BUILD_EVERY: Duration = Duration::from_millis(100);

/// A program that sleeps or blocks would never reach its limit of processor time. So it is also
/// stopped once its busy and idle time together pass this many times the limit, and [`IDLE_GRACE`].
const IDLE_FACTOR: u32 = 3;
/// Keeps a short wait from stopping a program whose time limit is small.
const IDLE_GRACE: Duration = Duration::from_millis(200);
/// A program that is stopped in that way counts as idle, and not as slow, if it has used less than
/// its limit of processor time divided by this.
const IDLE_BUSY_DIVISOR: u32 = 3;

/// Environment variables that make every run start alike, whatever the user's own settings are.
const VARIABLES: [(&str, &str); 6] = [
    // The judge parses compilers' and sanitizers' messages, so they must keep to one form.
    ("LANGUAGE", "en"),
    ("NO_COLOR", "1"),
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
    // Whatever the code page, a program is given UTF-8.
    ("PYTHONUTF8", "1"),
    ("PYTHONHASHSEED", "0"),
    // NumPy would keep a thread busy on each core, and their time counts.
    ("OPENBLAS_NUM_THREADS", "1"),
];
/// Colour would change the messages that the judge parses, and a backtrace takes enough memory to
/// turn a panic into MLE.
const REMOVED_VARIABLES: [&str; 3] = ["FORCE_COLOR", "PYTHON_COLORS", "RUST_BACKTRACE"];
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// The command for the order's job, with its environment and its current folder.
fn command(order @ Order { job, confinement, work, .. }: &Order) -> io::Result<Command> {
    let mut command = launcher(order)?;
    if let Some(confinement) = confinement {
        command.env_clear();
        command.env("PATH", confinement.sandbox.search_path()).env("HOME", work);
        command.env("CCACHE_DISABLE", "1");
    }
    if cfg!(windows) && job.stage == Stage::Build {
        // MinGW's parts look on PATH for the libraries that lie beside its compiler.
        let own = Path::new(command.get_program()).with_file_name("");
        let others = std::env::var_os("PATH").unwrap_or_default();
        let folders = [own].into_iter().chain(std::env::split_paths(&others));
        command.env("PATH", std::env::join_paths(folders).map_err(io::Error::other)?);
    }
    command.current_dir(order.start_in.as_ref().unwrap_or(work));
    // A compiler that is stopped cannot remove its own temporary files.
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, work)));
    command.envs(VARIABLES).envs(order.variables.iter().cloned());
    if cfg!(unix) {
        command.env("LANG", LOCALE).env("LC_ALL", LOCALE);
    }
    for name in REMOVED_VARIABLES {
        command.env_remove(name);
    }
    Ok(command)
}

/// The bare command that starts the job, in its sandbox if it has one.
fn launcher(order: &Order) -> io::Result<Command> {
    #[cfg(target_os = "linux")]
    if order.job.stage == Stage::Run
        && let Some(command) = super::forked::command(order)
    {
        return Ok(command);
    }
    if order.confinement.is_none() {
        return Ok(order.job.launch.command());
    }
    let mut command = Command::new(platform::own_program()?);
    command.arg(CONFINE).arg(serde_json::to_string(order)?);
    Ok(command)
}

/// Why the sandbox could not start the program, if it could not.
fn refusal(order: &Order) -> Option<io::Error> {
    order.confinement.as_ref()?;
    let why = fs::read_to_string(Path::new(&order.own_folder).join(REFUSAL)).ok()?;
    (!why.is_empty()).then(|| io::Error::other(format!("in the sandbox: {why}")))
}

/// Runs the order's job until it ends or passes a limit, or until `is_unwanted` returns true.
pub fn watch(order: &Order, is_unwanted: impl Fn() -> bool) -> io::Result<Measurements> {
    let mut watch = Watch::start(order)?;
    let mut stopped = watch.wait(is_unwanted)?;
    let Watch { family, mut readings, .. } = watch;
    let (status, usage) = family.stop()?;
    #[cfg(unix)]
    if !is_in_own_root(order) {
        quota::unlock(Path::new(&order.work));
    }
    if let Some(error) = refusal(order) {
        return Err(error);
    }
    // A platform that tells nothing during a run stops it by the clock, and only now shows whether
    // the program was computing. It was idle if it has had no larger a share of its time than a
    // program that is stopped as idle elsewhere.
    if !platform::TELLS_DURING_RUN
        && stopped == Some(Limit::Time)
        && usage.busy < readings.last_look / (IDLE_FACTOR * IDLE_BUSY_DIVISOR)
    {
        stopped = Some(Limit::Idle);
        readings.idle = readings.last_look.saturating_sub(usage.busy);
    }
    let mut time = usage.busy;
    if readings.has_lasted_too_long(order.job.limits.time) {
        time += readings.idle;
    }
    Ok(Measurements {
        stopped,
        ending: status.into(),
        time,
        idle: readings.idle,
        memory: usage.memory.max(readings.peak_memory),
    })
}

/// Whether the job is held to the sandbox's quotas, and cannot start another process.
fn is_confined_run(order: &Order) -> bool {
    order.confinement.is_some() && order.job.stage == Stage::Run
}

/// Whether the job works in a root of its own, whose files vanish with the supervisor.
#[cfg(unix)]
fn is_in_own_root(order: &Order) -> bool {
    order.job.stage == Stage::Run
        && order.confinement.as_ref().is_some_and(|one| one.sandbox.has_own_root())
}

/// A program that has been started.
struct Watch<'a> {
    order: &'a Order,
    family: Family,
    stdout: File,
    stderr: File,
    began: Instant,
    readings: Readings,
}

/// What the supervisor's looks at a running program have shown so far.
#[derive(Default)]
struct Readings {
    /// The time from the program's start to the last look.
    last_look: Duration,
    /// Processor time.
    busy: Duration,
    /// The sum of the intervals at whose end the program was asleep or blocked.
    idle: Duration,
    peak_memory: u64,
}

impl<'a> Watch<'a> {
    fn start(order: &'a Order) -> io::Result<Self> {
        let [stdin, stdout, stderr] = STREAMS.map(|name| Path::new(&order.own_folder).join(name));
        let stdout = File::options().write(true).open(stdout)?;
        let stderr = File::options().write(true).open(stderr)?;
        let mut command = command(order)?;
        command.stdin(File::open(stdin)?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

        let began = Instant::now();
        let family = Family::start(&mut command, order.job.stack).map_err(|error| {
            let program = command.get_program().display();
            refusal(order)
                .unwrap_or_else(|| io::Error::other(format!("cannot run {program}: {error}")))
        })?;
        Ok(Self { order, family, stdout, stderr, began, readings: Readings::default() })
    }

    /// Waits until the program ends or must be stopped. Returns the limit that it has passed, if
    /// any.
    fn wait(&mut self, is_unwanted: impl Fn() -> bool) -> io::Result<Option<Limit>> {
        let look_every =
            if self.order.job.stage == Stage::Run { LOOK_EVERY } else { LOOK_AT_BUILD_EVERY };
        loop {
            if self.family.ends_within(look_every)? || is_unwanted() {
                return Ok(self.limit_passed_at_end());
            }
            let wall = self.began.elapsed();
            if self.order.time_left.is_some_and(|left| wall > left) {
                return Ok(Some(Limit::Deadline));
            }
            if wall >= self.readings.last_look + look_every {
                // Where the platform does not tell, the program is taken to have been busy
                // throughout.
                let unknown = Usage { busy: wall, is_runnable: true, ..Usage::default() };
                let usage = self.family.usage(is_confined_run(self.order)).unwrap_or(unknown);
                self.readings.add(wall, &usage);
                if let Some(limit) = self.limit_passed(&usage) {
                    return Ok(Some(limit));
                }
            }
        }
    }

    /// The limit for which a running program must be stopped, given its latest `usage`.
    fn limit_passed(&self, usage: &Usage) -> Option<Limit> {
        let limits = self.order.job.limits;
        let work = Path::new(&self.order.work);
        let has_quotas = is_confined_run(self.order);
        let has_lasted_too_long = self.readings.has_lasted_too_long(limits.time);
        if has_quotas && usage.threads > quota::RUNAWAY_THREADS {
            Some(Limit::Quota(Quota::Threads))
        } else if usage.memory > limits.memory {
            Some(Limit::Memory)
        } else if self.has_printed_too_much() {
            Some(Limit::Output)
        } else if has_quotas && quota::is_running_away(work, self.family.head.id()) {
            Some(Limit::Quota(Quota::Files))
        } else if has_lasted_too_long && usage.busy < limits.time / IDLE_BUSY_DIVISOR {
            Some(Limit::Idle)
        } else if has_lasted_too_long || usage.busy > limits.time {
            Some(Limit::Time)
        } else {
            None
        }
    }

    /// The limit that a program has passed by what it leaves behind.
    fn limit_passed_at_end(&self) -> Option<Limit> {
        let work = Path::new(&self.order.work);
        if self.has_printed_too_much() {
            Some(Limit::Output)
        } else if is_confined_run(self.order) && quota::is_left_overfull(work) {
            Some(Limit::Quota(Quota::Files))
        } else {
            None
        }
    }

    fn has_printed_too_much(&self) -> bool {
        let size = |file: &File| file.metadata().map_or(0, |facts| facts.len());
        size(&self.stdout) > self.order.job.most_output
            || size(&self.stderr) > quota::MOST_FILE_BYTES
    }
}

impl Readings {
    /// Records the `usage` that was seen at the time `wall` after the start.
    fn add(&mut self, wall: Duration, usage: &Usage) {
        if !usage.is_runnable {
            self.idle += wall.saturating_sub(self.last_look);
        }
        self.last_look = wall;
        self.busy = usage.busy;
        self.peak_memory = self.peak_memory.max(usage.memory);
    }

    /// Whether busy and idle time together are past what the `time_limit` allows.
    fn has_lasted_too_long(&self, time_limit: Duration) -> bool {
        self.busy + self.idle > IDLE_FACTOR * time_limit + IDLE_GRACE
    }
}
