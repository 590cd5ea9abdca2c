//! Gives up this process's rights, and then runs the program in its place.

use std::convert::Infallible;
use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, make_bitflags,
    path_beneath_rules,
};
use nix::sched::{self, CloneFlags};
use nix::sys::resource::{self, Resource};
use procfs::{Current, KernelVersion, LoadAverage};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::{Confinement, MOST_THREADS, Role, system_calls};
use crate::supervisor::protocol::{Job, MOST_ERRORS, STREAMS, WORK};

/// An older kernel enforces what it has of this, and the allowlist covers the rest.
const LANDLOCK: ABI = ABI::V5;

/// Whether there are Landlock and seccomp. Both hold for one thread, so they are tried on a spare one.
pub fn guards() -> (bool, bool) {
    let works =
        |guard: fn() -> Result<()>| thread::spawn(guard).join().is_ok_and(|done| done.is_ok());
    (works(|| enforce(ruleset()?)), works(|| system_calls::restrict(Role::Run)))
}

pub fn enter(confinement: &Confinement, job: &Job, own: &Path) -> Result<Infallible> {
    let sandbox = &confinement.sandbox;
    close_inherited_files()?;
    limit_resources(job.role)?;
    // Root's capabilities would reach past the other guards. With no new privileges, `exec` does not
    // bring them back.
    let none = CapabilitySet::empty();
    rustix::thread::set_no_new_privs(true)?;
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    if sandbox.has_landlock {
        restrict_files(confinement, job.role, own)?;
    }
    if sandbox.has_seccomp {
        system_calls::restrict(job.role)?;
    }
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

/// Backstops for the moment between two of the supervisor's looks.
fn limit_resources(role: Role) -> Result<()> {
    let mut limits =
        vec![(Resource::RLIMIT_FSIZE, MOST_ERRORS + 1), (Resource::RLIMIT_NOFILE, 1024)];
    if role == Role::Run {
        // The kernel counts all of a user's threads, and none of root's. In a user namespace it counts
        // just this program's, so that one student cannot use up another's share.
        let others = match sched::unshare(CloneFlags::CLONE_NEWUSER) {
            Ok(()) if KernelVersion::current()? >= KernelVersion::new(5, 14, 0) => 0,
            _ => u64::from(LoadAverage::current()?.max) + 8 * MOST_THREADS,
        };
        limits.push((Resource::RLIMIT_NPROC, others + MOST_THREADS + 1));
    }
    for (resource, most) in limits {
        let most = most.min(resource::getrlimit(resource)?.1);
        resource::setrlimit(resource, most, most)?;
    }
    Ok(())
}

fn restrict_files(
    Confinement { sandbox, workspace }: &Confinement,
    role: Role,
    own: &Path,
) -> Result<()> {
    let (folder, rights) = match role {
        Role::Build => (workspace.clone(), AccessFs::from_all(LANDLOCK)),
        Role::Run => (own.join(WORK), make_bitflags!(AccessFs::{MakeReg | WriteFile | Truncate})),
    };
    // `/dev/stdout` and `/dev/stderr` lead to these.
    let streams = STREAMS[1..].iter().map(|name| own.join(name)).chain(["/dev/null".into()]);
    enforce(
        ruleset()?
            .add_rules(path_beneath_rules(
                sandbox.readable.iter().chain([workspace]),
                AccessFs::from_read(LANDLOCK),
            ))?
            .add_rules(path_beneath_rules([folder], rights))?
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
