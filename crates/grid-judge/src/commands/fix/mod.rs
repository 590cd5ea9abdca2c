//! The `fix` command.

mod json;
mod outcome;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use self::json::Json;
use super::checks::Checks;
use super::{show, stress};
use crate::console::{self, Console};
use crate::exam::{Choice, Counterexample, Exam, StressArgs};
use crate::finding::Id;
use crate::fix::{Evidence, Fixer, Outcome};
use crate::host::Host;
use crate::program::{self, BuildError, Code, Flavour, LimitArgs, ProgramArgs};
use crate::report::Report;
use crate::{interrupt, saving};

#[derive(clap::Args)]
pub struct FixCommand {
    #[arg(value_parser = Choice::parse, help = Choice::HELP)]
    problem: Choice,
    /// Your C, C++, Java or Python source, which is never changed
    #[arg(long, value_name = "FILE")]
    solution: PathBuf,
    /// Save the mended source in this file
    #[arg(long, value_name = "OUT")]
    write: Option<PathBuf>,
    /// How long it may take in all
    #[arg(long, value_name = "S", default_value = "60", value_parser = program::seconds)]
    seconds: Duration,
    /// Run the program and its edits with your own rights
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    sources: StressArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    console: Console,
}

impl FixCommand {
    pub(super) fn run(mut self, host: &Host) -> Result<Checks> {
        let (exam, console) =
            (&*self.problem.open(host, &self.sources, &mut self.limits)?, self.console);
        let (solution, limits) = (Some(self.solution.clone()), self.limits);
        let mut args =
            ProgramArgs { solution, limits, no_sandbox: self.no_sandbox, ..ProgramArgs::default() };
        args.load()?;
        let (fixer, language) = (Fixer::new(&args)?, args.language()?);
        if let Some(out) = &self.write {
            let mut claims = self.problem.claims(&self.sources, Some(&args));
            claims.write("--write", out)?;
        }
        let _deadline = interrupt::Deadline::after(self.seconds);

        let examined = interrupt::unless_late(self.examine(exam, &args))?;
        let Some((report, failure)) = examined else {
            bail!("--seconds {} is too short to judge this program", self.seconds.as_secs_f64());
        };
        let is_undefined =
            report.warnings.iter().any(|warning| warning.id == Id::UndefinedBehaviour);
        let mut outcome = Outcome::default();
        if report.verdict != Code::Accepted || is_undefined {
            let progress = console::progress("{human_pos} edits tried in {elapsed}; {msg}", 0)?;
            progress.enable_steady_tick(Duration::from_millis(250));
            let evidence =
                Evidence { exam, report: &report, failure: failure.as_ref(), keeps_secrets: false };
            outcome = fixer.search(evidence, self.seconds / 6, &progress)?;
            drop(progress);
            outcome::show(console, &console::inert(&args.name()), &fixer, &outcome)?;
        }
        console.emit(&Json::new(&report, &outcome, language))?;
        if let (Some(out), Some(fix)) = (&self.write, &outcome.fix) {
            saving::save(out, &fix.bytes)?;
            console.say(format_args!("Saved in {}", console::inert(&out.display().to_string())))?;
        }
        Ok(Checks::of(
            report.verdict == Code::Accepted
                || outcome.fix.is_some_and(|fix| fix.proof.slowness.is_none()),
        ))
    }

    /// Finds and shows how the program fails, as `stress` does.
    fn examine(
        &self,
        exam: &dyn Exam,
        args: &ProgramArgs,
    ) -> Result<(Report, Option<Counterexample>)> {
        let console = self.console;
        let program = match args.build(Flavour::Judge).map_err(anyhow::Error::downcast) {
            Ok(program) => program,
            Err(Ok(BuildError::Refused(messages))) => {
                console.say(format_args!("{} {messages}", show::code(Code::CompileError, 0)))?;
                return Ok((Report::unbuilt(args.name(), messages), None));
            }
            Err(Ok(other)) => return Err(other.into()),
            Err(Err(other)) => return Err(other),
        };
        stress::examine(
            console,
            exam,
            &program,
            args,
            1,
            (self.seconds / 10).min(Duration::from_secs(5)),
        )
    }
}
