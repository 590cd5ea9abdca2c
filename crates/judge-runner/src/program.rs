//! What is to be run, and the program that it is built into.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use grid_messages::tr;

use crate::error::{Result, RunError};
use crate::languages::{self, Built, Language, Project, SourceFile, tools};
use crate::sandbox::Stage;
use crate::supervisor::{Execution, Job, Launch, Limits, MIB, Scratch, Supervision};
use crate::{files, trial};

/// A sanitizer takes this many times the memory at most, where that is little.
const SANITIZED_SCALE: u64 = 16;
const FIRST_LAUNCH: Duration = Duration::from_secs(2);
const AMPLE_MEMORY: u64 = 1024 * MIB;

/// Where a program comes from.
#[derive(Clone)]
pub enum Origin {
    /// A source, which is built and then run in an empty folder.
    Source(Project),
    /// A line for the shell, which is run in the current folder.
    Command(String),
}

/// A way to build a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    /// As a judge builds it.
    Judge,
    /// The same, with room for any table that it is likely to have.
    AmpleMemory,
    /// Only C and C++ have this one.
    Unoptimized,
    /// Only C and C++ have this one.
    Sanitized,
}

/// A program that is yet to be built, and how it is to be run.
#[derive(Clone)]
pub struct Submission {
    /// Its source or command.
    pub origin: Origin,
    /// For each run.
    pub limits: Limits,
    /// Bytes. By default it goes by the size of the answer.
    pub most_output: Option<u64>,
    /// For its compiler too.
    pub supervision: Supervision,
}

/// What a build has to say of a source.
#[derive(Clone)]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// What is wrong, and what to change.
    pub text: String,
    /// In the user's source.
    pub line: Option<u32>,
    /// The compiler's own words, if they are what it rests on.
    pub quotation: Option<String>,
}

impl Note {
    /// One on the whole source.
    pub(crate) fn new(kind: NoteKind, text: String) -> Self {
        Self { kind, text, line: None, quotation: None }
    }
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoteKind {
    /// It needs an old standard.
    Dialect,
    /// Its class is not `Main`.
    JavaMain,
    /// It has several readers of its input, which matters only if one of them fails.
    SecondReader,
    /// The compiler warns of what is nearly always a mistake.
    Lint,
    /// Any warning of the compiler's. Its text is only the option that names it.
    Warning,
}

/// A program that is ready to run.
pub struct Program {
    pub(crate) submission: Submission,
    pub(crate) built: Built,
    /// Where a command runs.
    folder: Option<PathBuf>,
    /// What its runtime takes for an empty program, which is not held against it.
    pub(crate) runtime_memory: u64,
    pub(crate) scratch: Scratch,
}

impl Origin {
    /// A command's is told from its first word.
    pub fn language(&self) -> Language {
        match self {
            Self::Source(project) => project.language(),
            Self::Command(line) => Language::of_command(line),
        }
    }

    /// The file or the command, as the user knows it.
    pub fn name(&self) -> &str {
        match self {
            Self::Source(project) => &project.main().name,
            Self::Command(line) => line,
        }
    }
}

impl Submission {
    /// A setter's program, which is not confined, and meets a limit only if it runs away.
    pub fn trusted(origin: Origin) -> Self {
        let (limits, most_output) = (Limits::GENEROUS, Some(256 * MIB));
        Self { origin, limits, most_output, supervision: Supervision::default() }
    }

    /// Fails unless a right program in its language builds and runs as this one is to.
    pub fn check_toolchain(&self) -> Result<()> {
        match &self.origin {
            Origin::Source(project) => trial::check(project.language(), &self.supervision),
            Origin::Command(_) => Ok(()),
        }
    }

    /// Compiles it, in a scratch folder that lasts as long as the program. It is refused only by a
    /// toolchain that works.
    pub fn build(&self, flavour: Flavour) -> Result<Program> {
        let built = self.build_on_trust(flavour);
        if let Err(RunError::Refused(_) | RunError::Failed(..) | RunError::Supervisor(_)) = built {
            self.check_toolchain()?;
        }
        built
    }

    pub(crate) fn build_on_trust(&self, flavour: Flavour) -> Result<Program> {
        let (mut submission, scratch) = (self.clone(), Scratch::new(&self.supervision)?);
        let memory = self.limits.memory;
        submission.limits.memory = match flavour {
            Flavour::Judge | Flavour::Unoptimized => memory,
            Flavour::AmpleMemory => AMPLE_MEMORY.max(2 * memory),
            Flavour::Sanitized => (memory * SANITIZED_SCALE).min(memory + AMPLE_MEMORY),
        };
        let (built, folder) = match &self.origin {
            Origin::Source(project) => {
                (languages::build(project, flavour, submission.limits.memory, &scratch)?, None)
            }
            Origin::Command(line) => {
                (Launch::Shell(line.clone()).into(), Some(std::env::current_dir()?))
            }
        };
        let runtime_memory = languages::runtime_memory(self.origin.language(), &scratch)?;
        let program = Program { submission, built, folder, runtime_memory, scratch };
        if cfg!(target_os = "macos")
            && program.folder.is_none()
            && !self.origin.language().has_runtime()
        {
            // The system scans a new binary at its first launch, which no test should pay for.
            program.start(&[], &[], FIRST_LAUNCH, MIB)?;
        }
        Ok(program)
    }
}

impl Program {
    /// A setter's program that brings its own `build` or `run` script.
    pub fn of_scripts(parts: &[SourceFile]) -> Result<Self> {
        const BUILD: &str =
            "cd parts && if [ -e build ]; then chmod +x build && ./build; fi && chmod +x run";
        let submission = Submission::trusted(Origin::Command("run".into()));
        let scratch = Scratch::new(&submission.supervision)?;
        for part in parts {
            files::write(&scratch.path().join(part.place()), &part.bytes)?;
        }
        let (shell, script) = (tools::find(&["sh"])?, scratch.path().join("parts/run"));
        tools::compile(&scratch, &shell, &["-c", BUILD])?;
        // Windows cannot start a script by itself.
        let built =
            Launch::of(&shell, &["-c", r#"exec "$0" "$@""#, &script.to_string_lossy()]).into();
        Ok(Self { submission, built, folder: None, runtime_memory: 0, scratch })
    }

    /// Runs a program whose output is not judged: a generator, a reference or a validator.
    pub fn execute(&self, arguments: &[String], input: &[u8]) -> Result<Execution> {
        self.start(arguments, input, self.submission.limits.time, 256 * MIB)
    }

    pub(crate) fn start(
        &self,
        arguments: &[String],
        input: &[u8],
        time: Duration,
        most_output: u64,
    ) -> Result<Execution> {
        let memory = self.submission.limits.memory;
        let job = Job {
            launch: self.built.launch.with(arguments),
            stage: Stage::Run,
            limits: Limits { time, memory: memory + self.built.headroom + self.runtime_memory },
            stack: Some(memory),
            most_output,
        };
        self.scratch.run(&job, self.folder.as_deref(), input)
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, mib) = (self.limits.time.as_secs_f64(), self.limits.memory / MIB);
        f.write_str(&tr!("submission", language = self.origin.language(), seconds, mib))
    }
}
