//! The files that `grade` is asked to write.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use grid_messages::cli::{Label, tell};
use judge_runner::{files, text};

use super::export::{Class, Platform};
use super::gradebook::Gradebook;
use super::mark::Scale;
use super::marking::Marker;
use super::pages::{self, Page};
use super::revision::{Notes, Revision};
use super::row::Row;
use super::spreadsheets::{PROGRAMS, STUDENTS};
use super::{feedback, spreadsheets};
use crate::storage::csv_file;
use crate::storage::saving::{self, Claims};

#[derive(clap::Args)]
#[group(skip)]
pub struct OutputArgs {
    /// Write a spreadsheet with a row and a mark for each student
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// Have --marks write this CSV from the platform, with the marks filled in
    #[arg(long, value_name = "SHEET", requires_all = ["marks", "column"])]
    gradebook: Option<PathBuf>,
    /// The heading of the gradebook's column for the marks
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// The heading of the gradebook's column with the students' ids, names or groups
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    id_column: Option<String>,
    /// The points that full marks are worth [default: the gradebook's maximum, or else 100]
    #[arg(long, value_name = "N", value_parser = points)]
    out_of: Option<f64>,
    /// Write a page for each student into this folder, or into a zip if the name ends in .zip
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Write a spreadsheet with a row for each program
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

/// The outputs, once it is known that writing them loses nothing.
pub struct Outputs<'a> {
    args: &'a OutputArgs,
    gradebook: Option<Gradebook>,
    platform: Platform,
    page_names: Vec<String>,
    pub scale: Scale,
}

fn points(text: &str) -> Result<f64> {
    csv_file::number(text)
        .filter(|points| (0.01..=1e9).contains(points))
        .context("it must be a number from 0.01")
}

impl OutputArgs {
    pub fn sheets(&self) -> Vec<&Path> {
        [&self.marks, &self.gradebook].into_iter().flatten().map(PathBuf::as_path).collect()
    }

    /// Where the marks and the pages lie, or are to lie: the nearest folder of each that exists.
    pub fn folders(&self) -> Vec<PathBuf> {
        let all = [&self.marks, &self.gradebook, &self.csv, &self.feedback].into_iter().flatten();
        let nearest = |path: &PathBuf| {
            std::path::absolute(path)
                .ok()?
                .ancestors()
                .find(|place| place.is_dir())
                .map(Path::to_owned)
        };
        all.filter_map(nearest).collect()
    }

    pub fn has_feedback(&self) -> bool {
        self.feedback.is_some()
    }

    /// Checks the outputs before any grading, so that a sheet that does not fit, or a file that
    /// would be lost, is reported at once.
    pub fn check(&self, class: &Class, claims: Claims) -> Result<Outputs<'_>> {
        let mut outputs = Outputs {
            args: self,
            gradebook: None,
            platform: class.platform,
            page_names: feedback::page_names(&class.students),
            scale: Scale(self.out_of.unwrap_or(100.0)),
        };
        if let (Some(path), Some(column)) = (&self.gradebook, &self.column) {
            outputs.open_gradebook(path, column, class)?;
        }
        self.claim_files(&outputs, claims)?;
        Ok(outputs)
    }

    /// Fails if writing any of the `outputs` would destroy an input, or a file that no earlier run
    /// has written.
    fn claim_files(&self, outputs: &Outputs, mut claims: Claims) -> Result<()> {
        let mut claim = |option, path: &Path, is_ours: bool| {
            let is_the_gradebook =
                self.gradebook.as_ref().is_some_and(|sheet| saving::is_same(sheet, path));
            let is_misused = is_the_gradebook && option != "--marks";
            ensure!(!is_misused, saving::refusal(option, path, "it is the gradebook"));
            if is_ours {
                return claims.rewrite(option, path);
            }
            claims.write(option, path)?;
            ensure!(
                is_blank(path),
                saving::refusal(option, path, "it holds something else, which would be lost")
            );
            Ok(())
        };
        if let Some(path) = &self.marks {
            claim("--marks", path, outputs.holds_marks(path))?;
        }
        if let Some(path) = &self.csv {
            claim("--csv", path, holds_programs(path))?;
        }
        match &self.feedback {
            Some(zip) if is_zip(zip) => claim("--feedback", zip, holds_pages(zip))?,
            Some(folder) => {
                for page in outputs.page_names.iter().map(|name| folder.join(name)) {
                    claim("--feedback", &page, holds_pages(&page))?;
                }
            }
            None => {}
        }
        Ok(())
    }
}

