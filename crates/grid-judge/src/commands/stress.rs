//! The `stress` command.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use judge_runner::{Origin, RunError, Runnable, SourceFile, Submission, Verdict, text};

use super::problem_args::StressArgs;
use super::program_args::{self, ProgramArgs};
use super::{Checks, hint, show};
use crate::console::Console;
use crate::diagnosis::stress::{Effort, Plan};
use crate::diagnosis::{Diagnosis, Report, stress};
use crate::problem::{Problem, TestRun, seconds};
use crate::storage::saving;
use crate::{console, diagnosis};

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
            "stress needs --generator for a problem of your own; verify runs just its tests"
        );
        let (problem, console) = (self.args.open()?, self.console);
        let submission = self.program.submission(&problem, self.args.problem.limits)?;
        let path = self.place_to_save(&problem, &submission.origin)?;
        let program = show::build(console, &submission)?;
        let (report, failure) =
            examine(console, &problem, &submission, &program, self.seed, self.seconds)?;
        console.emit(&report)?;
        let Some(TestRun { test, .. }) = failure else { return Ok(Checks::Passed) };

        saving::save(&path, test.input)?;
        if problem.grid.is_none() {
            saving::save(&path.with_extension("ans"), text::bytes_of(&test.expected))?;
        }
        console.say(format_args!("\nSaved in {}", text::shown(&path)))?;
        self.show_hints(&problem, &submission.origin, &path)?;
        Ok(Checks::Failed)
    }

    /// In a problem of the user's own, the answer goes beside it.
    fn place_to_save(&self, problem: &Problem, origin: &Origin) -> Result<PathBuf> {
        let check = |path: &Path| {
            let mut claims = self.args.claims();
            program_args::claim(origin, &mut claims);
            claims.write("--save", path)?;
            let is_source = path.exists() && SourceFile::is_named(&path.to_string_lossy());
            ensure!(!is_source, saving::refusal("--save", path, "it is a source"));
            if problem.grid.is_none() {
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
        let name = problem.grid.map_or_else(
            || text::safe_name(&problem.title).replace(' ', "-"),
            |grid| grid.name.into(),
        );
        // A failure that was saved among the tests is one of them now.
        let usual = PathBuf::from(format!("{name}-failure.in"));
        let is_free = |path: &Path| !path.exists() && !path.with_extension("ans").exists();
        Ok(check(&usual).unwrap_or_else(|_| saving::beside(&usual, "new", is_free)))
    }

    fn show_hints(&self, problem: &Problem, origin: &Origin, saved: &Path) -> Result<()> {
        let hint = |purpose, command, more: &[_]| {
            let options = [&self.program.options(), &self.args.problem.options(), more].concat();
            let line = hint::command_line(command, &problem.name, &options);
            line.map_or(Ok(()), |line| self.console.say(format_args!("{purpose}: {line}")))
        };
        let sources: Vec<_> =
            self.args.sources().map(|(name, path)| (name, path.display().to_string())).collect();
        let effort =
            [("seconds", self.seconds.as_secs_f64().to_string()), ("seed", self.seed.to_string())];
        hint("To replay", "verify", &[("input", saved.display().to_string())])?;
        hint("To repeat", "stress", &[&sources[..], &effort].concat())?;
        let is_mendable =
            matches!(origin, Origin::Source(_)) && judge_repair::takes(origin.language());
        if is_mendable { hint("To find the line", "fix", &sources) } else { Ok(()) }
    }
}

/// Looks for a failure for so many `seconds`, and shows it with its causes.
pub(super) fn examine(
    console: Console,
    problem: &Problem,
    submission: &Submission,
    program: &dyn Runnable,
    seed: u64,
    seconds: Duration,
) -> Result<(Report, Option<TestRun>)> {
    let mut report = Report::of(problem, submission.origin.name().into(), program);
    show::heading(console, problem, submission)?;
    let bar = console::progress("{human_pos} cases passed in {elapsed}", 0)?;
    let plan = Plan {
        seed,
        effort: Effort::Time(seconds),
        with_tests: true,
        progress: &|count| bar.set_position(count),
    };
    let (tally, failure) = stress::find_failure(problem, program, plan)?;
    drop(bar);
    let Some(failure) = failure else {
        console.say(format_args!("No failure in {tally}"))?;
        report.warn(diagnosis::warnings(problem, program)?);
        show::findings(console, "warning", &report.warnings)?;
        return Ok((report, None));
    };
    console.say("Found a failure. Looking for its cause.")?;
    let diagnosis = unless_late(diagnosis::diagnose(problem, program, failure.clone()))?;
    let is_diagnosed = diagnosis.is_some();
    let failure = report.add_diagnosis(diagnosis.unwrap_or(Diagnosis {
        failure,
        causes: Vec::new(),
        warnings: Vec::new(),
    }));
    show::failure(console, problem, &failure)?;
    if is_diagnosed && problem.grid.is_some() {
        unless_late(show_failed_sample(console, problem, program))?;
    }
    if is_diagnosed && report.causes.is_empty() {
        console.say("No known mistake fits this failure.")?;
    }
    show::findings(console, "Cause", &report.causes)?;
    show::findings(console, "warning", &report.warnings)?;
    Ok((report, Some(failure)))
}

/// A student can check the statement's own sample by hand.
fn show_failed_sample(console: Console, problem: &Problem, program: &dyn Runnable) -> Result<()> {
    let Some(sample) = problem.common_tests().flatten().find(|test| test.is_sample) else {
        return Ok(());
    };
    let TestRun { test, run } = problem.judge(program, sample)?;
    let Verdict::WrongAnswer(difference) = &run.verdict else { return Ok(()) };
    let case = test.cases.get(difference.case).map(ToString::to_string).unwrap_or_default();
    console.say(format_args!("It fails the statement's sample too, at {difference}\n\n{case}"))
}

/// `None` if the deadline is why a job has failed.
pub(super) fn unless_late<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.downcast_ref(), Some(RunError::Deadline)) => Ok(None),
        result => result.map(Some),
    }
}
