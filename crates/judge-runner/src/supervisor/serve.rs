//! The supervisor's main loop. Orders come on standard input, and the end of input means "stop".

use std::env;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::protocol::{Confinement, Order, Reply, WATCH};
use super::watch::watch;
use crate::sandbox::{Root, Stage};

/// If this process was started to watch or confine a program, does that and returns its exit code.
pub fn supervise_if_asked() -> Option<ExitCode> {
    #[cfg(target_os = "linux")]
    use super::{confined, protocol::CONFINE, protocol::TRY_ROOT};

    let words: Vec<_> = env::args_os().skip(1).collect();
    let folder = Path::new(words.get(1)?);
    let more = words.get(2).and_then(|word| word.to_str());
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

/// Carries out orders until the judge hangs up. The runs' own folders lie in `home`.
fn serve(home: &Path) -> io::Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let first: Order = serde_json::from_str(&line)?;
    let is_run = first.job.stage == Stage::Run;
    #[cfg(target_os = "linux")]
    if is_run {
        super::forked::prepare();
        // If the system refuses this, `platform::shortcoming` tells the user.
        let _ = super::platform::fix_addresses();
    }
    // Only a process with one thread can enter a user namespace, so this comes first.
    let root = match enter_root(&first, home) {
        Ok(root) => root,
        Err(error) => {
            let measured = Err(format!("in the sandbox: {error}"));
            return send(&Reply { measured, is_reusable: false });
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
        // Only on Linux is a child's peak memory told apart from that of an earlier child.
        let is_reusable =
            cfg!(target_os = "linux") && is_run && root.as_ref().is_none_or(Root::is_untouched);
        send(&Reply { measured, is_reusable })?;
    }
    Ok(())
}

/// Enters a root of this process's own, if the `order` is for a run in a sandbox that has one.
fn enter_root(order: &Order, home: &Path) -> io::Result<Option<Root>> {
    match &order.confinement {
        Some(Confinement { sandbox, workspace })
            if order.job.stage == Stage::Run && sandbox.has_own_root() =>
        {
            Root::enter(sandbox, workspace, home).map(Some)
        }
        _ => Ok(None),
    }
}

/// The lines of the orders after the first, and a test of whether the judge has hung up. The judge
/// sends nothing during a run, so any event on standard input then is a hang-up.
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
