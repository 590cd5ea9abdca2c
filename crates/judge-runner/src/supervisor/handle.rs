//! The judge's end of one supervisor.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use tempfile::TempDir;

use super::platform;
use super::protocol::{Order, Reply, WATCH};
use crate::error::{Result, RunError};
use crate::interrupt;

/// A supervisor process, which takes one order after another. Dropping this handle ends it.
pub struct Supervisor {
    process: Child,
    replies: Option<BufReader<ChildStdout>>,
    /// The folder in which each of this supervisor's runs gets a folder of its own.
    home: TempDir,
}

impl Supervisor {
    pub fn start(parent: &Path) -> Result<Self> {
        let home = tempfile::tempdir_in(parent)?;
        let mut command = Command::new(platform::own_program()?);
        command.arg(WATCH).arg(home.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = platform::detach(&mut command).spawn()?;
        Ok(Self { replies: process.stdout.take().map(BufReader::new), process, home })
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Whether the home is empty. A run that is not confined could have left a file there.
    pub fn is_tidy(&self) -> bool {
        self.home().read_dir().is_ok_and(|mut entries| entries.next().is_none())
    }

    /// Sends the `order`, and waits for the reply.
    pub fn carry_out(&mut self, order: &Order) -> Result<Reply> {
        let order = serde_json::to_string(order).map_err(io::Error::from)? + "\n";
        let mut reply = String::new();
        if let (Some(orders), Some(replies)) = (&mut self.process.stdin, &mut self.replies) {
            orders.write_all(order.as_bytes())?;
            interrupt::guarding(&mut self.process, || replies.read_line(&mut reply))??;
        }
        serde_json::from_str(&reply)
            .map_err(|_| RunError::Supervisor("the supervisor was stopped".into()))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // `wait` first closes the supervisor's standard input, which tells it to end.
        let _ = self.process.wait();
    }
}
