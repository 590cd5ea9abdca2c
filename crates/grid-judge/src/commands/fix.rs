//! The `fix` command.

use std::path::PathBuf;
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::{Result, ensure};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::checks::Checks;
use super::show;
use crate::case::Case;
use crate::console::{self, Console};
use crate::finding::Id;
use crate::fix::{Change, Fix, Outcome, Patient, Proof, Symptoms};
use crate::host::Host;
use crate::problem::Problem;
use crate::program::{self, BuildError, Code, Flavour, Language, LimitArgs, Program, ProgramArgs};
use crate::report::Report;
use crate::stress::{self, Effort, Failure, Subject};
use crate::{causes, files, interrupt, problems, warnings};

#[derive(clap::Args)]
pub struct FixCommand {
    #[arg(value_parser = problems::parser())]
    problem: &'static Problem,
    /// Your C, C++, Java or Python source, which is never changed
    #[arg(long, value_name = "FILE")]
    solution: PathBuf,
    /// Save the mended source in this file
    #[arg(long, value_name = "OUT")]
    write: Option<PathBuf>,
    /// How long it may take in all
    #[arg(long, value_name = "S", default_value = "60", value_parser = program::seconds)]
    seconds: Duration,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    console: Console,
}

impl FixCommand {
    pub(super) fn run(self, host: &Host) -> Result<Checks> {
        let Self { problem, console, .. } = self;
        let args = ProgramArgs::of_source(&self.solution, self.limits);
        let (patient, language) = (Patient::new(&self.solution, &args)?, args.language()?);
        let is_own_file = |out| same_file::is_same_file(out, &self.solution).unwrap_or(false);
        ensure!(
            !self.write.as_ref().is_some_and(is_own_file),
            "--write names your own file, which is never changed; give another name"
        );
        let _deadline = interrupt::Deadline::after(self.seconds);
        let suite = host.suite(problem)?.cases(problem, language)?;

        let examined = interrupt::unless_late(self.examine(&args, &suite))?;
        let Some((report, failure)) = examined else {
            anyhow::bail!(
                "--seconds {} is too short to judge this program",
                self.seconds.as_secs_f64()
            );
        };
        let is_undefined =
            report.warnings.iter().any(|warning| warning.id == Id::UndefinedBehaviour);
        let mut outcome = Outcome::default();
        if report.verdict != Code::Accepted || is_undefined {
            let progress = console::progress("{human_pos} edits tried in {elapsed}; {msg}", 0)?;
            progress.enable_steady_tick(Duration::from_millis(250));
            let symptoms =
                Symptoms { problem, suite: &suite, report: &report, failure: failure.as_ref() };
            outcome = patient.treat(symptoms, self.seconds / 6, &progress)?;
            drop(progress);
            self.show_outcome(&patient, &outcome)?;
        }
        console.emit(&Json::new(&report, &outcome, language))?;
        if let (Some(out), Some(fix)) = (&self.write, &outcome.fix) {
            files::write(out, &fix.bytes)?;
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
        args: &ProgramArgs,
        suite: &[Vec<Case>],
    ) -> Result<(Report, Option<Failure>)> {
        let Self { problem, console, .. } = *self;
        let program: Program = match args.build(Flavour::Judge).map_err(anyhow::Error::downcast) {
            Ok(program) => program,
            Err(Ok(BuildError::Refused(messages))) => {
                console.say(format_args!("{} {messages}", show::code(Code::CompileError, 0)))?;
                return Ok((Report::unbuilt(args.name(), messages), None));
            }
            Err(Ok(other)) => return Err(other.into()),
            Err(Err(other)) => return Err(other),
        };
        let (subject, mut report) =
            (Subject { problem, program: &program }, Report::of(args.name(), &program));
        console.say(format_args!("{}: {program}", problem.name))?;
        let progress = console::progress("{human_pos} cases passed in {elapsed}", 0)?;
        let effort = Effort::Time((self.seconds / 10).min(Duration::from_secs(5)));
        let (tally, found) = stress::search(subject, suite, 1, effort, &progress)?;
        drop(progress);
        let Some(found) = found else {
            console.say(format_args!("No failure in {tally}"))?;
            report.warn(warnings::of_passing(subject, args)?);
            show::findings(console, "warning", &report.warnings)?;
            return Ok((report, None));
        };
        console.say("Found a failure. Shrinking it, and looking for its cause.")?;
        let diagnosis =
            interrupt::unless_late(causes::diagnose(subject, args, suite, found.clone()))?;
        let failure = report.add_diagnosis(diagnosis.unwrap_or_else(|| found.into()));
        show::failure(console, problem, &failure)?;
        show::findings(console, "Cause", &report.causes)?;
        show::findings(console, "warning", &report.warnings)?;
        Ok((report, Some(failure)))
    }

    fn show_outcome(
        &self,
        patient: &Patient,
        Outcome { fix, suspects, edits_tried }: &Outcome,
    ) -> Result<()> {
        let console = self.console;
        if let Some(fix) = fix {
            return self.show_fix(fix);
        }
        let time = if interrupt::check().is_err() { ", before the time was up" } else { "" };
        console.say(format_args!("\nNo fix was found among {edits_tried} small edits{time}."))?;
        console.say(if suspects.is_empty() {
            "There is no sign of which line is at fault."
        } else {
            "These lines are worth a look, though any of them may be right:"
        })?;
        suspects.iter().try_for_each(|suspect| {
            let (line, code) = (suspect.line, console::excerpt(patient.line(suspect.line).trim()));
            console.say(format_args!("\n{line:>4} | {code}\n     = {}", suspect.why))
        })
    }

    fn show_fix(&self, Fix { changes, proof, .. }: &Fix) -> Result<()> {
        let (console, name) = (self.console, console::inert(&self.solution.display().to_string()));
        let Proof { tests, stress_cases, is_sanitized, slowness } = proof;
        let heading = if slowness.is_some() { "Fix for the wrong answers:" } else { "Fix:" };
        console.say(format_args!(
            "\n{} {} line(s) to change",
            console::painted(AnsiColor::Green, heading),
            changes.len()
        ))?;
        for (index, change) in changes.iter().enumerate() {
            if index == 0 || changes[index - 1].line + 1 < change.line {
                console.say(format_args!("    --> {name}:{}", change.line))?;
            }
            console.say(shown(change))?;
        }
        let sanitizers = if *is_sanitized { ", and no sanitizer stops it" } else { "" };
        let passed = match slowness {
            None => format!(
                "With this, the program passes all {tests} tests and a stress of {stress_cases} cases{sanitizers}."
            ),
            Some(_) => format!(
                "With this, the program is right on each of the {tests} tests that it finishes and on {stress_cases} more \
                 cases{sanitizers}. But it is still too slow to be accepted."
            ),
        };
        console.say(format_args!("\n{}", console::wrapped(&passed).replace("\n  ", "\n")))?;
        show::findings(console, "Still to do", slowness.as_deref().unwrap_or_default())
    }
}

/// The line as it is and as it should be, with carets under what differs.
fn shown(Change { line, before, after }: &Change) -> String {
    let [before, after] = [before, after]
        .map(|text| text.as_ref().map(|text| console::inert(&text.replace('\t', "    "))));
    let signed = |sign, colour, text: &String| {
        format!("{line:>4} {} {text}", console::painted(colour, sign))
    };
    let carets = before.as_ref().zip(after.as_ref()).map(|(before, after)| {
        let same =
            |one: &mut dyn Iterator<Item = char>, other: &mut dyn Iterator<Item = char>| -> usize {
                one.zip(other)
                    .take_while(|(one, other)| one == other)
                    .map(|(one, _)| one.len_utf8())
                    .sum()
            };
        let start = same(&mut before.chars(), &mut after.chars());
        let end = after.len()
            - same(&mut before[start..].chars().rev(), &mut after[start..].chars().rev());
        let carets =
            console::painted(AnsiColor::Green, "^".repeat(after[start..end].width().max(1)));
        format!("     | {}{carets}", " ".repeat(after[..start].width()))
    });
    let lines = [
        before.map(|text| signed('-', AnsiColor::Red, &text)),
        after.map(|text| signed('+', AnsiColor::Green, &text)),
        carets,
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    fix: Option<JsonFix<'a>>,
    suspects: Vec<u32>,
}

#[derive(Serialize)]
struct JsonFix<'a> {
    verdict: Code,
    edits: Vec<JsonEdit<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    causes: Option<&'a [crate::finding::Finding]>,
}

#[derive(Serialize)]
struct JsonEdit<'a> {
    line: u32,
    before: &'a str,
    after: &'a str,
}

impl<'a> Json<'a> {
    fn new(report: &'a Report, outcome: &'a Outcome, language: Language) -> Self {
        let edit = |Change { line, before, after }: &'a Change| {
            let texts = [before, after].map(|text| text.as_deref().unwrap_or_default());
            let trimmed = texts.map(|text| text.trim_matches([' ', '\t']));
            let [before, after] = if language == Language::Python || trimmed[0] == trimmed[1] {
                texts
            } else {
                trimmed
            };
            JsonEdit { line: *line, before, after }
        };
        let fix = outcome.fix.as_ref().map(|Fix { changes, proof, .. }| JsonFix {
            verdict: if proof.slowness.is_some() { Code::TimeLimit } else { Code::Accepted },
            edits: changes.iter().map(edit).collect(),
            causes: proof.slowness.as_deref(),
        });
        Self {
            report,
            fix,
            suspects: outcome.suspects.iter().map(|suspect| suspect.line).collect(),
        }
    }
}
