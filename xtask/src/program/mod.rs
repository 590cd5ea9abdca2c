//! A program under test: how it is built, run within limits, and judged.

mod build;
mod language;
mod run;
mod system;
mod verdict;
mod warden;

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::problems::Problem;
use crate::{interrupt, workspace};
pub use build::Flavour;
pub use language::Language;
use run::{Limits, Run};
pub use verdict::{Trial, Verdict};
pub use warden::Warden;

const MIB: u64 = 1 << 20;

#[derive(clap::Args, Default)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("program"))]
pub struct ProgramArgs {
    /// Your C, C++, Java, Python or Rust source, which is built for you
    #[arg(long, value_name = "FILE", group = "program")]
    pub solution: Option<PathBuf>,
    /// A shell command that runs your program
    #[arg(long, value_name = "CMD", group = "program")]
    pub command: Option<String>,
    /// [default: 1, or 2 for Java and Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// [default: 32, or 64 beyond the runtime's own for Java and Python]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    pub memory_limit: Option<u32>,
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse()?;
    ensure!((0.001..=1e6).contains(&seconds), "it must be from 0.001 to 1000000");
    Ok(Duration::from_secs_f64(seconds))
}

impl ProgramArgs {
    pub fn is_given(&self) -> bool {
        self.solution.is_some() || self.command.is_some()
    }

    /// The user's program, or else our own solver.
    pub fn build_or_solver(&self, problem: &Problem) -> Result<Program> {
        if self.is_given() {
            return self.build(Flavour::Judge);
        }
        let mut solver = Program::of_binary(workspace::solver(problem.name)?)?;
        solver.limits.time = self.time_limit.unwrap_or(solver.limits.time);
        solver.limits.memory =
            self.memory_limit.map_or(solver.limits.memory, |mib| u64::from(mib) * MIB);
        Ok(solver)
    }

    pub fn build(&self, flavour: Flavour) -> Result<Program> {
        let command = self.command.as_deref().unwrap_or_default();
        let language = match &self.solution {
            Some(source) => Language::of_source(source)?,
            None => Language::of_command(command),
        };
        let scale = language.allowance();
        let mut limits = Limits {
            time: self.time_limit.unwrap_or(Duration::from_secs(scale.into())),
            memory: u64::from(self.memory_limit.unwrap_or(32 * scale)) * MIB,
        };
        let scratch = scratch()?;
        let (words, folder) = match &self.solution {
            Some(source) => (
                build::build(source, language, flavour, limits.memory, scratch.path())?,
                scratch.path().into(),
            ),
            None => (system::shell(command), std::env::current_dir()?),
        };
        let runtime_memory = build::runtime_memory(language, scratch.path());
        if flavour == Flavour::Sanitized {
            limits = Limits::GENEROUS;
        }
        Ok(Program { words, folder, language, limits, runtime_memory, scratch })
    }
}

fn scratch() -> Result<TempDir> {
    interrupt::catch();
    Ok(tempfile::Builder::new().prefix("grid-walk-").tempdir()?)
}

pub struct Program {
    words: Vec<OsString>,
    /// Where it runs.
    folder: PathBuf,
    pub language: Language,
    limits: Limits,
    /// What its runtime takes for an empty program, which is not held against it.
    runtime_memory: u64,
    scratch: TempDir,
}

impl Program {
    /// One of our own programs, which is held to no judge's limits.
    pub fn of_binary(path: PathBuf) -> Result<Self> {
        let scratch = scratch()?;
        let (words, folder) = (vec![path.into()], scratch.path().into());
        Ok(Self {
            words,
            folder,
            language: Language::Rust,
            limits: Limits::GENEROUS,
            runtime_memory: 0,
            scratch,
        })
    }

    pub fn words(&self) -> &[OsString] {
        &self.words
    }

    pub fn time_limit(&self) -> Duration {
        self.limits.time
    }

    pub fn judge(&self, input: &[u8], expected: &str) -> Result<Trial> {
        self.judge_within(input, expected, self.limits.time)
    }

    pub fn judge_within(&self, input: &[u8], expected: &str, time: Duration) -> Result<Trial> {
        let limits = Limits { time, memory: self.limits.memory + self.runtime_memory };
        let most_output = 4 * MIB + 4 * expected.len() as u64;
        let job = run::Job { words: &self.words, folder: &self.folder, limits, most_output };
        let mut run: Run = job.run(input, self.scratch.path())?;
        run.report.memory = run.report.memory.map(|peak| peak.saturating_sub(self.runtime_memory));
        Ok(Trial::new(run, expected, Limits { time, ..self.limits }))
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Limits { time, memory } = self.limits;
        write!(f, "{}, limits {} s and {} MiB", self.language, time.as_secs_f64(), memory / MIB)?;
        system::SHORTCOMING.map_or(Ok(()), |shortcoming| write!(f, "\nnote: {shortcoming}"))
    }
}
