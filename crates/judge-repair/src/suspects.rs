//! The lines that are worth a look, where no fix was found.

use std::collections::{BTreeMap, BTreeSet};

use super::diff::{self, Change};
use super::oracle::Clues;
use super::queue::Candidate;
use judge_runner::text::excerpt;

/// Many an edit cures a smaller share of the faults by chance.
const LEAST_GAIN: f32 = 0.8;

/// A line that may hold the mistake, and why.
pub struct Suspect {
    /// From 1.
    pub line: u32,
    /// The evidence, as a clause.
    pub why: String,
}

/// For each line, the single edit there that cures the most: its gain, and the source with it.
#[derive(Default)]
pub struct Leads(BTreeMap<u32, (f32, String)>);

impl Leads {
    pub fn note(&mut self, candidate: &Candidate) {
        let best = self.0.get(&candidate.line).map_or(LEAST_GAIN, |lead| lead.0);
        if candidate.edits == 1 && candidate.gain() > best {
            self.0.insert(candidate.line, (candidate.gain(), candidate.text.clone()));
        }
    }

    /// Up to three, the likeliest first. `start` is the source that the search began with.
    pub fn suspects(self, start: &str, clues: &Clues) -> Vec<Suspect> {
        let error = clues.error_line.filter(|&line| line > 0);
        let error =
            error.map(|line| Suspect { line, why: "the compiler's first error is here".into() });
        let named = clues.findings.iter().filter_map(|finding| {
            Some(Suspect { line: finding.line?, why: format!("see `{}` above", finding.name) })
        });
        let mut leads: Vec<_> = self.0.into_values().collect();
        leads.sort_by(|one, other| other.0.total_cmp(&one.0));
        let leads = leads.into_iter().filter_map(|(gain, text)| {
            let Change { line, before, after } = diff::changes(start, &text).into_iter().next()?;
            let edit = match (before, after.map(|after| excerpt(after.trim()))) {
                (Some(_), Some(after)) => format!("changing it to `{after}`"),
                (None, Some(after)) => format!("adding `{after}` before it"),
                (_, None) => "taking it from here".into(),
            };
            let why = format!(
                "{edit} cures {:.0}% of the faults on small inputs, but is no fix",
                100.0 * gain
            );
            Some(Suspect { line, why })
        });
        let mut lines = BTreeSet::new();
        error
            .into_iter()
            .chain(named)
            .chain(leads)
            .filter(|suspect| lines.insert(suspect.line))
            .take(3)
            .collect()
    }
}
