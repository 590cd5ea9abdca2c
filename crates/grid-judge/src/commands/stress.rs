//! The `stress` command.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::checks::Checks;
use super::{hint, show};
use crate::case::input_of;
use crate::console::{self, Console};
use crate::host::Host;
use crate::problem::Problem;
use crate::program::{self, ProgramArgs};
use crate::report::Report;
use crate::stress::{self, Effort, Subject};
use crate::{causes, files, fix, problems, warnings};

#[derive(clap::Args)]
#[command(mut_group("program", |group| group.required(true)))]
pub struct Stress {
    #[arg(value_parser = problems::parser())]
    problem: &'static Problem,
    #[command(flatten)]
    program: ProgramArgs,
    /// The same seed tries the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to hunt
    #[arg(long, value_name = "S", default_value = "5", value_parser = program::seconds)]
    seconds: Duration,
    /// Where to save a failing input [default: PROBLEM-failure.in, or from a checkout
    /// target/stress/PROBLEM.in]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    console: Console,
}

impl Stress {
    pub(super) fn run(self, host: &Host) -> Result<Checks> {
        let Self { problem, console, .. } = self;
        let program = show::build(console, &self.program)?;
        let (subject, mut report) =
            (Subject { problem, program: &program }, Report::of(self.program.name(), &program));
        console.say(format_args!("{}: {program}", problem.name))?;
        let progress = console::progress("{human_pos} cases passed in {elapsed}", 0)?;
        let (effort, suite) =
            (Effort::Time(self.seconds), host.suite(problem)?.cases(problem, program.language)?);
        let (tally, failure) = stress::search(subject, &suite, self.seed, effort, &progress)?;
        drop(progress);
        let Some(found) = failure else {
            console.say(format_args!("No failure in {tally}"))?;
            report.warn(warnings::of_passing(subject, &self.program)?);
            show::findings(console, "warning", &report.warnings)?;
            console.emit(&report)?;
            return Ok(Checks::Passed);
        };

        console.say(format_args!(
            "Found a failure in a run of {} case(s). Shrinking it.",
            found.cases.len()
        ))?;
        let failure =
            report.add_diagnosis(causes::diagnose(subject, &self.program, &suite, found)?);
        let path = self.save.clone().unwrap_or_else(|| host.failure_path(problem));
        let saved = files::write(&path, input_of(&failure.cases));
        show::failure(console, problem, &failure)?;
        if report.causes.is_empty() {
            console.say("No known mistake fits this failure.")?;
        }
        show::findings(console, "Cause", &report.causes)?;
        show::findings(console, "warning", &report.warnings)?;
        console.emit(&report)?;
        saved?;
        self.show_hints(host, path.strip_prefix(std::env::current_dir()?).unwrap_or(&path))?;
        Ok(Checks::Failed)
    }

    fn show_hints(&self, host: &Host, saved: &Path) -> Result<()> {
        let saved = saved.display().to_string();
        let hint = |purpose, command, more: &[_]| {
            let start = format!("{} {command} {}", host.command(), self.problem.name);
            let line = hint::command_line(&start, &[&self.program.options(), more].concat());
            line.map_or(Ok(()), |line| self.console.say(format_args!("{purpose}: {line}")))
        };
        self.console.say(format_args!("\nSaved in {}", console::inert(&saved)))?;
        hint("To replay", "verify", &[("input", saved)])?;
        let seconds = self.seconds.as_secs_f64().to_string();
        hint("To repeat", "stress", &[("seconds", seconds), ("seed", self.seed.to_string())])?;
        let is_mendable =
            self.program.solution.is_some() && self.program.language().is_ok_and(fix::takes);
        if is_mendable { hint("To find the line", "fix", &[]) } else { Ok(()) }
    }
}
