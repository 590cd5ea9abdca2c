//! Where the judge runs.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::fixtures::{Folder, Suite};
use crate::problem::Problem;

/// Where the judge runs, which decides where its fixtures come from and what its hints say.
#[derive(Debug)]
pub struct Host {
    checkout: Option<Checkout>,
}

#[derive(Debug)]
struct Checkout {
    root: PathBuf,
    build_solver: fn(&str) -> io::Result<PathBuf>,
}

impl Host {
    /// The `grid-judge` command, which needs no file beside itself.
    pub fn installed() -> Self {
        Self { checkout: None }
    }

    /// `cargo xtask` in the checkout at `root`, whose `fixtures` folder is used as it stands.
    /// `build_solver` builds the solver of the named problem and returns its path.
    pub fn checkout(root: PathBuf, build_solver: fn(&str) -> io::Result<PathBuf>) -> Self {
        Self { checkout: Some(Checkout { root, build_solver }) }
    }

    /// What the user typed to get here.
    pub(crate) fn command(&self) -> &'static str {
        if self.checkout.is_some() { "cargo xtask" } else { "grid-judge" }
    }

    /// The folder `name` among `problem`'s fixtures.
    pub(crate) fn fixtures(&self, problem: &Problem, name: &str) -> Result<Folder> {
        match &self.checkout {
            Some(Checkout { root, .. }) => {
                Folder::on_disk(root.join("fixtures").join(problem.name).join(name))
            }
            None => Folder::built_in(problem, name),
        }
    }

    pub(crate) fn suite(&self, problem: &Problem) -> Result<Suite> {
        Ok(Suite {
            judge: self.fixtures(problem, "judge")?,
            compiled: self.fixtures(problem, "compiled")?,
        })
    }

    /// Where a failing input is saved unless the user says otherwise.
    pub(crate) fn failure_path(&self, name: &str) -> PathBuf {
        match &self.checkout {
            Some(Checkout { root, .. }) => root.join(format!("target/stress/{name}.in")),
            None => format!("{name}-failure.in").into(),
        }
    }

    pub(crate) fn solver(&self, problem: &Problem) -> Result<PathBuf> {
        let checkout = self.checkout.as_ref().context(
            "name a problem and your program, as in `grid-judge verify tempter --solution mine.cpp`",
        )?;
        Ok((checkout.build_solver)(problem.name)?)
    }
}
