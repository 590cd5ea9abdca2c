//! The arguments that name a problem.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{BuiltIn, Exam, Own};
use crate::files;
use crate::host::Host;
use crate::problem::Problem;
use crate::problems;
use crate::program::{LimitArgs, ProgramArgs, SourceFile};
use crate::saving::Claims;

#[derive(Clone)]
pub enum Choice {
    BuiltIn(&'static Problem),
    Own(PathBuf),
}

/// What a problem of the user's own needs in order to be stressed.
#[derive(clap::Args, Default)]
#[group(skip)]
pub struct StressArgs {
    /// For a problem of your own: a source that prints one input, given a seed as its argument
    #[arg(long, value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// For a problem of your own: a right solution [default: one from submissions/accepted]
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
}

impl Choice {
    pub const HELP: &str =
        "tempter, robot-motion, or a folder or zip with tests or an ICPC package";

    pub fn parse(text: &str) -> Result<Self> {
        problems::named(text).map(Self::BuiltIn).or_else(|_| {
            ensure!(
                Path::new(text).exists(),
                "there is no such problem or file; give {}",
                Self::HELP
            );
            Ok(Self::Own(text.into()))
        })
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Own(path) => Some(path),
        }
    }

    /// The files that the problem and the user's `program` are read from.
    pub fn claims(&self, stress: &StressArgs, program: Option<&ProgramArgs>) -> Claims {
        let mut claims = Claims::default();
        claims.read("a part of your program", program.iter().flat_map(|program| program.paths()));
        claims.read("the generator", &stress.generator);
        claims.read("the reference", &stress.reference);
        // Other files in its folder, as where that is `.`, are the user's to replace.
        let in_folder =
            self.path().filter(|path| path.is_dir()).and_then(|path| files::under(path).ok());
        let is_read = |path: &PathBuf| {
            let is_packaged = self.path().is_some_and(|top| top.join("problem.yaml").exists());
            is_packaged || !SourceFile::is_named(&path.to_string_lossy())
        };
        match in_folder {
            Some(paths) => claims.read("a part of the problem", paths.into_iter().filter(is_read)),
            None => claims.read("the problem", self.path()),
        }
        claims
    }

    /// The problem, whose own limits then stand behind the user's `limits`.
    pub fn open(
        &self,
        host: &Host,
        stress: &StressArgs,
        limits: &mut LimitArgs,
    ) -> Result<Box<dyn Exam>> {
        let exam: Box<dyn Exam> = match self {
            Self::BuiltIn(problem) => {
                stress.refuse_for(problem)?;
                Box::new(BuiltIn { problem, suite: host.suite(problem)? })
            }
            Self::Own(path) => Box::new(Own::open(path, stress, *limits)?),
        };
        limits.stated = exam.limits();
        Ok(exam)
    }
}

impl StressArgs {
    pub fn refuse_for(&self, Problem { name, .. }: &Problem) -> Result<()> {
        ensure!(
            self.generator.is_none() && self.reference.is_none(),
            "{name} has its own generator and reference; for a folder of that name, write ./{name}"
        );
        Ok(())
    }

    /// The names and values of the options that were given.
    pub fn options(&self) -> Vec<(&'static str, String)> {
        let all = [("generator", &self.generator), ("reference", &self.reference)].into_iter();
        all.filter_map(|(name, path)| Some((name, path.as_ref()?.display().to_string()))).collect()
    }
}
