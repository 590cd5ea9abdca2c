//! The system calls that a confined program may make. Any other fails as if the kernel lacked it, so
//! that a library falls back on an older one, as from `clone3` to `clone`.

use std::collections::BTreeMap;
use std::mem::offset_of;

#[allow(clippy::wildcard_imports, reason = "the lists name over a hundred of its constants")]
use nix::libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use super::{GuardResult, Guards, Stage};

/// Calls that touch only the process itself, or files, which Landlock guards.
#[rustfmt::skip]
const ALWAYS: &[c_long] = &[
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_ftruncate,
    SYS_fsync, SYS_fdatasync, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs,
    SYS_getdents64, SYS_readlinkat, SYS_faccessat, SYS_faccessat2, SYS_getcwd, SYS_chdir, SYS_fchdir,
    SYS_umask, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_membarrier, SYS_personality,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_getcpu,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_restart_syscall, SYS_setitimer, SYS_getitimer, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getgroups, SYS_getrusage, SYS_getrandom, SYS_uname, SYS_sysinfo,
    SYS_execve, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_flock, SYS_copy_file_range,
    SYS_listxattr, SYS_llistxattr, SYS_flistxattr, SYS_memfd_create,
    // The only sockets are the two ends of a stream, which Java's files and Python's asyncio need.
    SYS_sendto, SYS_recvfrom, SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_shutdown,
    #[cfg(not(target_arch = "riscv64"))] SYS_renameat,
];

/// Older forms of the calls in [`ALWAYS`], which only x86 still has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const LEGACY: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
    SYS_epoll_create, SYS_epoll_wait, SYS_time, SYS_alarm, SYS_pause, SYS_getpgrp, SYS_arch_prctl,
    SYS_getrlimit, SYS_setrlimit, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_link,
    SYS_symlink,
];
#[cfg(not(target_arch = "x86_64"))]
const LEGACY: &[c_long] = &[];

/// `sendfile` and `truncate`, which the `libc` crate does not name on every processor.
const SENDFILE: c_long = if cfg!(target_arch = "x86_64") { 40 } else { 71 };
const TRUNCATE: c_long = if cfg!(target_arch = "x86_64") { 76 } else { 45 };

/// Calls that change a file's mode or times, which Landlock does not guard.
#[rustfmt::skip]
const METADATA: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, SYS_utimensat,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_utimes,
];

/// Calls that start a process, which only a compiler may do.
#[rustfmt::skip]
const TO_BUILD: &[c_long] = &[
    SYS_clone,
    #[cfg(target_arch = "x86_64")] SYS_fork,
    #[cfg(target_arch = "x86_64")] SYS_vfork,
];

/// The bits of a socket's type that are not flags such as `SOCK_CLOEXEC`.
const SOCKET_TYPE_MASK: u64 = 0xf;

/// System calls by their numbers. A call is matched if one of its rules holds, or if it has none.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

/// Installs the seccomp filters for a `stage` on the calling thread.
pub fn restrict(stage: Stage, guards: Guards) -> GuardResult<()> {
    if stage == Stage::Run && !guards.own_root {
        // With no root of its own, a program could change the mode or times of the user's files.
        // Copying a file makes these calls, so they are not refused: they succeed, and do nothing.
        apply(
            with_any_arguments(METADATA).collect(),
            &SeccompAction::Errno(0),
            &SeccompAction::Allow,
        )?;
    }
    apply(allowlist(stage, guards)?, &SeccompAction::Allow, &SeccompAction::Errno(ENOSYS as u32))
}

/// Installs a filter that answers the `calls` with `if_matched`, and all others with `otherwise`.
///
/// The kernel compiles the filter for each run, in a time that grows with its length. So the calls
/// that have no rules are matched first, by ranges of their numbers.
fn apply(
    mut calls: Calls,
    if_matched: &SeccompAction,
    otherwise: &SeccompAction,
) -> GuardResult<()> {
    let step = |code: u32, k: u32, jt, jf| sock_filter { code: code as u16, jt, jf, k };
    let compile = |calls| -> GuardResult<BpfProgram> {
        let arch = std::env::consts::ARCH.try_into()?;
        Ok(SeccompFilter::new(calls, otherwise.clone(), if_matched.clone(), arch)?.try_into()?)
    };
    let unconditional: Vec<_> =
        calls.iter().filter(|call| call.1.is_empty()).map(|call| *call.0 as u32).collect();
    calls.retain(|_, rules| !rules.is_empty());

    // An empty filter checks the architecture, and then returns.
    let mut program = compile(Calls::new())?;
    program.pop();
    program.push(step(BPF_LD | BPF_W | BPF_ABS, offset_of!(seccomp_data, nr) as u32, 0, 0));
    for range in unconditional.chunk_by(|number, next| number + 1 == *next) {
        // A number above or below the range jumps past the return, to the next range.
        program.extend([
            step(BPF_JMP | BPF_JGT | BPF_K, range[range.len() - 1], 2, 0),
            step(BPF_JMP | BPF_JGE | BPF_K, range[0], 0, 1),
            step(BPF_RET | BPF_K, if_matched.clone().into(), 0, 0),
        ]);
    }
    program.extend(compile(calls)?);
    Ok(seccompiler::apply_filter(&program)?)
}

