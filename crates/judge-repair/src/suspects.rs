//! The lines that are worth a look, where no fix was found.

use std::collections::BTreeSet;

use grid_messages::tr;

use super::oracle::Clues;

/// A line that may hold the mistake, and why.
pub struct Suspect {
    /// From 1.
    pub line: u32,
    /// The evidence, as a clause.
    pub why: String,
}

/// Up to three, the likeliest first. That some edit of a line cures some failures is no evidence.
pub fn of(clues: &Clues) -> Vec<Suspect> {
    let error = clues.error_line.filter(|&line| line > 0);
    let error = error.map(|line| Suspect { line, why: tr!("first-error") });
    let named = clues.findings.iter().filter(|finding| finding.is_cause).filter_map(|finding| {
        Some(Suspect { line: finding.line?, why: tr!("see-cause", id = finding.name) })
    });
    let mut lines = BTreeSet::new();
    error.into_iter().chain(named).filter(|suspect| lines.insert(suspect.line)).take(3).collect()
}
