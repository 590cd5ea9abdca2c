//! The files that `grade` is asked to write.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::gradebook::Gradebook;
use super::row::Row;
use super::{feedback, sheet};
use crate::class::Student;
use crate::console::{self, inert};
use crate::exam::Exam;
use crate::files;

#[derive(clap::Args)]
#[group(skip)]
pub struct Outputs {
    /// Write a spreadsheet with a row and a mark for each student
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// Have --marks write this CSV from the platform, with the marks filled in
    #[arg(long, value_name = "SHEET", requires_all = ["marks", "column"])]
    gradebook: Option<PathBuf>,
    /// The heading of the gradebook's column for the marks
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// The points that full marks are worth in the gradebook
    #[arg(long, value_name = "N", default_value_t = 100, requires = "gradebook", value_parser = clap::value_parser!(u32).range(1..))]
    out_of: u32,
    /// Write a page for each student into this folder, or into a zip if the name ends in .zip
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Write a spreadsheet with a row for each program
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl Outputs {
    pub fn paths(&self) -> Vec<&Path> {
        [&self.marks, &self.gradebook, &self.feedback, &self.csv]
            .into_iter()
            .flatten()
            .map(PathBuf::as_path)
            .collect()
    }

    /// Fails now, and not after the whole class, if a file is still open in Excel or a sheet does not fit.
    pub fn prepare(&self, class: &Path, students: &[Student]) -> Result<Option<Gradebook>> {
        let folder = self.feedback.as_ref().filter(|place| !feedback::is_zip(place));
        for path in [&self.marks, &self.feedback, &self.csv].into_iter().flatten() {
            let cannot = || format!("cannot write {}", inert(&path.display().to_string()));
            ensure!(
                !same_file::is_same_file(path, class).unwrap_or(false),
                "{}: it is the class",
                cannot()
            );
            if Some(path) == folder {
                fs::create_dir_all(path).with_context(cannot)?;
            } else if path.exists() {
                File::options().append(true).open(path).with_context(cannot)?;
            } else {
                files::write(path, "")?;
                fs::remove_file(path)?;
            }
        }
        let sheet = self.gradebook.as_ref().zip(self.column.as_ref());
        sheet.map(|(path, column)| Gradebook::read(path, column, students)).transpose()
    }

    /// Writes what is done of `rows`, which are the whole class.
    pub fn write(
        &self,
        exam: &dyn Exam,
        rows: &[Row],
        gradebook: Option<&Gradebook>,
    ) -> Result<()> {
        let done: Vec<_> = rows.iter().filter(|row| row.is_done()).collect();
        let marks = self.marks.as_ref().map(|path| match gradebook {
            Some(gradebook) => files::write(path, self.fill(gradebook, rows)),
            None => files::write(path, sheet::of_students(&done)?),
        });
        let reports = rows.iter().flat_map(Row::programs).map(|graded| &graded.report);
        let programs =
            self.csv.as_ref().map(|path| files::write(path, sheet::of_programs(reports)?));
        let pages = self.feedback.as_ref().map(|place| feedback::write(place, exam, &done));
        // One that fails does not keep the others from being written.
        [marks, programs, pages].into_iter().flatten().collect()
    }

    fn fill(&self, gradebook: &Gradebook, rows: &[Row]) -> Vec<u8> {
        let done = rows.iter().enumerate().filter(|(_, row)| row.is_done());
        let marks: Vec<_> = done.filter_map(|(place, row)| Some((place, row.mark()?))).collect();
        for &(place, mark) in marks.iter().filter(|(place, _)| !gradebook.has(*place)) {
            let Student { name, id, .. } = rows[place].student;
            let who = inert(format!("{name} {id}").trim_end());
            console::tell(
                "warning",
                format_args!(
                    "the gradebook has no one row for {who}, so enter their {mark} yourself"
                ),
            );
        }
        let scaled =
            |(place, mark): (_, u32)| (place, f64::from(mark) * f64::from(self.out_of) / 100.0);
        gradebook.filled(marks.into_iter().map(scaled))
    }
}
