//! What a run changes in a file that an earlier run, or the teacher, has put marks in.

use std::fs;
use std::path::Path;

use anyhow::Result;
use judge_runner::text::{excerpt, inert, shown};

use crate::storage::csv_file::number;
use crate::storage::saving;

/// What the teacher is to be told of a file that was written.
pub type Notes = Vec<String>;

/// The marks that writing one file changes, and the notes on it.
#[derive(Default)]
pub struct Revision {
    /// A line for each mark that is replaced by another. The earlier file must then be kept.
    pub changes: Vec<String>,
    /// What else the teacher should know.
    pub notes: Vec<String>,
}

impl Revision {
    /// Whether a student's `new` result is to replace the `old` one. It records any change. A
    /// missing mark is an empty string, and never replaces a mark.
    pub fn replaces(&mut self, student: &str, old: &str, new: &str) -> bool {
        let student = inert(student);
        let old = excerpt(old.trim());
        // Moodle writes a dash for no mark.
        if old.is_empty() || old == "-" {
            return true;
        }
        if new.is_empty() {
            self.notes
                .push(format!("{student} has no mark in this run, and keeps the earlier {old}"));
            return false;
        }
        if number(&old) != number(new) {
            self.changes.push(format!("{student}: {old} becomes {new}"));
        }
        true
    }

    /// Writes the file. If a mark changes, the earlier file is first copied to a name beside it.
    pub fn save(self, path: &Path, bytes: &[u8]) -> Result<Notes> {
        let mut kept = None;
        if !self.changes.is_empty() && path.is_file() {
            let copy = saving::beside(path, "earlier", |name| !name.exists());
            saving::save_like(&copy, fs::read(path)?, path)?;
            kept = Some(format!("the earlier {} is kept as {}", shown(path), shown(&copy)));
        }
        saving::save(path, bytes)?;
        Ok(self.told_with(kept))
    }

    /// The notes, and then the changes. If there is a change, `kept` follows, which says where the
    /// earlier marks are.
    pub fn told_with(self, kept: Option<String>) -> Notes {
        let Self { mut changes, notes } = self;
        if !changes.is_empty() {
            changes.extend(kept);
        }
        [notes, changes].concat()
    }
}

#[test]
fn only_a_mark_that_is_lost_is_a_change() {
    let mut revision = Revision::default();
    let marks = [("", "5"), ("-", "5"), ("2,50", "2.5"), ("90.00", "25"), ("late", "0"), ("7", "")];
    assert_eq!(
        marks.map(|(old, new)| revision.replaces("A", old, new)),
        [true, true, true, true, true, false]
    );
    assert_eq!(revision.changes, ["A: 90.00 becomes 25", "A: late becomes 0"]);
    assert_eq!(revision.notes.len(), 1);
}
