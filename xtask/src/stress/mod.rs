//! `cargo xtask stress`: `hunt` finds a failure, `shrink` makes it small, `diagnose` looks for
//! its cause, and this module tells the user.

mod diagnose;
mod hunt;
mod shrink;
mod stream;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use grid_core::draw::TextStyle;

use crate::case::{Case, TERMINATOR, input_of};
use crate::problems::{self, Problem};
use crate::program::{self, Flavour, Program, ProgramArgs, Trial, Verdict};
use crate::{Checks, say, workspace};

/// A failure that needs more cases than this is about their number, not about any one of them.
const FEW_CASES: usize = 12;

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
    /// Where to save a failing input [default: target/stress/PROBLEM.in]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// A program and the problem that it claims to solve.
#[derive(Clone, Copy)]
struct Suspect<'a> {
    problem: &'static Problem,
    program: &'a Program,
}

impl Suspect<'_> {
    fn judge(self, cases: &[Case]) -> Result<Trial> {
        self.judge_within(cases, self.program.time_limit())
    }

    fn judge_within(self, cases: &[Case], limit: Duration) -> Result<Trial> {
        self.program.judge_within(input_of(cases).as_bytes(), &self.problem.answers(cases), limit)
    }

    /// Whether the textbook algorithm, in the program's language, needs under a quarter of the
    /// limit. Only then does a timeout count against the program.
    fn is_fair(self, cases: &[Case]) -> bool {
        const MOST_STEPS: u64 = 10_000_000;
        let steps = cases.iter().try_fold(0, |steps, case| {
            Some(steps + (self.problem.textbook_steps)(case, MOST_STEPS - steps)?)
        });
        let time = |steps| self.program.language.textbook_time(cases.len() as u64, steps);
        steps.is_some_and(|steps| time(steps) < self.program.time_limit() / 4)
    }
}

#[derive(Clone)]
struct Failure {
    cases: Vec<Case>,
    trial: Trial,
}

impl Failure {
    /// The case with the wrong line, or else the last.
    fn culprit(&self) -> Option<&Case> {
        match &self.trial.verdict {
            Verdict::WrongAnswer(difference) => {
                self.cases.get(difference.case).or(self.cases.last())
            }
            _ => self.cases.last(),
        }
    }
}

impl Stress {
    pub fn run(self) -> Result<Checks> {
        let program = self.program.build(Flavour::Judge)?;
        let suspect = Suspect { problem: self.problem, program: &program };
        say!("{}: {program}", self.problem.name);
        let (tally, failure) = hunt::hunt(suspect, self.seed, self.seconds)?;
        let Some(found) = failure else {
            say!("No failure in {tally}");
            warn_of_brittle_reading(suspect)?;
            return Ok(Checks::Passed);
        };
        say!("Found a failure in a run of {} case(s). Shrinking it.", found.cases.len());
        let seen = found
            .cases
            .iter()
            .cloned()
            .zip(crate::compare::lines(&found.trial.output).map(String::from))
            .collect();
        let failure = shrink::shrink(suspect, found)?;
        self.show(&failure)?;

        let findings = diagnose::diagnose(suspect, &self.program, &failure, seen)?;
        if findings.is_empty() {
            say!("There is no diagnosis: nothing that was tried points to a cause.");
        }
        for finding in findings {
            say!("Diagnosis: {finding}");
        }
        let default = || workspace::root().join(format!("target/stress/{}.in", self.problem.name));
        let path = self.save.clone().unwrap_or_else(default);
        say!("\nTo repeat: {}", self.command_line());
        workspace::write(&path, input_of(&failure.cases))?;
        say!("Saved in {}", path.strip_prefix(std::env::current_dir()?).unwrap_or(&path).display());
        Ok(Checks::Failed)
    }

    fn show(&self, failure: &Failure) -> Result<()> {
        const MOST_SHOWN: usize = 4;
        let Failure { cases, trial } = failure;
        say!("\n{} on this input:\n", trial.verdict.code());
        if cases.len() > MOST_SHOWN {
            let alike = cases.iter().all(|case| *case == cases[0]);
            say!(
                "({} {}, then)",
                cases.len() - 1,
                if alike { "copies of this case" } else { "more cases" }
            );
        }
        let shown = if cases.len() > MOST_SHOWN { &cases[cases.len() - 1..] } else { cases };
        say!("{}", input_of(shown));
        if !matches!(trial.verdict, Verdict::WrongAnswer(_)) {
            say!(
                "expected: {}",
                self.problem.answers(shown).trim_end().replace('\n', "\n          ")
            );
            say!("got:      {} after {}", trial.verdict.code(), trial.usage().trim_start());
        }
        say!("{}", trial.verdict);
        if let Some(case) = failure.culprit() {
            let colour = io::stdout().is_terminal()
                && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
            say!(
                "\nThe right answer: {}",
                (self.problem.explain)(case, TextStyle::new(80, colour))
            );
        }
        Ok(())
    }

    fn command_line(&self) -> String {
        let ProgramArgs { solution, command, time_limit, memory_limit } = &self.program;
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let options = [
            ("solution", solution.as_ref().map(|path| path.display().to_string())),
            ("command", command.clone()),
            ("time-limit", time_limit.map(seconds)),
            ("memory-limit", memory_limit.map(|mib| mib.to_string())),
            ("seconds", Some(seconds(self.seconds))),
            ("seed", Some(self.seed.to_string())),
        ];
        let words = options.into_iter().filter_map(|(name, value)| {
            let value = value?;
            Some(format!(
                " --{name}{}{}",
                if value.starts_with('-') { '=' } else { ' ' },
                quoted(&value)
            ))
        });
        format!("cargo xtask stress {}{}", self.problem.name, words.collect::<String>())
    }
}

/// `word` as a POSIX shell must be given it.
fn quoted(word: &str) -> String {
    let is_plain = |found: char| found.is_ascii_alphanumeric() || "+-./_".contains(found);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Real judges' files have had these quirks, though no statement allows them.
fn warn_of_brittle_reading(suspect: Suspect) -> Result<()> {
    let cases = stream::Stream::new(suspect.problem, 0).take_plain(30);
    let (clean, expected) = (input_of(&cases), suspect.problem.answers(&cases));
    for (quirk, input) in [
        ("CRLF line ends", clean.replace('\n', "\r\n")),
        ("trailing blanks", clean.replace('\n', " \n")),
        ("a missing `0 0 0` terminator", clean.trim_end_matches(TERMINATOR).into()),
    ] {
        let verdict = suspect.program.judge(input.as_bytes(), &expected)?.verdict;
        if verdict != Verdict::Accepted {
            say!(
                "warning: {} on input with {quirk}, which a judge's file may have",
                verdict.code()
            );
        }
    }
    Ok(())
}
