//! Faults in the form of the output, which hide any in the answers.

use anyhow::Result;
use grid_problems::ParsedOutput;
use judge_runner::Verdict;
use judge_runner::text::excerpt;

use super::experiments::Experiments;
use crate::diagnosis::{Finding, Id, symptoms};

const PROBE: usize = 30;

/// Whether it prints nothing at all, whatever else it does.
pub fn silence(experiments: &Experiments) -> Result<Option<Finding>> {
    let run = experiments.run(experiments.some(PROBE), 4)?;
    let has_ended = matches!(run.verdict, Verdict::WrongAnswer(_));
    Ok((has_ended && run.output.trim().is_empty()).then(symptoms::no_output))
}

/// Whether it gives one answer to many cases, whichever comes first.
pub fn one_case_only(experiments: &Experiments) -> Result<Option<Finding>> {
    const TRIES: usize = 10;
    let (mut right, problem) = (0, experiments.runner.problem);
    for cases in experiments.light.chunks(PROBE).take(TRIES) {
        let Some(reading) = experiments.read(&cases[..1], &experiments.run(cases, 4)?) else {
            return Ok(None);
        };
        right += usize::from(reading.answers[0] == (problem.answer)(&cases[0]));
    }
    Ok((2 * right > TRIES).then(|| {
        Finding::new(
            Id::OneCaseOnly,
            "It answers the first case and stops. An input holds many: put the reading and the \
             answer in a loop that ends at `0 0 0`.",
        )
    }))
}

/// Faults that other inputs than the one on show have had, each with a small case that has it.
pub fn form_elsewhere(experiments: &Experiments, reading: &ParsedOutput) -> Result<Vec<Finding>> {
    let mut faults = Vec::new();
    for fault in form(reading) {
        let mut example = experiments.some(PROBE * PROBE);
        for cases in experiments.some(PROBE).chunks(1) {
            let found = experiments
                .read(cases, &experiments.run(cases, 4)?)
                .as_ref()
                .map(form)
                .unwrap_or_default();
            if found.iter().any(|found| found.id == fault.id) {
                example = cases;
                break;
            }
        }
        faults.push(Finding { example: Some(example.into()), ..fault });
    }
    Ok(faults)
}

pub fn form(ParsedOutput { misworded, extra, .. }: &ParsedOutput) -> Vec<Finding> {
    let shown = |line: &str| excerpt(line).replace('\u{feff}', "<byte-order mark>");
    let wording = misworded.iter().map(|(line, answer)| {
        let text = format!(
            "It prints `{}` where the judge wants exactly `{answer}` on a line of its own. Copy the \
             statement's words, letter for letter.",
            shown(line)
        );
        Finding::new(Id::Wording, text)
    });
    let extra = extra.iter().map(|line| {
        let example = if line.is_empty() { "an empty line".into() } else { format!("`{}`", shown(line)) };
        let text = format!(
            "It prints more than the answers, such as {example}. A judge compares all \
             of standard output: remove prompts, labels and debug lines, and print nothing for `0 0 0`."
        );
        Finding::new(Id::ExtraOutput, text)
    });
    wording.chain(extra).collect()
}
