//! The `fix` command.

mod json;
mod outcome;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use judge_repair::{Fixer, Progress, Repair};
use judge_runner::{Code, Flavour, Origin, RunError, Submission, text};

use self::json::FixJson;
use super::problem_args::StressArgs;
use super::program_args::{self, ProgramArgs};
use super::stress::{self, unless_late};
use super::{Checks, show};
use crate::console;
use crate::console::Console;
use crate::diagnosis::repair::FailingSource;
use crate::diagnosis::{Id, Report};
use crate::problem::{Problem, TestRun, seconds};
use crate::storage::saving;

#[derive(clap::Args)]
pub struct FixCommand {
    /// Your C, C++, Java or Python source, which is never changed
    #[arg(long, value_name = "FILE")]
    solution: PathBuf,
    /// Save the mended source in this file
    #[arg(long, value_name = "OUT")]
    write: Option<PathBuf>,
    /// How long it may take in all
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    /// Run the program and its edits with your own rights
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    args: StressArgs,
    #[command(flatten)]
    console: Console,
}

impl FixCommand {
    pub(super) fn run(self) -> Result<Checks> {
        let (problem, console) = (&self.args.open()?, self.console);
        let program = ProgramArgs {
            solution: Some(self.solution.clone()),
            command: None,
            no_sandbox: self.no_sandbox,
        };
        let mut submission = program.submission(problem, self.args.problem.limits)?;
        submission.supervision.deadline = Some(Instant::now() + self.seconds);
        let Origin::Source(project) = &submission.origin else { bail!("fix needs a source") };
        let fixer = Fixer::new(project)?;
        if let Some(out) = &self.write {
            let mut claims = self.args.claims();
            program_args::claim(&submission.origin, &mut claims);
            claims.write("--write", out)?;
        }

        let Some((report, failure)) = unless_late(self.examine(problem, &submission))? else {
            bail!("--seconds {} is too short to judge this program", self.seconds.as_secs_f64());
        };
        let is_undefined =
            report.warnings.iter().any(|warning| warning.id == Id::UndefinedBehaviour);
        let mut repair = Repair { fix: None, suspects: Vec::new(), is_cut_short: false };
        if report.verdict != Code::Accepted || is_undefined {
            let bar = console::progress("{human_pos} edits tried in {elapsed}; {msg}", 0)?;
            bar.enable_steady_tick(Duration::from_millis(250));
            let (submission, report, failure) = (&submission, &report, failure.as_ref());
            let source = FailingSource {
                problem,
                project,
                submission,
                report,
                failure,
                keeps_secrets: false,
            };
            repair = source.repair(&fixer, self.seconds / 6, &|progress| match progress {
                Progress::Tried(count) => {
                    bar.inc(count);
                    bar.set_message("trying more");
                }
                Progress::Checking => bar.set_message("checking one with the whole judge"),
            })?;
            let tried = bar.position();
            drop(bar);
            outcome::show(console, &text::shown(&self.solution), &fixer, &repair, tried)?;
            if repair.fix.is_none() && problem.has_tests_alone() {
                console.say("\nA false edit may pass a few tests, so only the build and the printed text were tried.\nFor any other edit, give --generator and --reference.")?;
            }
        }
        console.emit(&FixJson::new(&report, &repair, project.language()))?;
        if let (Some(out), Some(fix)) = (&self.write, &repair.fix) {
            saving::save(out, &fix.bytes)?;
            console.say(format_args!("Saved in {}", text::shown(out)))?;
        }
        Ok(Checks::of(
            report.verdict == Code::Accepted
                || repair.fix.is_some_and(|fix| fix.proof.slowness.is_none()),
        ))
    }

    /// Finds and shows how the program fails, as `stress` does.
    fn examine(
        &self,
        problem: &Problem,
        submission: &Submission,
    ) -> Result<(Report, Option<TestRun>)> {
        match submission.build(Flavour::Judge) {
            Err(RunError::Refused(messages)) => {
                self.console
                    .say(format_args!("{} {messages}", show::code(Code::CompileError, 0)))?;
                Ok((Report::unbuilt(submission.origin.name().into(), messages), None))
            }
            built => {
                let seconds = (self.seconds / 10).min(Duration::from_secs(5));
                stress::examine(self.console, problem, submission, &built?, 1, seconds)
            }
        }
    }
}