impl Outputs<'_> {
    /// Reads the gradebook at `path`, and takes the scale from it unless `--out-of` was given.
    fn open_gradebook(&mut self, path: &Path, column: &str, class: &Class) -> Result<()> {
        let bytes = files::read(path)?;
        let name = match text::guessed_encoding(&bytes) {
            Some(guess) => format!("{}, read as {}", text::shown(path), guess.name()),
            None => text::shown(path),
        };
        let book = Gradebook::new(bytes, column, self.args.id_column.as_deref(), class)
            .with_context(|| name.clone())?;
        if let Some(given) = self.args.out_of {
            if let Ok(Some(most)) = book.maximum()
                && given > most
            {
                let warning =
                    format!("its maximum is {most}, and a platform may skip a higher mark");
                tell(Label::Warning, format_args!("{name}: {warning}"));
            }
        } else if let Some(most) = book.maximum().with_context(|| name.clone())? {
            self.scale = Scale(most);
        }
        for warning in &book.warnings {
            tell(Label::Warning, format_args!("{name}: {warning}"));
        }
        self.gradebook = Some(book);
        Ok(())
    }

    /// Writes the results that are ready among `rows`, which are the whole class. What the files
    /// hold of other students stays. One file that fails does not keep the others from being
    /// written.
    pub fn write(&self, marker: &Marker, rows: &[Row]) -> Result<()> {
        let OutputArgs { marks, csv, feedback, .. } = self.args;
        let mut written = Vec::new();
        if let Some(path) = marks {
            written.push(self.write_marks(path, rows));
        }
        if let Some(path) = csv {
            written.push(write_programs(path, marker, rows));
        }
        if let Some(path) = feedback {
            written.push(self.write_pages(path, marker, rows));
        }
        // The sheet and the pages mostly give the same notes, so each note is told only once.
        let mut told = Vec::new();
        for notes in written.iter().flatten() {
            for note in notes {
                if !told.contains(&note) {
                    tell(Label::Note, note);
                    told.push(note);
                }
            }
        }
        for result in written {
            result?;
        }
        Ok(())
    }

    /// Writes the pages again, with their fixes.
    pub fn add_fixes(&self, marker: &Marker, rows: &[Row]) -> Result<()> {
        let Some(path) = &self.args.feedback else { return Ok(()) };
        self.write_pages(path, marker, rows).map(drop)
    }

    fn write_marks(&self, path: &Path, rows: &[Row]) -> Result<Notes> {
        let path = place(path, rows, |path| self.holds_marks(path));
        let earlier = contents(&path).unwrap_or_default();
        let mut revision = Revision::default();
        let done = rows.iter().enumerate().filter(|(_, row)| row.is_done());
        let bytes = if let Some(book) = &self.gradebook {
            if STUDENTS.fits(&earlier) && !book.is_copied_in(earlier.clone()) {
                revision
                    .changes
                    .push("the gradebook takes the place of a sheet of students".into());
            }
            let marks =
                done.filter_map(|(place, row)| Some((place, self.scale.of(row.percent()?))));
            book.filled(marks, earlier, &mut revision)
        } else {
            let records = done.map(|(_, row)| spreadsheets::of_student(row, self.scale));
            STUDENTS.sheet(&earlier, records.collect(), &mut revision)?
        };
        revision.save(&path, &bytes)
    }

    fn write_pages(&self, path: &Path, marker: &Marker, rows: &[Row]) -> Result<Notes> {
        let done = self.page_names.iter().zip(rows).filter(|(_, row)| row.is_done());
        let pages = done.map(|(name, row)| Page {
            student: &row.student.name,
            name,
            html: feedback::page(marker, row, self.scale),
        });
        if is_zip(path) {
            return pages::write_zip(&place(path, rows, holds_pages), self.platform, pages);
        }
        let has_earlier = self.page_names.iter().any(|name| path.join(name).exists());
        let folder =
            if rows.iter().all(Row::is_done) || !has_earlier { path.into() } else { aside(path) };
        pages::write_folder(&folder, self.platform, pages)
    }

    fn holds_marks(&self, path: &Path) -> bool {
        contents(path).is_some_and(|bytes| {
            STUDENTS.fits(&bytes)
                || self.gradebook.as_ref().is_some_and(|book| book.is_copied_in(bytes))
        })
    }
}

fn write_programs(path: &Path, marker: &Marker, rows: &[Row]) -> Result<Notes> {
    let path = place(path, rows, holds_programs);
    let mut revision = Revision::default();
    let records = rows
        .iter()
        .flat_map(Row::programs)
        .map(|graded| spreadsheets::of_program(marker.problem, graded));
    let sheet = PROGRAMS.sheet(
        &contents(&path).unwrap_or_default(),
        records.collect::<Result<_>>()?,
        &mut revision,
    )?;
    // This sheet has counts of tests in place of marks, so its notes must say what the numbers are.
    for note in revision.changes.iter_mut().chain(&mut revision.notes) {
        note.push_str(" (tests passed)");
    }
    revision.save(&path, &sheet)
}

/// Where to write: at `path`, or else beside it. A file at `path` is kept if this run is
/// incomplete, or if the file has turned into something else while the class was graded.
fn place(path: &Path, rows: &[Row], is_ours: impl Fn(&Path) -> bool) -> PathBuf {
    let is_whole = rows.iter().all(Row::is_done);
    if is_blank(path) || is_whole && is_ours(path) { path.into() } else { aside(path) }
}

/// A free name beside `path` for this run's results. The user is told of it.
fn aside(path: &Path) -> PathBuf {
    let other = saving::beside(path, "partial", |name| !name.exists());
    let [kept, new] = [path, &other].map(text::shown);
    tell(
        Label::Note,
        format_args!("{kept} is kept as it was, and this run's results are in {new}"),
    );
    other
}

fn is_zip(place: &Path) -> bool {
    place.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

fn is_blank(path: &Path) -> bool {
    path.metadata().map_or(true, |facts| facts.len() == 0 && !facts.is_dir())
}

fn contents(path: &Path) -> Option<Vec<u8>> {
    if path.is_file() { fs::read(path).ok() } else { None }
}

fn holds_programs(path: &Path) -> bool {
    contents(path).is_some_and(|bytes| PROGRAMS.fits(&bytes))
}

/// Whether `bytes` are a page or a sheet that the judge has written.
pub fn is_output(bytes: &[u8]) -> bool {
    feedback::is_page(bytes) || spreadsheets::is_own_sheet(bytes)
}

/// Whether `path` is a feedback page, or a zip of nothing but such pages.
fn holds_pages(path: &Path) -> bool {
    if is_zip(path) { pages::in_zip(path).is_some() } else { pages::is_page(path) }
}
