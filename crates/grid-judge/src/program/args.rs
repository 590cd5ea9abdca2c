//! The options that name a program and its limits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::build::{self, Flavour};
use super::built::Program;
use super::language::Language;
use crate::files;
use crate::supervisor::{Launch, Limits, MIB, Scratch};

/// A sanitizer takes this many times the memory, at most.
const SANITIZED_SCALE: u64 = 16;

#[derive(clap::Args, Clone)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("program"))]
pub struct ProgramArgs {
    /// Your C, C++, Java, Python or Rust source, which is built for you
    #[arg(long, value_name = "FILE", group = "program")]
    pub solution: Option<PathBuf>,
    /// A shell command that runs your program
    #[arg(long, value_name = "CMD", group = "program")]
    pub command: Option<String>,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// What to build in place of the contents of the source file.
    #[arg(skip)]
    pub edited: Option<Vec<u8>>,
}

#[derive(clap::Args, Clone, Copy)]
pub struct LimitArgs {
    /// [default: 1, or 2 for Java and Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// [default: 32, or 64 beyond the runtime's own for Java and Python]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse()?;
    ensure!((0.001..=1e6).contains(&seconds), "it must be from 0.001 to 1000000");
    Ok(Duration::from_secs_f64(seconds))
}

impl ProgramArgs {
    pub fn of_source(path: &Path, limits: LimitArgs) -> Self {
        Self { solution: Some(path.into()), command: None, limits, edited: None }
    }

    pub fn is_given(&self) -> bool {
        self.solution.is_some() || self.command.is_some()
    }

    /// The file or the command, as the user gave it.
    pub fn name(&self) -> String {
        let file = self.solution.as_ref().map(|path| path.display().to_string());
        file.or_else(|| self.command.clone()).unwrap_or_default()
    }

    /// The names and values of the options that were given.
    pub fn options(&self) -> Vec<(&'static str, String)> {
        let LimitArgs { time_limit, memory_limit } = self.limits;
        let program = (if self.solution.is_some() { "solution" } else { "command" }, self.name());
        let time = time_limit.map(|time| ("time-limit", time.as_secs_f64().to_string()));
        let memory = memory_limit.map(|mib| ("memory-limit", mib.to_string()));
        [program].into_iter().chain(time).chain(memory).collect()
    }

    /// The same program with room for any table that it is likely to have.
    pub fn with_ample_memory(&self) -> Self {
        Self { limits: LimitArgs { memory_limit: Some(1024), ..self.limits }, ..self.clone() }
    }

    /// One of our own solvers, which is held to no judge's limits.
    pub fn own_solver(&self, path: &Path) -> Result<Program> {
        let scratch = Scratch::new()?;
        let (built, limits) = (Launch::of(path, &[]).into(), self.limits.or(Limits::GENEROUS));
        Ok(Program::new(built, None, Language::Rust, limits, scratch))
    }

    pub fn language(&self) -> Result<Language> {
        match &self.solution {
            Some(source) => Language::of_source(source).with_context(|| {
                format!(
                    "{} is not a {} file; try --command",
                    source.display(),
                    Language::EXTENSIONS
                )
            }),
            None => Ok(Language::of_command(self.command.as_deref().unwrap_or_default())),
        }
    }

    pub fn build(&self, flavour: Flavour) -> Result<Program> {
        let (language, scratch) = (self.language()?, Scratch::new()?);
        let mut limits = self.limits.or(language.limits());
        let (built, folder) = match &self.solution {
            Some(path) => {
                let bytes = self.edited.clone().map_or_else(|| files::read(path), Ok)?;
                (build::build(path, &bytes, language, flavour, limits.memory, &scratch)?, None)
            }
            None => (Launch::Shell(self.name()).into(), Some(std::env::current_dir()?)),
        };
        if flavour == Flavour::Sanitized {
            limits.memory *= SANITIZED_SCALE;
        }
        Ok(Program::new(built, folder, language, limits, scratch))
    }

    /// A build of a C or C++ source in another way. One that is not to be had, as without the
    /// sanitizers' libraries, is just no evidence.
    pub fn rebuild(&self, flavour: Flavour) -> Option<Program> {
        let is_c = matches!(self.language(), Ok(Language::C | Language::Cpp));
        is_c.then(|| self.build(flavour).ok())?
    }
}

impl LimitArgs {
    fn or(self, default: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(default.time),
            memory: self.memory_limit.map_or(default.memory, |mib| u64::from(mib) * MIB),
        }
    }
}
