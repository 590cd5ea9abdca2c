//! The supervisor's process. Its orders come on standard input, whose end means "stop".

use std::env;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::protocol::{Order, Reply, WATCH};
use super::watch::watch;
use crate::sandbox::{Root, Stage};

/// If this process was started to watch or confine a program, does that and returns its exit code.
pub fn supervise_if_asked() -> Option<ExitCode> {
    #[cfg(target_os = "linux")]
    use super::{confined, protocol::CONFINE, protocol::TRY_ROOT};

    let words: Vec<_> = env::args_os().skip(1).collect();
    let (folder, more) = (Path::new(words.get(1)?), words.get(2).and_then(|word| word.to_str()));
    let done = match (words[0].to_str()?, more) {
        (WATCH, None) => serve(folder),
        #[cfg(target_os = "linux")]
        (CONFINE, None) => confined::become_program(words[1].to_str()?),
        #[cfg(target_os = "linux")]
        (TRY_ROOT, sandbox) => {
            sandbox.map_or(Ok(()), |sandbox| confined::try_root(sandbox, folder))
        }
        _ => return None,
    };
    Some(ExitCode::from(u8::from(done.is_err())))
}

/// The runs' own folders lie in `home`.
fn serve(home: &Path) -> io::Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let first: Order = serde_json::from_str(&line)?;
    let is_run = first.job.stage == Stage::Run;
    #[cfg(target_os = "linux")]
    if is_run {
        super::forked::prepare();
        // Where it is refused, the heading says so.
        let _ = super::platform::fix_addresses();
    }
    // Only a process with one thread can enter a user namespace.
    let confinement = first.confinement.as_ref().filter(|one| is_run && one.sandbox.has_own_root());
    let root =
        match confinement.map(|one| Root::enter(&one.sandbox, &one.workspace, home)).transpose() {
            Ok(root) => root,
            Err(error) => {
                return send(&Reply {
                    measured: Err(format!("in the sandbox: {error}")),
                    takes_more: false,
                });
            }
        };
    #[cfg(target_os = "linux")]
    if first.confinement.is_some() {
        crate::sandbox::close_inherited_files()?;
    }
    let (later, is_unwanted) = later_orders();
    let later = later.map(|line| io::Result::Ok(serde_json::from_str(&line?)?));
    for order in [Ok(first)].into_iter().chain(later) {
        let mut order: Order = order?;
        if let Some(root) = &root {
            [order.own_folder, order.work] = root.places(order.own_folder.as_ref()).map(Into::into);
        }
        let measured = watch(&order, &is_unwanted).map_err(|error| error.to_string());
        // No other system tells one child's peak memory from an earlier one's.
        let takes_more =
            cfg!(target_os = "linux") && is_run && root.as_ref().is_none_or(Root::is_untouched);
        send(&Reply { measured, takes_more })?;
    }
    Ok(())
}

/// Their lines, and whether the judge has hung up. It sends nothing during a run.
#[cfg(target_os = "linux")]
fn later_orders() -> (impl Iterator<Item = io::Result<String>>, impl Fn() -> bool) {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let has_hung_up = || {
        poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
    };
    (io::stdin().lines(), has_hung_up)
}

#[cfg(not(target_os = "linux"))]
fn later_orders() -> (impl Iterator<Item = io::Result<String>>, impl Fn() -> bool) {
    let (sender, lines) = std::sync::mpsc::channel();
    let reader =
        std::thread::spawn(move || io::stdin().lines().try_for_each(|line| sender.send(line).ok()));
    (lines.into_iter(), move || reader.is_finished())
}

fn send(reply: &Reply) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(reply)?)
}
