//! A program that is ready to run.

use std::path::PathBuf;
use std::time::Duration;

use crate::error::Result;
use crate::files;
use crate::languages::{self, Built, Choices, Flavour, SourceFile, tools};
use crate::sandbox::Stage;
use crate::submission::{Origin, Submission, TRUSTED_OUTPUT};
use crate::supervisor::{Execution, Job, Launch, Limits, MIB, Scratch};

/// A sanitized build gets this many times the memory, up to [`AMPLE_MEMORY`] more.
const SANITIZED_SCALE: u64 = 16;
const AMPLE_MEMORY: u64 = 1024 * MIB;
/// How long macOS may take to scan a new program.
const FIRST_LAUNCH: Duration = Duration::from_secs(2);

/// A program that is ready to run.
pub struct Program {
    /// What was built, with the limits of the judge's own flavour.
    pub(crate) submission: Submission,
    /// What the build of a source has found out. `None` for a command.
    pub(crate) choices: Option<Choices>,
    pub(crate) built: Built,
    /// The memory limit in this build's flavour.
    pub(crate) memory: u64,
    /// What the runtime takes for an empty program, which is not held against this one.
    pub(crate) runtime_memory: u64,
    /// Where a command runs.
    folder: Option<PathBuf>,
    pub(crate) scratch: Scratch,
}

impl Program {
    /// Builds a `submission`, with the `known` choices of an earlier build if there are any. Nothing
    /// here checks that a refusal is not the toolchain's fault.
    pub(crate) fn new(
        submission: Submission,
        known: Option<&Choices>,
        flavour: Flavour,
    ) -> Result<Self> {
        let site = submission.supervision.site()?;
        let limit = submission.limits.memory;
        let memory = match flavour {
            Flavour::Judge | Flavour::Unoptimized => limit,
            Flavour::AmpleMemory => AMPLE_MEMORY.max(2 * limit),
            Flavour::Sanitized => (limit * SANITIZED_SCALE).min(limit + AMPLE_MEMORY),
        };
        let (built, choices, folder) = match &submission.origin {
            Origin::Source(project) => {
                let (built, choices) = languages::build(project, known, flavour, memory, &site)?;
                (built, Some(choices), None)
            }
            Origin::Command(line) => {
                (Launch::Shell(line.clone()).into(), None, Some(std::env::current_dir()?))
            }
        };
        let language = submission.origin.language();
        let is_new_binary = choices.is_some() && !language.has_runtime();
        let scratch = site.scratch;
        let runtime_memory = languages::runtime_memory(language, &scratch)?;
        let program = Self { submission, choices, built, memory, runtime_memory, folder, scratch };
        if cfg!(target_os = "macos") && is_new_binary {
            // The system scans a new binary at its first launch, which no test should pay for.
            program.start(&[], &[], FIRST_LAUNCH, MIB)?;
        }
        Ok(program)
    }

    /// A setter's program that brings its own `build` or `run` script.
    pub fn of_scripts(parts: &[SourceFile]) -> Result<Self> {
        const BUILD: &str =
            "cd parts && if [ -e build ]; then chmod +x build && ./build; fi && chmod +x run";
        let submission = Submission::trusted(Origin::Command("run".into()));
        let scratch = submission.supervision.site()?.scratch;
        for part in parts {
            files::write(&scratch.path().join(part.place()), &part.bytes)?;
        }
        let shell = tools::find(&["sh"])?;
        tools::compile(&scratch, &shell, &["-c", BUILD])?;
        // Windows cannot start a script by itself.
        let script = scratch.path().join("parts/run");
        let launch = Launch::of(&shell, &["-c", r#"exec "$0" "$@""#, &script.to_string_lossy()]);
        Ok(Self {
            memory: submission.limits.memory,
            submission,
            choices: None,
            built: launch.into(),
            runtime_memory: 0,
            folder: None,
            scratch,
        })
    }

    /// Runs a program whose output is not judged: a generator, a reference or a validator.
    pub fn execute(&self, arguments: &[String], input: &[u8]) -> Result<Execution> {
        self.start(arguments, input, self.submission.limits.time, TRUSTED_OUTPUT)
    }

    pub(crate) fn start(
        &self,
        arguments: &[String],
        input: &[u8],
        time: Duration,
        most_output: u64,
    ) -> Result<Execution> {
        let memory = self.memory + self.built.headroom + self.runtime_memory;
        let job = Job {
            launch: self.built.launch.with(arguments),
            stage: Stage::Run,
            limits: Limits { time, memory },
            stack: Some(self.memory),
            most_output,
        };
        self.scratch.run(&job, self.folder.as_deref(), input)
    }
}
