//! The settings that all of a program's builds and runs share: sandbox, toolchains and deadline.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use grid_messages::{listed, tr};

use super::protocol::TRY_ROOT;
use super::{platform, workspace};
use crate::error::Result;
use crate::languages::{CompilerFlags, Headers, Language, Toolchains};
use crate::sandbox::{Sandbox, Secrets, Unconfinable};
use crate::text::shown;
use crate::trial::Trials;

/// How a program is built and run. By default it has the user's own rights.
#[derive(Clone, Default)]
pub struct Supervision {
    /// The time at which any process that still runs is stopped.
    pub deadline: Option<Instant>,
    /// Precompiled headers that the C++ compiler may use.
    pub headers: Option<Arc<Headers>>,
    sandbox: Option<Sandbox>,
    pub(crate) toolchains: Arc<Toolchains>,
    pub(crate) trials: Arc<Trials>,
    /// The user's search paths that programs do not get, since they would show a secret.
    left_out: Vec<PathBuf>,
    /// Why a sandbox that was wanted could not be had.
    obstacle: Option<String>,
}

impl Supervision {
    /// Runs programs with the user's own rights.
    pub fn unconfined(flags: CompilerFlags) -> Self {
        Self { toolchains: Arc::new(Toolchains::new(flags)), ..Self::default() }
    }

    /// Runs programs in a sandbox that holds the toolchains of these `languages`.
    pub fn confined(
        languages: &[Language],
        flags: CompilerFlags,
        secrets: &Secrets,
    ) -> Result<Self, Unconfinable> {
        let (toolchains, needs) = Toolchains::confined(languages, flags, secrets);
        let can_change_root = |sandbox: &Sandbox| tries_root(sandbox).unwrap_or(false);
        Ok(Self {
            sandbox: Some(Sandbox::new(&needs.tools, &needs.readable, can_change_root)?),
            toolchains: Arc::new(toolchains),
            left_out: needs.left_out,
            ..Self::default()
        })
    }

    /// Like [`Self::confined`], but falls back on the user's own rights. [`Self::remarks`] then
    /// says why.
    pub fn confined_if_possible(
        languages: &[Language],
        flags: CompilerFlags,
        secrets: &Secrets,
    ) -> Self {
        Self::confined(languages, flags.clone(), secrets).unwrap_or_else(|why| Self {
            obstacle: Some(why.to_string()),
            ..Self::unconfined(flags)
        })
    }

    /// `None` if programs are not confined.
    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.sandbox.as_ref()
    }

    /// What a user must know of how programs are run, for a heading.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        match (&self.sandbox, &self.obstacle) {
            (Some(_), _) => {}
            (None, Some(why)) => remarks.push(tr!("not-confined-because", why)),
            (None, None) => remarks.push(tr!("not-confined")),
        }
        if !self.left_out.is_empty() {
            remarks.push(tr!(
                "left-out",
                paths = listed(self.left_out.iter().map(|path| shown(path)))
            ));
        }
        remarks.extend(platform::shortcoming());
        remarks
    }
}

/// Whether a process can enter a root of its own. That cannot be undone, so a child process tries
/// it.
fn tries_root(sandbox: &Sandbox) -> Result<bool> {
    let workspace = workspace::create()?;
    let home = tempfile::tempdir_in(workspace.path())?;
    let mut command = Command::new(platform::own_program()?);
    command.arg(TRY_ROOT).arg(home.path());
    command.arg(serde_json::to_string(sandbox).map_err(io::Error::from)?);
    Ok(command.output()?.status.success())
}
