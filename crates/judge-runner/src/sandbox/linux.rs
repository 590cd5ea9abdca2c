//! Gives up this process's rights.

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
use super::{Guards, Sandbox, Stage, Unconfinable, own_root, system_calls};

/// Five libraries can fail here, and all that can be done is to say how.
pub type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// An older kernel enforces what it has of this, and the allowlist covers the rest.
const LANDLOCK: ABI = ABI::V5;
const SUPERVISORS_THREADS: u64 = 1;
/// What runtimes read there. Other processes' folders would show the user's command lines.
const PROC: &str = "self cpuinfo meminfo stat loadavg uptime cgroups filesystems version sys";

/// Landlock and seccomp hold for one thread, so they are tried on a spare one.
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

/// The `workspace` holds what was built. A run starts in `work`, and has files for its `streams`.
pub fn enter(
    sandbox: &Sandbox,
    stage: Stage,
    workspace: &Path,
    work: &Path,
    streams: &[PathBuf],
) -> Result<()> {
    let mut limits =
        vec![(Resource::RLIMIT_FSIZE, MOST_FILE_BYTES + 1), (Resource::RLIMIT_NOFILE, 1024)];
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
    // Without this, root's `exec` counts as a gain of privileges, which turns address randomisation
    // on again. Another user may not set it, and has no need of it.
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

/// The user's shell may have left some open. Our own are closed by `exec`.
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

/// The kernel counts all of a user's threads, and none of root's. In a user namespace it counts just
/// this program's and its supervisor's, so that one student cannot use up another's share.
fn threads_of_others(has_namespace: bool) -> Result<u64> {
    if has_namespace && KernelVersion::current()? >= KernelVersion::new(5, 14, 0) {
        return Ok(SUPERVISORS_THREADS);
    }
    Ok(u64::from(LoadAverage::current()?.max) + 8 * MOST_THREADS)
}

fn restrict_files(
    sandbox: &Sandbox,
    workspace: &Path,
    writable: &[PathBuf],
    streams: &[PathBuf],
) -> Result<()> {
    let in_proc = PROC.split(' ').map(|name| Path::new("/proc").join(name));
    let readable = sandbox.readable.iter().cloned().chain(in_proc).chain([workspace.into()]);
    // `/dev/stdin` and its kin lead to these.
    let streams = streams.iter().cloned().chain(["/dev/null".into()]);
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
    match ruleset.restrict_self()?.ruleset {
        RulesetStatus::NotEnforced => Err(Unconfinable::Landlock.into()),
        _ => Ok(()),
    }
}
