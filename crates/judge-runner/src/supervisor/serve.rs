//! The supervisor's process. Its orders come on standard input, whose end means "stop".

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc;
use std::{env, thread};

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
        (CONFINE, Some(order)) => confined::become_program(order, folder),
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
    let (sender, later) = mpsc::channel();
    let reader =
        thread::spawn(move || io::stdin().lines().try_for_each(|line| sender.send(line).ok()));
    let later = later.into_iter().map(|line| io::Result::Ok(serde_json::from_str(&line?)?));
    for order in [Ok(first)].into_iter().chain(later) {
        let measured = watch(&order?, || reader.is_finished()).map_err(|error| error.to_string());
        // No other system tells one child's peak memory from an earlier one's.
        let takes_more =
            cfg!(target_os = "linux") && is_run && root.as_ref().is_none_or(Root::is_untouched);
        send(&Reply { measured, takes_more })?;
    }
    Ok(())
}

fn send(reply: &Reply) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(reply)?)
}
