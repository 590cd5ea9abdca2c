//! Faults in the form of the output, which hide any in the answers.

use anyhow::Result;
use grid_messages::tr;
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
    Ok((2 * right > TRIES).then(|| Finding::new(Id::OneCaseOnly, tr!("one-case-only"))))
}

/// Faults that other inputs than the one on show have had, each with a small case that has it.
pub fn form_elsewhere(experiments: &Experiments, reading: &ParsedOutput) -> Result<Vec<Finding>> {
    let mut singles = experiments.some(10 * PROBE).to_vec();
    singles.sort_by_cached_key(|case| experiments.runner.problem.weigh(case));
    let mut faults = Vec::new();
    for fault in form(reading) {
        let mut example = experiments.some(PROBE * PROBE);
        for cases in singles.chunks(1).step_by(10) {
            let run = experiments.run(cases, 4)?;
            // Words of the program's own can be learnt only from many answers at once.
            let has_it = match experiments.read(cases, &run) {
                Some(reading) => form(&reading).iter().any(|found| found.id == fault.id),
                None => fault.id == Id::Wording && matches!(run.verdict, Verdict::WrongAnswer(_)),
            };
            if has_it {
                example = cases;
                break;
            }
        }
        faults.push(Finding { example: Some(example.into()), ..fault });
    }
    Ok(faults)
}

pub fn form(ParsedOutput { misworded, extra, .. }: &ParsedOutput) -> Vec<Finding> {
    let shown = |line: &str| excerpt(line).replace('\u{feff}', "<BOM>");
    let wording = misworded.iter().map(|(line, answer)| {
        let text = tr!("misworded", line = shown(line), answer);
        Finding::new(Id::Wording, text)
    });
    let extra = extra.iter().map(|line| {
        let text = if line.is_empty() {
            tr!("extra-empty-line")
        } else {
            tr!("extra-line", line = shown(line))
        };
        Finding::new(Id::ExtraOutput, text)
    });
    wording.chain(extra).collect()
}
