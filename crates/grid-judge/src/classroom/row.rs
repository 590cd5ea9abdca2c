//! One student's results, and which of their programs counts.

use grid_messages::{listed, tr};
use judge_runner::Project;
use judge_runner::text::inert;

use super::export::Student;
use super::marking::{Graded, NoMark};
use super::steadiness::Variation;

pub struct Row<'a> {
    pub student: &'a Student,
    /// The result of each of their programs, once it is known.
    pub all: Vec<Option<Graded>>,
}

impl Graded {
    pub fn percent(&self) -> Option<u32> {
        Some(self.score.as_ref().ok()?.percent())
    }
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

    /// The index of the program with the highest mark. Among equals it is the first by name.
    pub fn best(&self) -> Option<usize> {
        // A program that could not be judged might have been the best, unless another has full
        // marks.
        let rank = |graded: &Graded| {
            let is_unjudged = matches!(graded.score, Err(NoMark::OurFailure | NoMark::Misread));
            (graded.percent() == Some(100), is_unjudged, graded.percent())
        };
        (0..self.all.len()).rev().max_by_key(|&place| self.all[place].as_ref().map(rank))
    }

    /// The program that counts, with its result.
    pub fn counted(&self) -> Option<(&Project, &Graded)> {
        let place = self.best()?;
        Some((&self.student.programs[place], self.all[place].as_ref()?))
    }

    /// The student's mark. `None` if a better program may lie in what could not be read or judged.
    pub fn percent(&self) -> Option<u32> {
        let percent = self.counted()?.1.percent()?;
        (percent == 100 || self.student.unread.is_empty()).then_some(percent)
    }

    /// Why another run may give another mark. Short of full marks, any of the student's programs
    /// may be the best next time, so all are considered.
    pub fn variation(&self) -> Option<Variation> {
        let best = self.counted()?.1;
        if best.percent() == Some(100) {
            best.variation
        } else {
            self.programs().find_map(|one| one.variation)
        }
    }

    pub fn verdict(&self) -> String {
        self.counted().map_or("none".into(), |(_, graded)| graded.report.verdict.to_string())
    }

    /// Why the mark is missing or may change.
    pub fn notes(&self) -> Vec<String> {
        /// The most files that are named, so that the notes stay short.
        const MOST: usize = 5;
        let Student { files, unread, .. } = self.student;
        let mut notes: Vec<_> = unread.iter().take(MOST).cloned().collect();
        match self.counted().map(|(project, graded)| (inert(&project.main().path), &graded.score)) {
            Some((path, Err(NoMark::Unread))) => {
                notes.push(tr!("may-be-misread", path));
            }
            Some((_, Err(NoMark::Misread))) => {
                let causes =
                    self.counted().into_iter().flat_map(|(_, graded)| &graded.report.causes);
                notes.extend(causes.map(|cause| cause.text.trim_end_matches(['.', '。']).into()));
            }
            Some((path, Err(NoMark::OurFailure))) => {
                notes.push(tr!("could-not-be-judged", path));
            }
            None if files.is_empty() && notes.is_empty() => {
                notes.push(tr!("nothing-handed-in"));
            }
            None if notes.is_empty() => {
                let mut names: Vec<_> = files.iter().map(String::as_str).take(MOST).collect();
                if files.len() > MOST {
                    names.push("…");
                }
                notes.push(tr!("no-program-found", files = listed(names)));
            }
            _ => {}
        }
        match self.variation() {
            Some(Variation::Output) => notes.push(tr!("varies")),
            Some(Variation::Time) => notes.push(tr!("near-the-limit")),
            None => {}
        }
        notes
    }
}