fn allowlist(stage: Stage, guards: Guards) -> GuardResult<Calls> {
    let own_id = [std::process::id() as c_int];
    // `F_SETOWN` is left out, since it can aim a signal at any process.
    let controls =
        [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW];
    let requests = [TCGETS, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    // Before Linux 6.2, Landlock lets an open that asks for no write truncate any file.
    let mode = MaskedEq((O_ACCMODE | O_TRUNC) as u64);
    let modes = [O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC];
    let mut allowed = Calls::from([
        (SYS_kill, when(0, &Eq, &own_id)?),
        (SYS_tgkill, when(0, &Eq, &own_id)?),
        (SYS_prlimit64, when(0, &Eq, &[0])?),
        (SYS_prctl, when(0, &Eq, &[PR_SET_NAME, PR_GET_NAME])?),
        (SYS_fcntl, when(1, &Eq, &controls)?),
        (SYS_ioctl, when(1, &Eq, &requests)?),
        (SYS_clone, when(0, &MaskedEq(CLONE_THREAD as u64), &[CLONE_THREAD])?),
        // `SOCK_DGRAM` is left out, since a datagram could be sent to any other socket.
        (SYS_socketpair, when(1, &MaskedEq(SOCKET_TYPE_MASK), &[SOCK_STREAM, SOCK_SEQPACKET])?),
        // Any mode but 0 can take room that the file's size does not show.
        (SYS_fallocate, when(1, &Eq, &[0])?),
        (SYS_openat, when(2, &mode, &modes)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, when(1, &mode, &modes)?),
    ]);
    allowed.extend(with_any_arguments(&[ALWAYS, LEGACY, METADATA, &[SENDFILE]].concat()));
    // `truncate` is safe where Landlock guards it, or where all shared files are read-only.
    if guards.truncation || guards.own_root && stage == Stage::Run {
        allowed.extend(with_any_arguments(&[TRUNCATE]));
    }
    if stage == Stage::Build {
        allowed.extend(with_any_arguments(TO_BUILD));
    }
    Ok(allowed)
}

/// The `calls` with no rules, so that they match whatever their arguments are.
fn with_any_arguments(calls: &[c_long]) -> impl Iterator<Item = (c_long, Vec<SeccompRule>)> {
    calls.iter().map(|&call| (call, Vec::new()))
}

/// Rules that hold if the argument at index `place` matches one of `values` by the `comparison`.
fn when(place: u8, comparison: &SeccompCmpOp, values: &[c_int]) -> GuardResult<Vec<SeccompRule>> {
    let rule = |&value: &c_int| {
        let condition = SeccompCondition::new(
            place,
            SeccompCmpArgLen::Dword,
            comparison.clone(),
            value as u64,
        )?;
        Ok(SeccompRule::new(vec![condition])?)
    };
    values.iter().map(rule).collect()
}

#[test]
fn with_no_help_from_the_kernel_a_file_cannot_be_truncated_or_its_mode_changed() {
    use std::fs::{self, File, Permissions};
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};

    let notes = tempfile::NamedTempFile::new().unwrap();
    fs::write(&notes, "marks").unwrap();
    let confined = || {
        restrict(Stage::Run, Guards::default()).unwrap();
        assert!(File::options().read(true).custom_flags(O_TRUNC).open(&notes).is_err());
        fs::set_permissions(&notes, Permissions::from_mode(0o777)).unwrap();
    };
    std::thread::scope(|scope| scope.spawn(confined).join().unwrap());
    let facts = notes.path().metadata().unwrap();
    assert_eq!((facts.len(), facts.permissions().mode() & 0o777), (5, 0o600));
}
