//! A family is a job object. The supervisor joins it first, so that the program is in it from its
//! first instruction, and Windows ends whatever is left in it when the supervisor ends.

use std::collections::HashMap;
use std::io;
use std::os::windows::process::CommandExt;
use std::process::{self, Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use win32job::{ExtendedLimitInfo, Job};
use winsafe::guard::CloseHandleGuard;
use winsafe::{HPROCESS, co};

use super::Usage;

/// A process that has had no processor time for so long is taken to be blocked.
const RECENT: Duration = Duration::from_millis(500);

/// `cmd` does not unquote its arguments as other programs do. With `/S` it drops the outer quotes
/// and takes the rest as typed.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/D /S /C \"{line}\""));
    command
}

/// Gives the command a process group of its own, which Ctrl-C does not reach.
pub fn detach(command: &mut Command) -> &mut Command {
    command.creation_flags(co::CREATE::NEW_PROCESS_GROUP.raw())
}

pub struct Family {
    /// The process that the supervisor has started.
    pub head: Child,
    job: Job,
    began: Instant,
    /// The family's processor time, and when that last grew.
    progress: (Duration, Instant),
    /// Every process that was seen. Its handle tells its peak memory, even after it has ended.
    members: HashMap<u32, CloseHandleGuard<HPROCESS>>,
}

impl Family {
    pub fn start(command: &mut Command, _stack: Option<u64>) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        job.assign_current_process()?;
        let began = Instant::now();
        let head = detach(command).spawn()?;
        let members = open(head.id()).map(|handle| (head.id(), handle)).into_iter().collect();
        Ok(Self { head, job, began, progress: (Duration::ZERO, began), members })
    }

    /// Waits for up to `time` for the head to end, and returns whether it has.
    pub fn ends_within(&mut self, time: Duration) -> io::Result<bool> {
        match self.members.get(&self.head.id()) {
            Some(head) => drop(head.WaitForSingleObject(Some(time.as_millis() as u32))),
            None => std::thread::sleep(time),
        }
        Ok(self.head.try_wait()?.is_some())
    }

    /// The processor time so far, and the peak working set of the largest.
    #[expect(clippy::unnecessary_wraps, reason = "other platforms may not tell")]
    pub fn usage(&mut self, _is_alone: bool) -> Option<Usage> {
        self.running();
        let usage = self.used();
        if usage.busy > self.progress.0 {
            self.progress = (usage.busy, Instant::now());
        }
        // Windows does not say whether a process waits for a core. One that does soon gets a little
        // processor time, so recent progress stands for being runnable.
        Some(Usage { is_runnable: self.progress.1.elapsed() < RECENT, ..usage })
    }

    /// Stops every process of the family.
    pub fn stop(mut self) -> io::Result<(ExitStatus, Usage)> {
        const PATIENCE_MS: u32 = 2000;
        let running = self.running();
        let usage = self.used();
        for id in running {
            if let Some(member) = self.members.get(&id) {
                let _ = member.TerminateProcess(1);
                let _ = member.WaitForSingleObject(Some(PATIENCE_MS));
            }
        }
        let _ = self.head.kill();
        let status = self.head.wait()?;
        // Closing the job would end this process too, before it has reported.
        self.job.into_handle();
        Ok((status, usage))
    }

    fn used(&self) -> Usage {
        let (_, _, kernel, user) =
            HPROCESS::GetCurrentProcess().GetProcessTimes().unwrap_or_default();
        let own = Duration::from_nanos(100 * (u64::from(kernel) + u64::from(user)));
        // Wine counts neither page faults nor time. Every real process has page faults, so a count
        // of zero means that the wall clock must stand in for processor time.
        let accounts = self
            .job
            .query_basic_and_io_accounting_info()
            .ok()
            .filter(|accounts| accounts.total_page_fault_count > 0);
        let busy =
            accounts.map(|job| (job.total_user_time + job.total_kernel_time).saturating_sub(own));
        let counters =
            self.members.values().filter_map(|member| member.GetProcessMemoryInfo().ok());
        Usage {
            busy: busy.unwrap_or_else(|| self.began.elapsed()),
            memory: counters.map(|memory| memory.PeakWorkingSetSize as u64).max().unwrap_or(0),
            ..Usage::default()
        }
    }

    /// The ids of the job's processes, less the supervisor. New ones of the user's become
    /// `members`.
    fn running(&mut self) -> Vec<u32> {
        let ids = self.job.query_process_id_list().unwrap_or_default().into_iter();
        let others: Vec<_> = ids.map(|id| id as u32).filter(|&id| id != process::id()).collect();
        for &id in &others {
            if !self.members.contains_key(&id) {
                self.members.extend(
                    open(id).filter(|handle| is_the_users(handle)).map(|handle| (id, handle)),
                );
            }
        }
        others
    }
}

fn open(id: u32) -> Option<CloseHandleGuard<HPROCESS>> {
    HPROCESS::OpenProcess(co::PROCESS::ALL_ACCESS, false, id).ok()
}

/// Whether `process` is the user's. Windows' console host and crash reporter join the job too, and
/// their memory is not the program's. A process with no name yet is asked again at the next look.
fn is_the_users(process: &HPROCESS) -> bool {
    let path = process.QueryFullProcessImageName(co::PROCESS_NAME::WIN32);
    path.is_ok_and(|path| !path.to_lowercase().contains(r":\windows\system32\"))
}
