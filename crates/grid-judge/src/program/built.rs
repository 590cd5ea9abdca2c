//! A program that is ready to run.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::build::{self, Built};
use super::language::Language;
use super::verdict::Trial;
use crate::finding::Finding;
use crate::supervisor::{self, Job, Launch, Limits, MIB, Scratch};

pub struct Program {
    launch: Launch,
    /// Where a command runs. A source runs in an empty folder.
    folder: Option<PathBuf>,
    pub language: Language,
    limits: Limits,
    /// What its runtime takes for an empty program, which is not held against it.
    runtime_memory: u64,
    headroom: u64,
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
    ) -> Self {
        let (Built { launch, warning, lints, headroom }, runtime_memory) =
            (built, build::runtime_memory(language, &scratch));
        Self { launch, folder, language, limits, runtime_memory, headroom, warning, lints, scratch }
    }

    pub fn time_limit(&self) -> Duration {
        self.limits.time
    }

    pub fn judge(&self, input: &[u8], expected: &str) -> Result<Trial> {
        self.judge_within(input, expected, self.limits.time)
    }

    pub fn judge_within(&self, input: &[u8], expected: &str, time: Duration) -> Result<Trial> {
        let memory = self.limits.memory + self.headroom;
        let limits = Limits { time, memory: memory + self.runtime_memory };
        let most_output = 4 * MIB + 4 * expected.len() as u64;
        let job = Job {
            launch: self.launch.clone(),
            limits,
            stack: Some(self.limits.memory),
            most_output,
        };
        let mut run = self.scratch.run(&job, self.folder.as_deref(), input)?;
        run.report.memory = run.report.memory.saturating_sub(self.runtime_memory);
        Ok(Trial::new(run, expected, Limits { time, memory }))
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
