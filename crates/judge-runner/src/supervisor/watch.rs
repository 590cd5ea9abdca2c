//! One run: start the program, watch it, and stop it.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use super::platform::{self, Family};
use super::protocol::{CONFINE, Limit, Measurements, Order, Quota, REFUSAL, STREAMS, Usage};
use crate::sandbox::{Stage, quota};

/// How often a program is measured. A compiler is only kept from running away.
const LOOK_EVERY: Duration = Duration::from_millis(5);
const LOOK_AT_BUILD_EVERY: Duration = Duration::from_millis(100);

/// Makes every run start alike, whatever the user's own settings are.
const VARIABLES: [(&str, &str); 6] = [
    // Compilers' and sanitizers' messages are read, so they must keep to one form.
    ("LANGUAGE", "en"),
    ("NO_COLOR", "1"),
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
    // Whatever the code page, a program is given UTF-8.
    ("PYTHONUTF8", "1"),
    ("PYTHONHASHSEED", "0"),
    // NumPy would keep a thread busy on each core, and their time counts.
    ("OPENBLAS_NUM_THREADS", "1"),
];
/// A backtrace takes enough memory to turn a panic into MLE.
const REMOVED_VARIABLES: [&str; 3] = ["FORCE_COLOR", "PYTHON_COLORS", "RUST_BACKTRACE"];
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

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

/// What starts the job, in its sandbox if it has one.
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

/// The run ends early once it `is_unwanted`.
pub fn watch(order: &Order, is_unwanted: impl Fn() -> bool) -> io::Result<Measurements> {
    let Order { job, confinement, time_left, .. } = order;
    let work = Path::new(&order.work);
    let [stdin, stdout, stderr] = STREAMS.map(|name| Path::new(&order.own_folder).join(name));
    let open = |path| File::options().write(true).open(path);
    let (stdout, stderr) = (open(stdout)?, open(stderr)?);
    let mut command = command(order)?;
    command.stdin(File::open(stdin)?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let has_quotas = confinement.is_some() && job.stage == Stage::Run;

    let began = Instant::now();
    let mut family = Family::start(&mut command, job.stack).map_err(|error| {
        let program = command.get_program().display();
        refusal(order).unwrap_or_else(|| io::Error::other(format!("cannot run {program}: {error}")))
    })?;
    let process = family.head.id();
    let look_every = if job.stage == Stage::Run { LOOK_EVERY } else { LOOK_AT_BUILD_EVERY };
    let (mut last_look, mut idle, mut peak, mut idled) = (Duration::ZERO, Duration::ZERO, 0, false);
    let size = |file: &File| file.metadata().map_or(0, |facts| facts.len());
    let is_flood = || size(&stdout) > job.most_output || size(&stderr) > quota::MOST_FILE_BYTES;
    let stopped = loop {
        if family.ends_within(look_every)? || is_unwanted() {
            if is_flood() {
                break Some(Limit::Output);
            }
            let is_overfull = has_quotas && quota::is_left_overfull(work);
            break is_overfull.then_some(Limit::Quota(Quota::Files));
        }
        let wall = began.elapsed();
        if time_left.is_some_and(|left| wall > left) {
            break Some(Limit::Deadline);
        }
        if wall >= last_look + look_every {
            let unknown = Usage { busy: wall, is_runnable: true, ..Usage::default() };
            let Usage { busy, is_runnable, memory, threads } =
                family.usage(has_quotas).unwrap_or(unknown);
            idle += if is_runnable { Duration::ZERO } else { wall.saturating_sub(last_look) };
            (last_look, peak) = (wall, memory.max(peak));
            idled = busy + idle > 3 * job.limits.time + Duration::from_millis(200);
            if has_quotas && threads > quota::RUNAWAY_THREADS {
                break Some(Limit::Quota(Quota::Threads));
            } else if memory > job.limits.memory {
                break Some(Limit::Memory);
            } else if is_flood() {
                break Some(Limit::Output);
            } else if has_quotas && quota::is_running_away(work, process) {
                break Some(Limit::Quota(Quota::Files));
            } else if idled && busy < job.limits.time / 3 {
                break Some(Limit::Idle);
            } else if busy > job.limits.time || idled {
                break Some(Limit::Time);
            }
        }
    };
    let (status, usage) = family.stop()?;
    #[cfg(unix)]
    if !confinement.as_ref().is_some_and(|one| has_quotas && one.sandbox.has_own_root()) {
        quota::unlock(work);
    }
    if let Some(error) = refusal(order) {
        return Err(error);
    }
    Ok(Measurements {
        stopped,
        ending: status.into(),
        time: usage.busy + if idled { idle } else { Duration::ZERO },
        idle,
        memory: usage.memory.max(peak),
    })
}
