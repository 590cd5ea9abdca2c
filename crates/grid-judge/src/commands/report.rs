//! The report of `stress` and `fix`: the verdict and the cause, then the input and the right answer.

use std::time::Duration;

use anyhow::Result;
use grid_core::draw::Scene;
use grid_messages::tr;
use judge_runner::text::inert;
use judge_runner::{Code, RunError, Runnable, Submission};

use super::show;
use crate::console::{self, Console};
use crate::diagnosis::stress::{self, Effort, Plan};
use crate::diagnosis::{self, Diagnosis, FailureView, Finding, Report};
use crate::problem::{Kind, Problem, TestRun};

/// What a terminal shows without scrolling, less the heading.
const SCREEN: usize = 29;
/// Of an input or an output that is just text.
const QUOTED_LINES: usize = 5;

/// A search for a failure, and how to show it.
pub struct Examination<'a> {
    pub console: Console,
    pub problem: &'a Problem,
    pub submission: &'a Submission,
    pub seed: u64,
    pub time: Duration,
    /// How many lines the command will add to the report.
    pub lines_after: usize,
}

impl Examination<'_> {
    /// Looks for a failure, and shows it with its causes.
    pub fn run(&self, program: &dyn Runnable) -> Result<(Report, Option<TestRun>)> {
        let Self { console, problem, submission, seed, time, .. } = *self;
        let mut report = Report::of(problem, submission.origin.name().into(), program);
        let bar = console::progress(
            &tr!("progress-stress", count = "{human_pos}", time = "{elapsed}"),
            0,
        )?;
        let plan = Plan {
            seed,
            effort: Effort::Time(time),
            with_tests: true,
            progress: &|count| bar.set_position(count),
        };
        let (tally, failure) = stress::find_failure(problem, program, plan)?;
        drop(bar);
        let Some(failure) = failure else {
            console.say(console::wrapped(&tr!(
                "no-failure",
                verdict = show::verdict(Code::Accepted),
                tally
            )))?;
            report.warn(diagnosis::warnings(problem, program)?);
            report.warnings.iter().try_for_each(|warning| console.say(show::warning(warning)))?;
            return Ok((report, None));
        };
        let bar = console::progress(&tr!("progress-cause"), 0)?;
        bar.tick();
        let diagnosis = unless_late(diagnosis::diagnose(problem, program, failure.clone()))?;
        let is_diagnosed = diagnosis.is_some();
        let failure = report.add_diagnosis(diagnosis.unwrap_or(Diagnosis {
            failure,
            causes: Vec::new(),
            warnings: Vec::new(),
        }));
        let sample = unless_late(failed_sample(problem, program, &failure))?.flatten();
        drop(bar);
        console.say(self.laid_out(
            &lead(&report, &failure, is_diagnosed),
            &report,
            &failure,
            sample,
        ))?;
        Ok((report, Some(failure)))
    }

    /// Where the screen is too short, the evidence goes first, then the picture's words, then the
    /// blank lines, and last the picture.
    fn laid_out(
        &self,
        lead: &str,
        report: &Report,
        failure: &TestRun,
        sample: Option<String>,
    ) -> String {
        let other_causes = report
            .causes
            .iter()
            .skip(1)
            .map(|Finding { id, text, .. }| tr!("other-cause", id, text));
        let remarks =
            sample.into_iter().chain(other_causes).map(|remark| console::wrapped(&remark));
        let remarks: Vec<_> = remarks.chain(report.warnings.iter().map(show::warning)).collect();
        let with = |evidence: Option<&String>, picture_lines: Option<usize>| {
            let draw = |scene: &Scene| {
                let picture = console::picture(scene, picture_lines.unwrap_or(0));
                if picture_lines.is_some() { picture } else { picture.lines().take(1).collect() }
            };
            let FailureView { caption, input, outcome, right_answer } =
                FailureView::new(self.problem, failure, &draw, QUOTED_LINES);
            let picture =
                right_answer.map(|picture| tr!("right-answer", picture)).unwrap_or_default();
            let remarks = evidence
                .map(|evidence| console::wrapped(evidence))
                .into_iter()
                .chain(remarks.clone());
            let blocks = [
                lead.into(),
                format!("{caption}\n{input}"),
                outcome,
                picture,
                remarks.collect::<Vec<_>>().join("\n"),
            ];
            let blocks =
                blocks.iter().map(|block| block.trim_end()).filter(|block| !block.is_empty());
            blocks.collect::<Vec<_>>().join("\n\n")
        };
        let room = SCREEN - self.lines_after;
        let fits = |text: &String| text.lines().count() <= room;
        let whole =
            with(report.causes.first().and_then(|cause| cause.evidence.as_ref()), Some(usize::MAX));
        if fits(&whole) {
            return whole;
        }
        let tight = |picture_lines| with(None, picture_lines).replace("\n\n", "\n");
        let shorter = (1..room).rev().map(|lines| with(None, Some(lines)));
        shorter.chain([tight(Some(0)), with(None, None)]).find(fits).unwrap_or_else(|| tight(None))
    }
}

fn lead(report: &Report, failure: &TestRun, is_diagnosed: bool) -> String {
    let verdict = show::verdict(failure.verdict.code());
    console::wrapped(&match report.causes.first() {
        Some(Finding { id, text, .. }) => tr!("verdict-and-cause", verdict, id, text),
        None if is_diagnosed => tr!("verdict-without-cause", verdict),
        None => tr!("verdict-without-time", verdict),
    })
}

/// A remark on the first sample that the program fails, since a student can check a sample by hand.
fn failed_sample(
    problem: &Problem,
    program: &dyn Runnable,
    shown: &TestRun,
) -> Result<Option<String>> {
    let mut samples = problem.samples().collect::<Result<Vec<_>>>()?;
    let shown_place = samples.iter().position(|sample| sample.input == shown.test.input);
    if let Some(place) = shown_place {
        samples.truncate(place);
    }
    for result in problem.runs_on(program, samples.into_iter().map(Ok)) {
        let result = result?;
        if result.has_failed() {
            return Ok(Some(match (&problem.kind, result.wrong_case()) {
                (_, Some(case)) => tr!("fails-sample-at", case = case.on_one_line()),
                (Kind::BuiltIn { .. }, None) => tr!("fails-sample", code = result.verdict.code()),
                (Kind::Own { .. }, None) => {
                    tr!("fails-named-sample", name = inert(&result.test.name))
                }
            }));
        }
    }
    // In a problem of the user's own, the input's caption has named the sample already.
    Ok(match problem.kind {
        Kind::BuiltIn { .. } if shown_place.is_some() => Some(tr!("is-the-sample")),
        _ => None,
    })
}

/// `None` if the deadline is why a job has failed.
pub fn unless_late<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.downcast_ref(), Some(RunError::Deadline)) => Ok(None),
        result => result.map(Some),
    }
}
