//! A program that is ready to run.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::build::{self, Built, tools};
use super::language::Language;
use super::project::SourceFile;
use super::verdict::Trial;
use crate::files;
use crate::finding::Finding;
use crate::supervisor::{self, Job, Launch, Limits, MIB, Role, Run, Scratch};

pub struct Program {
    launch: Launch,
    /// Where a command runs. A source runs in an empty folder.
    folder: Option<PathBuf>,
    pub language: Language,
    limits: Limits,
    /// What its runtime takes for an empty program, which is not held against it.
    runtime_memory: u64,
    headroom: u64,
    /// Bytes, where the problem states them.
    pub(super) most_output: Option<u64>,
    /// From its build.
    pub warning: Option<Finding>,
    /// The compiler's warnings of what is nearly always a mistake.
    pub lints: Vec<Finding>,
    scratch: Scratch,
}

impl Program {
    pub(super) fn new(
        built: Built,
        folder: Option<PathBuf>,
        language: Language,
        limits: Limits,
        scratch: Scratch,
    ) -> Result<Self> {
        let (Built { launch, warning, lints, headroom }, runtime_memory) =
            (built, build::runtime_memory(language, &scratch)?);
        Ok(Self {
            launch,
            folder,
            language,
            limits,
            runtime_memory,
            headroom,
            most_output: None,
            warning,
            lints,
            scratch,
        })
    }

    /// A setter's program that brings its own `build` or `run` script.
    pub fn of_scripts(files: &[SourceFile]) -> Result<Self> {
        const BUILD: &str =
            "cd parts && if [ -e build ]; then chmod +x build && ./build; fi && chmod +x run";
        let scratch = Scratch::new(None)?;
        files
            .iter()
            .try_for_each(|file| files::write(&scratch.path().join(file.place()), &file.bytes))?;
        tools::compile(&scratch, &tools::find(&["sh"])?, &["-c", BUILD])??;
        let launch = Launch::of(&scratch.path().join("parts/run"), &[]);
        Self::new(launch.into(), None, Language::Unknown, Limits::GENEROUS, scratch)
    }

    pub fn time_limit(&self) -> Duration {
        self.limits.time
    }

    pub fn judge(&self, input: &[u8], expected: &str) -> Result<Trial> {
        self.judge_within(input, expected, self.limits.time)
    }

    pub fn judge_within(&self, input: &[u8], expected: &str, time: Duration) -> Result<Trial> {
        let most_output = self.most_output.unwrap_or(4 * MIB + 4 * expected.len() as u64);
        let mut run = self.start(&[], input, time, most_output)?;
        run.report.memory = run.report.memory.saturating_sub(self.runtime_memory);
        Ok(Trial::new(run, expected, Limits { time, memory: self.limits.memory + self.headroom }))
    }

    /// Runs a program whose output is not judged: a generator, a reference or a validator.
    pub fn run(&self, arguments: &[String], input: &[u8]) -> Result<Run> {
        self.start(arguments, input, self.limits.time, 256 * MIB)
    }

    fn start(
        &self,
        arguments: &[String],
        input: &[u8],
        time: Duration,
        most_output: u64,
    ) -> Result<Run> {
        let job = Job {
            launch: self.launch.with(arguments),
            role: Role::Run,
            limits: Limits {
                time,
                memory: self.limits.memory + self.headroom + self.runtime_memory,
            },
            stack: Some(self.limits.memory),
            most_output,
        };
        self.scratch.run(&job, self.folder.as_deref(), input)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Limits { time, memory } = self.limits;
        write!(
            f,
            "{}, limits {} s and {} MiB, which the stack may use",
            self.language,
            time.as_secs_f64(),
            memory / MIB
        )?;
        supervisor::SHORTCOMING.map_or(Ok(()), |shortcoming| write!(f, "\nnote: {shortcoming}"))
    }
}
