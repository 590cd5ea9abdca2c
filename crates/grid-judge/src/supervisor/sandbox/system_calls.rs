//! The system calls that a confined program may make. Any other fails as if the kernel lacked it, so
//! that a library falls back on an older one, as from `clone3` to `clone`.

use std::collections::BTreeMap;

use anyhow::Result;
#[allow(clippy::wildcard_imports, reason = "the lists name over a hundred of its constants")]
use nix::libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::Role;

/// These touch only the process itself, or files, which Landlock guards.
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
];

#[rustfmt::skip]
const TO_BUILD: &[c_long] = &[
    SYS_clone, SYS_openat, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat,
    SYS_fchmod, SYS_fchmodat, SYS_utimensat, SYS_flock, SYS_socketpair, SYS_recvfrom,
    #[cfg(not(target_arch = "riscv64"))] SYS_renameat,
];

/// Older forms of the same calls, which only x86 still has: for any role, and to build.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const LEGACY: [&[c_long]; 2] = [
    &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_dup2, SYS_pipe, SYS_poll,
        SYS_select, SYS_epoll_wait, SYS_time, SYS_alarm, SYS_pause, SYS_getpgrp, SYS_arch_prctl,
        SYS_getrlimit, SYS_setrlimit, SYS_creat,
    ],
    &[SYS_open, SYS_fork, SYS_vfork, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_chmod],
];
#[cfg(not(target_arch = "x86_64"))]
const LEGACY: [&[c_long]; 2] = [&[], &[]];

pub fn restrict(role: Role) -> Result<()> {
    let filter = SeccompFilter::new(
        allowlist(role)?,
        SeccompAction::Errno(ENOSYS as u32),
        SeccompAction::Allow,
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// A call is allowed if one of its rules holds, or if it has none.
fn allowlist(role: Role) -> Result<BTreeMap<c_long, Vec<SeccompRule>>> {
    let own_id = [std::process::id() as c_int];
    // Not `F_SETOWN`, which aims a signal at any process.
    let controls = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    let requests = [TCGETS, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    // A file with no name would escape the count of what a run has written.
    let is_named = MaskedEq((O_TMPFILE & !O_DIRECTORY) as u64);
    let mut allowed = BTreeMap::from([
        (SYS_kill, when(0, &Eq, &own_id)?),
        (SYS_tgkill, when(0, &Eq, &own_id)?),
        (SYS_prlimit64, when(0, &Eq, &[0])?),
        (SYS_prctl, when(0, &Eq, &[PR_SET_NAME, PR_GET_NAME])?),
        (SYS_fcntl, when(1, &Eq, &controls)?),
        (SYS_ioctl, when(1, &Eq, &requests)?),
        (SYS_clone, when(0, &MaskedEq(CLONE_THREAD as u64), &[CLONE_THREAD])?),
        (SYS_openat, when(2, &is_named, &[0])?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, when(1, &is_named, &[0])?),
    ]);
    let lists = [ALWAYS, LEGACY[0], TO_BUILD, LEGACY[1]];
    let lists = if role == Role::Build { &lists[..] } else { &lists[..2] };
    allowed.extend(lists.concat().into_iter().map(|call| (call, Vec::new())));
    Ok(allowed)
}

/// Rules that hold if the argument at `place` compares well with one of `values`.
fn when(place: u8, comparison: &SeccompCmpOp, values: &[c_int]) -> Result<Vec<SeccompRule>> {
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
