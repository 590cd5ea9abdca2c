//! The settings that all of a program's builds and runs share: sandbox, toolchains and deadline.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use grid_messages::{listed, tr};

use crate::error::Result;
use crate::languages::{CompilerFlags, Headers, Language, Project, Site, Toolchains};
use crate::sandbox::{Sandbox, Secrets, Unconfinable};
use crate::supervisor::{self, Scratch, Setting};
use crate::text::shown;

/// How a program is built and run. By default it has the user's own rights.
#[derive(Clone, Default)]
pub struct Supervision {
    /// The time at which any process that still runs is stopped.
    pub deadline: Option<Instant>,
    /// Precompiled headers that the C++ compiler may use.
    headers: Option<Arc<Headers>>,
    sandbox: Option<Sandbox>,
    pub(crate) toolchains: Arc<Toolchains>,
    /// For each toolchain that has been tried, what is wrong with it, if anything.
    pub(crate) trials: Arc<Mutex<BTreeMap<Language, Option<String>>>>,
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
        let can_change_root = |sandbox: &Sandbox| supervisor::tries_root(sandbox).unwrap_or(false);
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

    /// Compiles `<bits/stdc++.h>` for all later builds, if enough of the `projects` would gain with
    /// so many `jobs` at once. If that fails, the builds do without it.
    pub fn precompile_headers<'a>(
        &mut self,
        projects: impl Iterator<Item = &'a Project>,
        jobs: usize,
    ) {
        if Headers::would_pay(projects, jobs)
            && let Ok(Some(headers)) = self.site().and_then(Headers::make)
        {
            self.headers = Some(Arc::new(headers));
        }
    }

    /// A new folder in which to build and run one program.
    pub(crate) fn site(&self) -> Result<Site> {
        let headers = self.headers.as_ref().map(|headers| headers.folder());
        let scratch = Scratch::new(Setting {
            deadline: self.deadline,
            sandbox: self.sandbox.clone(),
            variables: self.toolchains.variables(),
            shown_to_builds: headers.clone(),
        })?;
        Ok(Site { scratch, toolchains: self.toolchains.clone(), headers })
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
        remarks.extend(supervisor::shortcoming());
        remarks
    }
}
