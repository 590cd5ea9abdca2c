//! The `stress` command.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::checks::Checks;
use super::{hint, show};
use crate::console::{self, Console};
use crate::exam::{Choice, Counterexample, Exam, Hunt, StressArgs};
use crate::host::Host;
use crate::program::{self, Program, ProgramArgs, SourceFile};
use crate::report::Report;
use crate::stress::Effort;
use crate::{files, fix, interrupt, saving};

#[derive(clap::Args)]
#[command(mut_group("program", |group| group.required(true)))]
pub struct Stress {
    #[arg(value_parser = Choice::parse, help = Choice::HELP)]
    problem: Choice,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    sources: StressArgs,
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
    pub(super) fn run(mut self, host: &Host) -> Result<Checks> {
        let is_own = matches!(self.problem, Choice::Own(_));
        ensure!(
            !is_own || self.sources.generator.is_some(),
            "stress needs --generator for a problem of your own; verify runs just its tests"
        );
        let (exam, console) =
            (self.problem.open(host, &self.sources, &mut self.program.limits)?, self.console);
        self.program.load()?;
        let path = self.place_to_save(host, &*exam)?;
        let program = show::build(console, &self.program)?;
        let (report, found) =
            examine(console, &*exam, &program, &self.program, self.seed, self.seconds)?;
        console.emit(&report)?;
        let Some(Counterexample { test, .. }) = found else { return Ok(Checks::Passed) };

        saving::save(&path, test.input)?;
        if is_own {
            saving::save(&path.with_extension("ans"), test.expected)?;
        }
        self.show_hints(
            host,
            &*exam,
            path.strip_prefix(std::env::current_dir()?).unwrap_or(&path),
        )?;
        Ok(Checks::Failed)
    }

    /// In a problem of the user's own, the answer goes beside it.
    fn place_to_save(&self, host: &Host, exam: &dyn Exam) -> Result<PathBuf> {
        let check = |path: &Path| {
            let mut claims = self.problem.claims(&self.sources, Some(&self.program));
            claims.write("--save", path)?;
            let is_source = path.exists() && SourceFile::is_named(&path.to_string_lossy());
            ensure!(!is_source, saving::refusal("--save", path, "it is a source"));
            if exam.built_in().is_none() {
                let answer = path.with_extension("ans");
                ensure!(answer != path, saving::refusal("--save", path, "its answer goes there"));
                ensure!(
                    path.exists() || !answer.exists(),
                    saving::refusal("--save", &answer, "it would be lost")
                );
                claims.write("--save", &answer)?;
            }
            Ok(path.into())
        };
        if let Some(path) = &self.save {
            return check(path);
        }
        let name = exam.built_in().map_or_else(
            || files::safe_name(exam.title()).replace(' ', "-"),
            |problem| problem.name.into(),
        );
        // A failure that was saved among the tests is one of them now.
        let usual = host.failure_path(&name);
        let is_free = |path: &Path| !path.exists() && !path.with_extension("ans").exists();
        Ok(check(&usual).unwrap_or_else(|_| saving::beside(&usual, "new", is_free)))
    }

    fn show_hints(&self, host: &Host, exam: &dyn Exam, saved: &Path) -> Result<()> {
        let saved = saved.display().to_string();
        let hint = |purpose, command, more: &[_]| {
            let start = format!("{} {command}", host.command());
            let line =
                hint::command_line(&start, exam.name(), &[&self.program.options(), more].concat());
            line.map_or(Ok(()), |line| self.console.say(format_args!("{purpose}: {line}")))
        };
        self.console.say(format_args!("\nSaved in {}", console::inert(&saved)))?;
        hint("To replay", "verify", &[("input", saved)])?;
        let effort =
            [("seconds", self.seconds.as_secs_f64().to_string()), ("seed", self.seed.to_string())];
        hint("To repeat", "stress", &[&self.sources.options()[..], &effort].concat())?;
        let is_mendable =
            self.program.solution.is_some() && self.program.language().is_ok_and(fix::takes);
        if is_mendable { hint("To find the line", "fix", &self.sources.options()) } else { Ok(()) }
    }
}

/// Hunts for a failure for so many `seconds`, and shows it with its causes.
pub(super) fn examine(
    console: Console,
    exam: &dyn Exam,
    program: &Program,
    args: &ProgramArgs,
    seed: u64,
    seconds: Duration,
) -> Result<(Report, Option<Counterexample>)> {
    let mut report = Report::of(args.name(), program);
    show::heading(console, exam.name(), program)?;
    let progress = console::progress("{human_pos} cases passed in {elapsed}", 0)?;
    let hunt = Hunt { seed, effort: Effort::Time(seconds), with_tests: true, progress: &progress };
    let (tally, found) = exam.hunt(program, hunt)?;
    drop(progress);
    let Some(found) = found else {
        console.say(format_args!("No failure in {tally}"))?;
        report.warn(exam.warnings(program, args)?);
        show::findings(console, "warning", &report.warnings)?;
        return Ok((report, None));
    };
    console.say("Found a failure. Looking for its cause.")?;
    let diagnosis = interrupt::unless_late(exam.diagnose(program, args, found.clone()))?;
    let is_diagnosed = diagnosis.is_some();
    let found = report.add_diagnosis(diagnosis.unwrap_or_else(|| found.into()));
    show::failure(console, exam, &found)?;
    if is_diagnosed && report.causes.is_empty() {
        console.say("No known mistake fits this failure.")?;
    }
    show::findings(console, "Cause", &report.causes)?;
    show::findings(console, "warning", &report.warnings)?;
    Ok((report, Some(found)))
}
