//! The options that name a program and its limits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::build::{self, Flavour, Recipe, toolchains};
use super::built::Program;
use super::language::Language;
use super::project::Project;
use crate::files;
use crate::supervisor::{Launch, Limits, MIB, Sandbox, Scratch};

/// A sanitizer takes this many times the memory at most, where that is little.
const SANITIZED_SCALE: u64 = 16;
const AMPLE_MIB: u64 = 1024;

#[derive(clap::Args, Clone, Default)]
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
    /// Run the program with your own rights
    #[arg(long)]
    pub no_sandbox: bool,
    /// What to build in place of the contents of the source file.
    #[arg(skip)]
    pub edited: Option<Vec<u8>>,
    /// Holds the source, once it has been read.
    #[arg(skip)]
    pub project: Option<Project>,
    #[arg(skip)]
    pub sandbox: Option<Sandbox>,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct LimitArgs {
    /// [default: the problem's; for the built-in ones 1, or 2 for Java and Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// [default: the problem's; for the built-in ones 32, or 64 beyond the runtime's own for Java and Python]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// What holds where the user has given none.
    #[arg(skip)]
    pub stated: StatedLimits,
}

/// A problem's own limits.
#[derive(Clone, Copy)]
pub enum StatedLimits {
    /// Twice these for a language with a runtime.
    Scaled(Limits),
    /// The same in every language, with a limit in bytes on the output.
    Fixed(Limits, u64),
}

impl Default for StatedLimits {
    /// HDU's, for both problems.
    fn default() -> Self {
        Self::Scaled(Limits { time: Duration::from_secs(1), memory: 32 * MIB })
    }
}

impl StatedLimits {
    /// For the setter's own programs.
    pub const GENEROUS: Self = Self::Fixed(Limits::GENEROUS, 256 * MIB);

    pub fn of(self, language: Language) -> Limits {
        match self {
            Self::Scaled(Limits { time, memory }) if language.has_runtime() => {
                Limits { time: 2 * time, memory: 2 * memory }
            }
            Self::Scaled(limits) | Self::Fixed(limits, _) => limits,
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse()?;
    ensure!((0.001..=1e6).contains(&seconds), "it must be from 0.001 to 1000000");
    Ok(Duration::from_secs_f64(seconds))
}

impl ProgramArgs {
    pub fn of_source(path: &Path, limits: LimitArgs) -> Result<Self> {
        Ok(Self::of_project(Project::on_disk(path)?, limits))
    }

    pub fn of_project(project: Project, limits: LimitArgs) -> Self {
        let solution = Some(project.main().name.clone().into());
        Self { solution, project: Some(project), limits, ..Self::default() }
    }

    /// Reads the source, if there is one, and confines it if this machine can.
    pub fn load(&mut self) -> Result<()> {
        self.project = self.solution.as_deref().map(Project::on_disk).transpose()?;
        if self.project.is_some() && !self.no_sandbox {
            self.sandbox = Sandbox::new(&toolchains::of(&[self.language()?])).ok();
        }
        Ok(())
    }

    /// The bytes of the source.
    pub fn source(&self) -> Result<Vec<u8>> {
        let held = self.project.as_ref().map(|project| &project.main().bytes);
        self.edited.as_ref().or(held).cloned().context("a command has no source")
    }

    /// The source with its headers and modules, or else each word of the command.
    pub fn paths(&self) -> Vec<String> {
        match &self.project {
            Some(project) => [project.main()]
                .into_iter()
                .chain(project.others())
                .map(|file| file.name.clone())
                .collect(),
            None => shlex::split(&self.name())
                .unwrap_or_default()
                .into_iter()
                .filter(|word| Path::new(word).is_file())
                .collect(),
        }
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
        let LimitArgs { time_limit, memory_limit, .. } = self.limits;
        let program = (if self.solution.is_some() { "solution" } else { "command" }, self.name());
        let time = time_limit.map(|time| ("time-limit", time.as_secs_f64().to_string()));
        let memory = memory_limit.map(|mib| ("memory-limit", mib.to_string()));
        let flag = self.no_sandbox.then(|| ("no-sandbox", String::new()));
        [program].into_iter().chain(time).chain(memory).chain(flag).collect()
    }

    /// The same program with room for any table that it is likely to have.
    pub fn with_ample_memory(&self) -> Self {
        let usual = self.usual_limits().memory / MIB;
        let memory_limit = u32::try_from(AMPLE_MIB.max(2 * usual)).ok();
        Self { limits: LimitArgs { memory_limit, ..self.limits }, ..self.clone() }
    }

    fn usual_limits(&self) -> Limits {
        self.limits.of(self.language().unwrap_or(Language::Unknown))
    }

    /// One of our own solvers, which is held to no judge's limits.
    pub fn own_solver(&self, path: &Path) -> Result<Program> {
        let scratch = Scratch::new(None)?;
        let (built, limits) = (
            Launch::of(path, &[]).into(),
            LimitArgs { stated: StatedLimits::GENEROUS, ..self.limits }.of(Language::Rust),
        );
        Program::new(built, None, Language::Rust, limits, scratch)
    }

    pub fn language(&self) -> Result<Language> {
        let known = self.project.as_ref().and_then(|project| project.main().language);
        Ok(known
            .unwrap_or_else(|| Language::of_command(self.command.as_deref().unwrap_or_default())))
    }

    pub fn build(&self, flavour: Flavour) -> Result<Program> {
        let (language, scratch) = (self.language()?, Scratch::new(self.sandbox.as_ref())?);
        let mut limits = self.limits.of(language);
        let (built, folder) = match &self.project {
            Some(project) => {
                let (bytes, memory, scratch) = (&self.source()?, limits.memory, &scratch);
                let text = &files::decode(bytes);
                let recipe = Recipe { project, units: &[], bytes, text, flavour, memory, scratch };
                (build::build(recipe, language)?, None)
            }
            None => (Launch::Shell(self.name()).into(), Some(std::env::current_dir()?)),
        };
        if flavour == Flavour::Sanitized {
            limits.memory = (limits.memory * SANITIZED_SCALE).min(limits.memory + AMPLE_MIB * MIB);
        }
        let mut program = Program::new(built, folder, language, limits, scratch)?;
        if let StatedLimits::Fixed(_, most_output) = self.limits.stated {
            program.most_output = Some(most_output);
        }
        Ok(program)
    }

    /// A build of a C or C++ source in another way. One that is not to be had, as without the
    /// sanitizers' libraries, is just no evidence.
    pub fn rebuild(&self, flavour: Flavour) -> Option<Program> {
        let is_c = matches!(self.language(), Ok(Language::C | Language::Cpp));
        is_c.then(|| self.build(flavour).ok())?
    }
}

impl LimitArgs {
    pub fn generous() -> Self {
        Self { stated: StatedLimits::GENEROUS, ..Self::default() }
    }

    pub fn has_time(self) -> bool {
        self.time_limit.is_some()
    }

    pub fn of(self, language: Language) -> Limits {
        let default = self.stated.of(language);
        Limits {
            time: self.time_limit.unwrap_or(default.time),
            memory: self.memory_limit.map_or(default.memory, |mib| u64::from(mib) * MIB),
        }
    }
}
