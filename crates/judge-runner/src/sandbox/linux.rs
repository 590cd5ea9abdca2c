//! Confines this process on Linux: resource limits, no capabilities, Landlock, and then seccomp.

use std::os::fd::RawFd;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, LandlockStatus, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
};
use nix::sched::{self, CloneFlags};
use nix::sys::resource::{self, Resource};
use procfs::{Current, KernelVersion, LoadAverage};
use rustix::thread::{CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

use super::quota::{MOST_FILE_BYTES, MOST_THREADS};
use super::{GuardResult, Guards, Sandbox, Stage, Unconfinable, own_root, system_calls};

/// The version of Landlock that is asked for. An older kernel enforces the part that it has, and
/// the seccomp allowlist covers the rest.
const LANDLOCK: ABI = ABI::V5;
const SUPERVISORS_THREADS: u64 = 1;
/// The usual soft limit on Linux.
const MOST_OPEN_FILES: u64 = 1024;
/// Room for the threads that other runs start meanwhile, where all runs share one count.
const SPARE_THREADS: u64 = 8 * MOST_THREADS;
/// What runtimes read in `/proc`. Other processes' folders would show the user's command lines.
const PROC: &str = "self cpuinfo meminfo stat loadavg uptime cgroups filesystems version sys";

/// Finds out which guards this machine has. Landlock and seccomp bind only the calling thread, so a
/// spare thread tries them.
pub fn guards() -> Result<Guards, Unconfinable> {
    let tried = thread::spawn(|| {
        let status = ruleset().and_then(|ruleset| Ok(ruleset.restrict_self()?));
        match status.map(|status| (status.ruleset, status.landlock)) {
            Ok((_, LandlockStatus::NotEnabled)) => return Err(Unconfinable::LandlockOff),
            Ok((RulesetStatus::NotEnforced, _)) | Err(_) => return Err(Unconfinable::Landlock),
            Ok(_) => {}
        }
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let guards = Guards {
            truncation: strict.handle_access(AccessFs::Truncate).is_ok(),
            own_root: false,
        };
        system_calls::restrict(Stage::Run, guards).map_err(|_| Unconfinable::Seccomp)?;
        Ok(guards)
    });
    tried.join().unwrap_or(Err(Unconfinable::Seccomp))
}

/// Confines this process for good. A build may write in the `workspace`. A run may only read there,
/// and writes in `work`. Both may use the files of their `streams`.
pub fn enter(
    sandbox: &Sandbox,
    stage: Stage,
    workspace: &Path,
    work: &Path,
    streams: &[PathBuf],
) -> GuardResult<()> {
    // A file may grow one byte past its quota, so that the supervisor can see that it has.
    let mut limits = vec![
        (Resource::RLIMIT_FSIZE, MOST_FILE_BYTES + 1),
        (Resource::RLIMIT_NOFILE, MOST_OPEN_FILES),
    ];
    let mut writable = vec![workspace.to_owned()];
    if stage == Stage::Run {
        writable = vec![work.into()];
        let has_namespace = if sandbox.guards.own_root {
            writable.push("/tmp".into());
            own_root::has_user_namespace()
        } else {
            sched::unshare(CloneFlags::CLONE_NEWUSER).is_ok()
        };
        limits.push((Resource::RLIMIT_NPROC, threads_of_others(has_namespace)? + MOST_THREADS));
    }
    for (resource, most) in limits {
        let most = most.min(resource::getrlimit(resource)?.1);
        resource::setrlimit(resource, most, most)?;
    }
    // Without `NO_ROOT`, root's `exec` counts as a gain of privileges, which turns address
    // randomisation on again. Other users may not set the bit, and do not need it.
    let _ = rustix::thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
    // Root's capabilities would reach past the other guards. With no new privileges, `exec` does not
    // bring them back.
    let none = CapabilitySet::empty();
    rustix::thread::set_no_new_privs(true)?;
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    restrict_files(sandbox, workspace, &writable, streams)?;
    system_calls::restrict(stage, sandbox.guards)
}

/// Closes the file descriptors that a program would inherit, but for the three standard ones. The
/// user's shell may have left some open. The supervisor's own are marked close-on-exec, and stay.
pub fn close_inherited_files() -> std::io::Result<()> {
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

/// How many threads besides the program's may count against `RLIMIT_NPROC`.
///
/// The kernel counts all of a user's threads, and none of root's. In a user namespace, since Linux
/// 5.14, it counts just the program's and its supervisor's, so that one student cannot use up
/// another's share. Elsewhere, every thread on the machine is allowed for.
fn threads_of_others(has_namespace: bool) -> GuardResult<u64> {
    if has_namespace && KernelVersion::current()? >= KernelVersion::new(5, 14, 0) {
        return Ok(SUPERVISORS_THREADS);
    }
    Ok(u64::from(LoadAverage::current()?.max) + SPARE_THREADS)
}

fn restrict_files(
    sandbox: &Sandbox,
    workspace: &Path,
    writable: &[PathBuf],
    streams: &[PathBuf],
) -> GuardResult<()> {
    let in_proc = PROC.split(' ').map(|name| Path::new("/proc").join(name));
    let readable = sandbox.readable.iter().cloned().chain(in_proc).chain([workspace.into()]);
    // Opening `/dev/stdin`, `/dev/stdout` or `/dev/stderr` opens the file of that stream.
    let streams = streams.iter().cloned().chain(["/dev/null".into()]);
    enforce(
        ruleset()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
            .add_rules(path_beneath_rules(writable, AccessFs::from_all(LANDLOCK)))?
            .add_rules(path_beneath_rules(streams, AccessFs::from_file(LANDLOCK)))?,
    )
}

fn ruleset() -> GuardResult<landlock::RulesetCreated> {
    Ok(Ruleset::default().handle_access(AccessFs::from_all(LANDLOCK))?.create()?)
}

fn enforce(ruleset: landlock::RulesetCreated) -> GuardResult<()> {
    match ruleset.restrict_self()?.ruleset {
        RulesetStatus::NotEnforced => Err(Unconfinable::Landlock.into()),
        _ => Ok(()),
    }
}
