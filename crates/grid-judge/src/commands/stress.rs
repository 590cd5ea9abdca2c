//! The `stress` command.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use grid_messages::tr;
use judge_runner::compare::Reader;
use judge_runner::{Origin, SourceFile, text};

use super::problem_args::StressArgs;
use super::program_args::{self, ProgramArgs};
use super::report::Examination;
use super::{Checks, hint, show};
use crate::console::Console;
use crate::problem::{Kind, Problem, TestRun, seconds};
use crate::storage::saving;

#[derive(clap::Args)]
pub struct StressCommand {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    args: StressArgs,
    /// The same seed tries the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to hunt
    #[arg(long, value_name = "S", default_value = "5", value_parser = seconds)]
    seconds: Duration,
    /// Where to save a failing input [default: PROBLEM-failure.in]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    console: Console,
}

impl StressCommand {
    pub(super) fn run(self) -> Result<Checks> {
        ensure!(
            self.args.problem.choice.path().is_none() || self.args.generator.is_some(),
            tr!("stress-needs-generator")
        );
        let (problem, console) = (self.args.open(Reader::Judge)?, self.console);
        let submission = self.program.submission(&problem, &self.args.problem)?;
        let path = self.place_to_save(&problem, &submission.origin)?;
        let program = show::build(console, &submission)?;
        show::heading(console, &problem, &submission)?;
        let examination = Examination {
            console,
            problem: &problem,
            submission: &submission,
            seed: self.seed,
            time: self.seconds,
            lines_after: 3,
        };
        let (report, failure) = examination.run(&program)?;
        console.emit(&report)?;
        let Some(TestRun { test, .. }) = failure else { return Ok(Checks::Passed) };

        saving::save(&path, &*test.input)?;
        if !problem.kind.has_solver() {
            saving::save(&path.with_extension("ans"), text::bytes_of(&test.expected))?;
        }
        console.say(format_args!("\n{}", tr!("input-saved", path = text::shown(&path))))?;
        self.next_step(&problem, &submission.origin, &path)
            .map_or(Ok(()), |step| console.say(step))?;
        Ok(Checks::Failed)
    }

    /// In a problem of the user's own, the answer goes beside it.
    fn place_to_save(&self, problem: &Problem, origin: &Origin) -> Result<PathBuf> {
        let check = |path: &Path| {
            let mut claims = self.args.claims();
            program_args::claim(origin, &mut claims);
            claims.write("--save", path)?;
            let is_source = path.exists() && SourceFile::is_named(&path.to_string_lossy());
            ensure!(!is_source, saving::refusal("--save", path, &tr!("is-a-source")));
            if !problem.kind.has_solver() {
                let answer = path.with_extension("ans");
                ensure!(answer != path, saving::refusal("--save", path, &tr!("answer-goes-there")));
                ensure!(
                    path.exists() || !answer.exists(),
                    saving::refusal("--save", &answer, &tr!("would-be-lost"))
                );
                claims.write("--save", &answer)?;
            }
            Ok(path.into())
        };
        if let Some(path) = &self.save {
            return check(path);
        }
        let name = match problem.kind {
            Kind::BuiltIn { grid, .. } => grid.name.into(),
            Kind::Own { .. } => text::safe_name(&problem.title).replace(' ', "-"),
        };
        // A failure that was saved among the tests is one of them now.
        let usual = PathBuf::from(format!("{name}-failure.in"));
        let is_free = |path: &Path| !path.exists() && !path.with_extension("ans").exists();
        Ok(check(&usual).unwrap_or_else(|_| saving::beside(&usual, "new", is_free)))
    }

    fn next_step(&self, problem: &Problem, origin: &Origin, saved: &Path) -> Option<String> {
        let line = |command, more: &[_]| {
            let options = [&self.program.options(), &self.args.problem.options(), more].concat();
            hint::command_line(command, &problem.name, &options)
        };
        Some(if matches!(origin, Origin::Source(_)) && judge_repair::takes(origin.language()) {
            let sources =
                self.args.sources().map(|(name, path)| (name, path.display().to_string()));
            tr!("next-fix", command = line("fix", &sources.collect::<Vec<_>>())?)
        } else {
            tr!("next-replay", command = line("verify", &[("input", saved.display().to_string())])?)
        })
    }
}
