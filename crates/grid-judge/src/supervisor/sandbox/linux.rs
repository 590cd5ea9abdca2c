//! Gives up this process's rights, and then runs the program in its place.

use std::convert::Infallible;
use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetStatus, path_beneath_rules,
};
use nix::sched::{self, CloneFlags};
use nix::sys::resource::{self, Resource};
use procfs::{Current, KernelVersion, LoadAverage};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::quota::MOST_THREADS;
use super::{Gap, Guards, Sandbox, own_root, system_calls};
use crate::supervisor::protocol::{Confinement, Job, MOST_ERRORS, Role, STREAMS, WORK};

/// An older kernel enforces what it has of this, and the allowlist covers the rest.
const LANDLOCK: ABI = ABI::V5;
/// What runtimes read there. Other processes' folders would show the user's command lines.
const PROC: &str = "self cpuinfo meminfo stat loadavg uptime cgroups filesystems version sys";

/// Landlock and seccomp hold for one thread, so they are tried on a spare one.
pub fn guards() -> Result<Guards, Gap> {
    let tried = thread::spawn(|| {
        ruleset().and_then(enforce).map_err(|_| Gap::Landlock)?;
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let guards = Guards {
            truncation: strict.handle_access(AccessFs::Truncate).is_ok(),
            own_root: false,
        };
        system_calls::restrict(Role::Run, guards).map_err(|_| Gap::Seccomp)?;
        Ok(guards)
    });
    tried.join().unwrap_or(Err(Gap::Seccomp))
}

/// `own` is the run's own folder.
pub fn enter(
    Confinement { sandbox, workspace }: &Confinement,
    job: &Job,
    own: &Path,
) -> Result<Infallible> {
    close_inherited_files()?;
    let mut limits =
        vec![(Resource::RLIMIT_FSIZE, MOST_ERRORS + 1), (Resource::RLIMIT_NOFILE, 1024)];
    let mut writable = vec![workspace.clone()];
    if job.role == Role::Run {
        writable = vec![own.join(WORK)];
        let has_namespace = if sandbox.guards.own_root {
            writable.push("/tmp".into());
            own_root::enter(sandbox, workspace, &own.join(WORK))?
        } else {
            sched::unshare(CloneFlags::CLONE_NEWUSER).is_ok()
        };
        limits.push((Resource::RLIMIT_NPROC, threads_of_others(has_namespace)? + MOST_THREADS + 1));
    }
    // Backstops for the moment between two of the supervisor's looks.
    for (resource, most) in limits {
        let most = most.min(resource::getrlimit(resource)?.1);
        resource::setrlimit(resource, most, most)?;
    }
    // Root's capabilities would reach past the other guards. With no new privileges, `exec` does not
    // bring them back.
    let none = CapabilitySet::empty();
    rustix::thread::set_no_new_privs(true)?;
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    restrict_files(sandbox, workspace, &writable, own)?;
    system_calls::restrict(job.role, sandbox.guards)?;
    let mut command = job.launch.command();
    Err(command.exec()).with_context(|| format!("cannot run {}", command.get_program().display()))
}

/// The user's shell may have left some open. Our own are closed by `exec`.
fn close_inherited_files() -> Result<()> {
    let names: Vec<_> = fs::read_dir("/proc/self/fd")?.flatten().map(|fd| fd.file_name()).collect();
    let numbers = names.iter().filter_map(|name| name.to_str()?.parse::<RawFd>().ok());
    for number in numbers.filter(|&number| number > 2) {
        let info = fs::read_to_string(format!("/proc/self/fdinfo/{number}")).unwrap_or_default();
        let flags = info.lines().find_map(|line| line.strip_prefix("flags:"));
        let flags = flags.and_then(|flags| i32::from_str_radix(flags.trim(), 8).ok());
        if flags.is_some_and(|flags| flags & nix::libc::O_CLOEXEC == 0) {
            nix::unistd::close(number)?;
        }
    }
    Ok(())
}

/// The kernel counts all of a user's threads, and none of root's. In a user namespace it counts just
/// this program's, so that one student cannot use up another's share.
fn threads_of_others(has_namespace: bool) -> Result<u64> {
    if has_namespace && KernelVersion::current()? >= KernelVersion::new(5, 14, 0) {
        return Ok(0);
    }
    Ok(u64::from(LoadAverage::current()?.max) + 8 * MOST_THREADS)
}

fn restrict_files(
    sandbox: &Sandbox,
    workspace: &Path,
    writable: &[PathBuf],
    own: &Path,
) -> Result<()> {
    let in_proc = PROC.split(' ').map(|name| Path::new("/proc").join(name));
    let readable = sandbox.readable.iter().cloned().chain(in_proc).chain([workspace.into()]);
    // `/dev/stdout` and `/dev/stderr` lead to these.
    let streams = STREAMS[1..].iter().map(|name| own.join(name)).chain(["/dev/null".into()]);
    enforce(
        ruleset()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
            .add_rules(path_beneath_rules(writable, AccessFs::from_all(LANDLOCK)))?
            .add_rules(path_beneath_rules(streams, AccessFs::from_file(LANDLOCK)))?,
    )
}

fn ruleset() -> Result<landlock::RulesetCreated> {
    Ok(Ruleset::default().handle_access(AccessFs::from_all(LANDLOCK))?.create()?)
}

fn enforce(ruleset: landlock::RulesetCreated) -> Result<()> {
    ensure!(ruleset.restrict_self()?.ruleset != RulesetStatus::NotEnforced, "there is no Landlock");
    Ok(())
}
