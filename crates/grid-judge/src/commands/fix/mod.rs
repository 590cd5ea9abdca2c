//! The `fix` command.

mod json;
mod outcome;

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use grid_messages::tr;
use judge_repair::{Fixer, Progress, Repair};
use judge_runner::compare::Reader;
use judge_runner::{Code, Flavour, Origin, RunError, Submission, text};

use self::json::FixJson;
use super::problem_args::StressArgs;
use super::program_args::{self, ProgramArgs};
use super::report::{Examination, unless_late};
use super::{Checks, hint, show};
use crate::console::{self, Console};
use crate::diagnosis::repair::{FailingSource, Proof};
use crate::diagnosis::{Id, Report};
use crate::problem::{Problem, TestRun, seconds};
use crate::storage::saving;

/// What an ordinary fix takes to show, with the command after it.
const LINES_OF_FIX: usize = 10;
/// Later errors are mostly effects of the first.
const LINES_OF_ERRORS: usize = 12;

#[derive(clap::Args)]
#[command(mut_args(|argument| match argument.get_id().as_str() {
    "source" => argument.help("Your C, C++, Java or Python source, which is never changed"),
    "command" => argument.hide(true),
    _ => argument,
}))]
pub struct FixCommand {
    #[command(flatten)]
    program: ProgramArgs,
    /// Save the mended source in this file
    #[arg(long, value_name = "OUT")]
    write: Option<PathBuf>,
    /// How long it may take in all
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    args: StressArgs,
    #[command(flatten)]
    console: Console,
}

impl FixCommand {
    pub(super) fn run(self) -> Result<Checks> {
        let (problem, console) = (&self.args.open(Reader::Judge)?, self.console);
        let mut submission = self.program.submission(problem, &self.args.problem)?;
        submission.supervision.deadline = Some(Instant::now() + self.seconds);
        let Origin::Source(project) = &submission.origin else { bail!(tr!("fix-needs-source")) };
        let fixer = Fixer::new(project)?;
        if let Some(out) = &self.write {
            let mut claims = self.args.claims();
            program_args::claim(&submission.origin, &mut claims);
            claims.write("--write", out)?;
        }

        let examined = thread::scope(|scope| {
            scope.spawn(|| fixer.prepare(&submission.supervision));
            unless_late(self.examine(problem, &submission))
        });
        let Some((report, failure)) = examined? else {
            bail!(tr!("too-short-to-judge", seconds = self.seconds.as_secs_f64()));
        };
        let is_undefined =
            report.warnings.iter().any(|warning| warning.id == Id::UndefinedBehaviour);
        let mut repair = Repair { fix: None, suspects: Vec::new(), is_cut_short: false };
        let is_searched = report.verdict != Code::Accepted || is_undefined;
        if is_searched {
            let (submission, report, failure) = (&submission, &report, failure.as_ref());
            let source = FailingSource {
                problem,
                project,
                submission,
                report,
                failure,
                is_secret: &|_| false,
            };
            repair = self.search(&source, &fixer)?;
        }
        console.emit(&FixJson::new(&report, &repair, project.language()))?;
        if let (Some(out), Some(fix)) = (&self.write, &repair.fix) {
            saving::save(out, &fix.bytes)?;
            console.say(tr!("mended-saved", path = text::shown(out)))?;
        } else if is_searched {
            let options = [self.program.options(), self.args.problem.options()].concat();
            let command = hint::command_line("verify", &problem.name, &options);
            command.map_or(Ok(()), |command| console.say(tr!("next-verify", command)))?;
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
        let console = self.console;
        let built = match submission.build(Flavour::Judge) {
            Err(RunError::Refused(messages)) => Err(messages),
            built => Ok(built?),
        };
        show::heading(console, problem, submission)?;
        match built {
            Ok(program) => {
                let time = (self.seconds / 10).min(Duration::from_secs(5));
                Examination {
                    console,
                    problem,
                    submission,
                    seed: 1,
                    time,
                    lines_after: LINES_OF_FIX,
                }
                .run(&program)
            }
            Err(messages) => {
                let mut lines = messages.lines().take(LINES_OF_ERRORS);
                let (verdict, first) =
                    (show::verdict(Code::CompileError), lines.next().unwrap_or_default());
                console.say(console::wrapped(&tr!("verdict-and-errors", verdict, first)))?;
                lines.try_for_each(|line| console.say(line))?;
                Ok((Report::unbuilt(submission.origin.name().into(), messages), None))
            }
        }
    }

    /// Searches for a fix, and shows what has come of it.
    fn search(&self, source: &FailingSource, fixer: &Fixer) -> Result<Repair<Proof>> {
        let line = tr!("progress-fix", count = "{human_pos}", time = "{elapsed}", doing = "{msg}");
        let bar = console::progress(&line, 0)?.with_message(tr!("progress-trying"));
        bar.enable_steady_tick(Duration::from_millis(250));
        let repair = source.repair(fixer, self.seconds / 6, &|progress| match progress {
            Progress::Tried(count) => {
                bar.inc(count);
                bar.set_message(tr!("progress-trying"));
            }
            Progress::Checking => bar.set_message(tr!("progress-checking")),
        })?;
        let tried = bar.position();
        drop(bar);
        outcome::show(
            self.console,
            &text::inert(source.submission.origin.name()),
            fixer,
            &repair,
            tried,
        )?;
        if repair.fix.is_none() && source.problem.kind.has_tests_alone() {
            self.console.say(console::wrapped(&tr!("tests-alone")))?;
        }
        Ok(repair)
    }
}
