//! One run: start the program, watch it, and stop it.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use super::platform::{self, Family};
use super::protocol::{CONFINE, Limit, Measurements, Order, Quota, REFUSAL, STREAMS, Usage, WORK};
use crate::sandbox::{Stage, quota};

/// How often a program is measured. A compiler is only kept from running away.
const LOOK_EVERY: Duration = Duration::from_millis(5);
const LOOK_AT_BUILD_EVERY: Duration = Duration::from_millis(100);

fn command(
    order @ Order { job, confinement, start_in, .. }: &Order,
    scratch: &Path,
    may_fork: bool,
) -> io::Result<Command> {
    let mut command = job.launch.command();
    if let Some(confinement) = confinement {
        command = Command::new(platform::own_program()?);
        command.arg(CONFINE).arg(scratch).arg(serde_json::to_string(order)?);
        if may_fork {
            #[cfg(target_os = "linux")]
            {
                command = super::forked::command(job, confinement, scratch).unwrap_or(command);
            }
        }
        command.env_clear();
        command.env("PATH", confinement.sandbox.search_path()).env("HOME", scratch.join(WORK));
        command.env("LANG", "C.UTF-8").env("CCACHE_DISABLE", "1");
    }
    if cfg!(windows) && job.stage == Stage::Build {
        // MinGW's parts look on PATH for the libraries that lie beside its compiler.
        let own = Path::new(command.get_program()).with_file_name("");
        let others = std::env::var_os("PATH").unwrap_or_default();
        let folders = [own].into_iter().chain(std::env::split_paths(&others));
        command.env("PATH", std::env::join_paths(folders).map_err(io::Error::other)?);
    }
    command.current_dir(start_in);
    // A compiler that is stopped cannot remove its own temporary files.
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch.join(WORK))));
    // Compilers' and sanitizers' messages are read, so they must keep to one form.
    command.env("LANGUAGE", "en").env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
    // Whatever the code page, a program is given UTF-8.
    command.env("PYTHONUTF8", "1");
    command.env("NO_COLOR", "1").env_remove("FORCE_COLOR").env_remove("PYTHON_COLORS");
    // A backtrace takes enough memory to turn a panic into MLE.
    command.env_remove("RUST_BACKTRACE");
    Ok(command)
}

/// The run ends early once it `is_unwanted`. It `follows` if this process has watched another.
pub fn watch(
    order: &Order,
    follows: bool,
    is_unwanted: impl Fn() -> bool,
) -> io::Result<Measurements> {
    let (Order { job, confinement, time_left, .. }, scratch) =
        (order, Path::new(&order.own_folder));
    let [stdin, stdout, stderr] = STREAMS.map(|name| scratch.join(name));
    let open = |path| File::options().write(true).open(path);
    let (stdout, stderr) = (open(stdout)?, open(stderr)?);
    let mut command = command(order, scratch, follows)?;
    command.stdin(File::open(stdin)?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let has_quotas = confinement.is_some() && job.stage == Stage::Run;

    let began = Instant::now();
    let mut family = Family::start(&mut command, job.stack).map_err(|error| {
        io::Error::other(format!("cannot run {}: {error}", command.get_program().display()))
    })?;
    let process = family.head.id();
    let look_every = if job.stage == Stage::Run { LOOK_EVERY } else { LOOK_AT_BUILD_EVERY };
    let (mut last_look, mut idle, mut peak, mut idled) = (Duration::ZERO, Duration::ZERO, 0, false);
    let overflow = || {
        let size = |file: &File| file.metadata().map_or(0, |facts| facts.len());
        let is_flood = size(&stdout) > job.most_output || size(&stderr) > quota::MOST_FILE_BYTES;
        let is_overfull = has_quotas && quota::is_overfull(&scratch.join(WORK), process);
        is_flood.then_some(Limit::Output).or(is_overfull.then_some(Limit::Quota(Quota::Files)))
    };
    let stopped = loop {
        if family.ends_within(look_every)? || is_unwanted() {
            break overflow();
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
            idled = busy.min(wall) + idle > 3 * job.limits.time + Duration::from_millis(200);
            if has_quotas && threads > quota::MOST_THREADS {
                break Some(Limit::Quota(Quota::Threads));
            } else if memory > job.limits.memory {
                break Some(Limit::Memory);
            } else if let Some(limit) = overflow() {
                break Some(limit);
            } else if idled && busy < job.limits.time / 3 {
                break Some(Limit::Idle);
            } else if busy.min(wall) > job.limits.time || idled {
                break Some(Limit::Time);
            }
        }
    };
    let wall = began.elapsed();
    let (status, usage) = family.stop()?;
    #[cfg(unix)]
    quota::unlock(&scratch.join(WORK));
    if let Some(why) = fs::read_to_string(scratch.join(REFUSAL)).ok().filter(|why| !why.is_empty())
    {
        return Err(io::Error::other(format!("in the sandbox: {why}")));
    }
    Ok(Measurements {
        stopped,
        ending: status.into(),
        time: (usage.busy + if idled { idle } else { Duration::ZERO }).min(wall),
        idle,
        memory: usage.memory.max(peak),
    })
}
