//! The lines that are worth a look, where no fix was found.

use grid_messages::tr;

use crate::clues::Clues;

const MOST: usize = 3;

/// A line that may hold the mistake, and why.
pub struct Suspect {
    /// From 1.
    pub line: u32,
    /// The evidence, as a clause.
    pub why: String,
}

/// The compiler's first error, and the lines that causes name. The search adds none: an edit that
/// cures some failures is often far from the mistake.
pub fn of(clues: &Clues) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    if let Some(line @ 1..) = clues.error_line() {
        suspects.push(Suspect { line, why: tr!("first-error") });
    }
    for cause in clues.findings.iter().filter(|finding| finding.is_cause) {
        if let Some(line) = cause.line
            && suspects.iter().all(|known| known.line != line)
        {
            suspects.push(Suspect { line, why: tr!("see-cause", id = cause.name) });
        }
    }
    suspects.truncate(MOST);
    suspects
}
