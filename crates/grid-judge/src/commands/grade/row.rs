//! What counts for one student.

use super::mark::Mark;
use super::marking::Graded;
use crate::class::Student;
use crate::program::Project;

pub struct Row<'a> {
    pub student: &'a Student,
    /// The result of each of their programs, once it is known.
    pub all: Vec<Option<Graded>>,
}

impl<'a> Row<'a> {
    pub fn new(student: &'a Student) -> Self {
        Self { student, all: student.programs.iter().map(|_| None).collect() }
    }

    pub fn is_done(&self) -> bool {
        self.all.iter().all(Option::is_some)
    }

    pub fn programs(&self) -> impl Iterator<Item = &Graded> {
        self.all.iter().flatten()
    }

    /// The place of the program with the highest mark, and of the first by name among equals.
    pub fn best(&self) -> Option<usize> {
        // One that could not be judged might have been the best, unless another has full marks.
        let rank = |graded: &Graded| match graded.mark.as_ref().map(Mark::total) {
            Some(mark) => (mark == 100, false, mark),
            None => (false, true, 0),
        };
        (0..self.all.len()).rev().max_by_key(|&place| self.all[place].as_ref().map(rank))
    }

    pub fn counted(&self) -> Option<(&Project, &Graded)> {
        let place = self.best()?;
        Some((&self.student.programs[place], self.all[place].as_ref()?))
    }

    /// `None` if their program could not be judged.
    pub fn mark(&self) -> Option<u32> {
        self.counted().map_or(Some(0), |(_, graded)| graded.mark.as_ref().map(Mark::total))
    }

    pub fn verdict(&self) -> String {
        self.counted().map_or("none".into(), |(_, graded)| graded.report.verdict.to_string())
    }

    /// What was not read, or else why there is no program, if there is none.
    pub fn notes(&self) -> Vec<String> {
        const MOST: usize = 5;
        let Student { programs, files, unread, .. } = self.student;
        let mut notes: Vec<_> = unread.iter().take(MOST).cloned().collect();
        if programs.is_empty() && unread.is_empty() {
            let more = if files.len() > MOST { ", …" } else { "" };
            notes.push(match &files[..files.len().min(MOST)] {
                [] => "no program was handed in".into(),
                some => {
                    format!(
                        "no program was found, in a language that is judged, in: {}{more}",
                        some.join(", ")
                    )
                }
            });
        }
        notes
    }
}
