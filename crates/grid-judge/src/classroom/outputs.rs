//! The files that `grade` is asked to write.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use grid_messages::cli::{Label, tell};
use judge_runner::{MIB, files, text};

use super::gradebook::{self, Gradebook};
use super::mark::Scale;
use super::marking::Marker;
use super::row::Row;
use super::{feedback, spreadsheets};
use crate::classroom::Class;
use crate::storage::archive::{Archive, EntryKind};
use crate::storage::saving::Claims;
use crate::storage::{archive, saving};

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
    page_names: Vec<String>,
    pub scale: Scale,
}

fn points(text: &str) -> Result<f64> {
    gradebook::number(text)
        .filter(|points| (0.01..=1e9).contains(points))
        .context("it must be a number from 0.01")
}

impl OutputArgs {
    pub fn sheets(&self) -> Vec<&Path> {
        [&self.marks, &self.gradebook].into_iter().flatten().map(PathBuf::as_path).collect()
    }

    /// Fails now, and not after the whole class, if a sheet does not fit or a file would be lost.
    pub fn check(&self, class: &Class, mut claims: Claims) -> Result<Outputs<'_>> {
        let mut outputs = Outputs {
            args: self,
            gradebook: None,
            page_names: feedback::page_names(&class.students),
            scale: Scale(self.out_of.unwrap_or(100.0)),
        };
        if let (Some(path), Some(column)) = (&self.gradebook, &self.column) {
            let named = || text::shown(path);
            let book = Gradebook::new(files::read(path)?, column, self.id_column.as_deref(), class)
                .with_context(named)?;
            if self.out_of.is_none() {
                outputs.scale = book.maximum().with_context(named)?.map_or(outputs.scale, Scale);
            }
            book.warnings.iter().for_each(|warning| tell(Label::Warning, warning));
            outputs.gradebook = Some(book);
        }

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
        Ok(outputs)
    }
}

impl Outputs<'_> {
    /// Writes what is done of `rows`, which are the whole class. One file that fails does not keep the
    /// others from being written.
    pub fn write(&self, marker: &Marker, rows: &[Row]) -> Result<()> {
        let is_whole = rows.iter().all(Row::is_done);
        let marks = self.args.marks.as_ref().map(|path| {
            saving::save(&place(path, is_whole, |path| self.holds_marks(path)), self.marks(rows)?)
        });
        let programs = self.args.csv.as_ref().map(|path| {
            let sheet = spreadsheets::of_programs(rows.iter().flat_map(Row::programs))?;
            saving::save(&place(path, is_whole, holds_programs), sheet)
        });
        marks.into_iter().chain(programs).chain([self.write_pages(marker, rows)]).collect()
    }

    pub fn write_pages(&self, marker: &Marker, rows: &[Row]) -> Result<()> {
        let Some(path) = &self.args.feedback else { return Ok(()) };
        let is_whole = rows.iter().all(Row::is_done);
        let done = self.page_names.iter().zip(rows).filter(|(_, row)| row.is_done());
        let pages: Vec<_> =
            done.map(|(name, row)| (name, feedback::page(marker, row, self.scale))).collect();
        if is_zip(path) {
            let zip = archive::zipped(
                pages.iter().map(|(name, page)| ((*name).clone(), page.as_bytes())),
            )?;
            return saving::save(&place(path, is_whole, holds_pages), zip);
        }
        let has_earlier = self.page_names.iter().any(|name| path.join(name).exists());
        let folder = if is_whole || !has_earlier { path.clone() } else { aside(path) };
        pages.iter().try_for_each(|(name, page)| saving::save(&folder.join(name), page))
    }

    fn marks(&self, rows: &[Row]) -> Result<Vec<u8>> {
        let done = rows.iter().enumerate().filter(|(_, row)| row.is_done());
        match &self.gradebook {
            Some(book) => Ok(book.filled(
                done.filter_map(|(place, row)| Some((place, self.scale.of(row.percent()?)))),
            )),
            None => {
                spreadsheets::of_students(&done.map(|(_, row)| row).collect::<Vec<_>>(), self.scale)
            }
        }
    }

    fn holds_marks(&self, path: &Path) -> bool {
        contents(path).is_some_and(|bytes| {
            spreadsheets::has_headings(&bytes, spreadsheets::STUDENTS)
                || self.gradebook.as_ref().is_some_and(|book| book.is_copied_in(bytes))
        })
    }
}

/// `path`, unless what is there is a fuller result, or was changed while the class was graded.
fn place(path: &Path, is_whole: bool, is_ours: impl Fn(&Path) -> bool) -> PathBuf {
    if is_blank(path) || is_whole && is_ours(path) { path.into() } else { aside(path) }
}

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
    contents(path).is_some_and(|bytes| spreadsheets::has_headings(&bytes, spreadsheets::PROGRAMS))
}

/// Whether it is a page, or a zip of nothing else.
fn holds_pages(path: &Path) -> bool {
    if !is_zip(path) {
        return contents(path).is_some_and(|bytes| feedback::is_page(&bytes));
    }
    let opened = File::open(path).ok().and_then(|file| Archive::open(file, usize::MAX).ok());
    opened.is_some_and(|(mut zip, entries)| {
        entries.iter().all(|entry| {
            let bytes = zip.read(entry, 64 * MIB).ok().flatten();
            entry.kind == EntryKind::File && bytes.is_some_and(|bytes| feedback::is_page(&bytes))
        })
    })
}
