//! Finds each student, and their programs, in what a learning platform exports.
//!
//! | Module | Job |
//! | --- | --- |
//! | `contents` | every file of a folder or a zip, and of the zips in it |
//! | `platform` | each platform's way of naming them |
//! | `recognition` | which platform it is, or why that cannot be told |
//! | `owners` | whose each file is |
//! | `student` | a student's programs, among all that they handed in |

mod contents;
mod owners;
mod platform;
mod recognition;
mod student;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use judge_runner::{Language, SourceFile, pattern, text};

use self::contents::{Content, IsOutput, Item};
pub use self::platform::Platform;
pub use self::student::Student;

pub struct Class {
    pub platform: Platform,
    pub students: Vec<Student>,
}

/// A file, folder or archive at the top of a class.
#[derive(Clone)]
struct Entry {
    name: String,
    /// The entry and all that is in it, each with its path below the entry. The entry's own path is
    /// empty.
    items: Vec<(String, Item)>,
}

impl Class {
    /// Reads the folder or zip at `path`, as an export of the platform that is `told` or else
    /// recognised. The teacher's `sheets` may lie in that folder. They are skipped, and so is each file
    /// that `is_output`.
    pub fn read(
        path: &Path,
        told: Option<Platform>,
        sheets: &[&Path],
        is_output: IsOutput,
    ) -> Result<Self> {
        let shown = text::shown(path);
        ensure!(path.exists(), "{shown} is no folder or zip");
        let items = contents::of(path, sheets, is_output)
            .with_context(|| format!("cannot read {shown}"))?;
        let class = Self::of(items, told)
            .with_context(|| format!("cannot tell the students in {shown}"))?;
        let has_work =
            |student: &Student| !student.programs.is_empty() || !student.unread.is_empty();
        ensure!(
            class.platform != Platform::Plain || class.students.iter().any(has_work),
            "there is no {} file in {shown}",
            Language::EXTENSIONS
        );
        Ok(class)
    }

    fn of(items: Vec<Item>, told: Option<Platform>) -> Result<Self> {
        let mut entries = Entry::all(items.into_iter().map(|item| (item.path.clone(), item)));
        // A lone folder or archive at the top is opened, until the students' entries show. But the
        // outermost may itself be the only student, so that reading is kept too.
        let mut lone_student = None;
        let platform = loop {
            let found = match told {
                Some(told) => entries.iter().any(|entry| told.fits(&entry.name)).then_some(told),
                None => recognition::platform_of(&entries)?,
            };
            if let Some(platform) = found {
                break platform;
            }
            if entries.len() != 1 || !entries[0].has_contents() {
                break Platform::Plain;
            }
            if lone_student.is_none() {
                lone_student = Some(Self::by(Platform::Plain, &entries)?);
            }
            entries = Entry::all(entries.remove(0).items.into_iter());
        };
        if let Some(told) = told {
            ensure!(told == platform, "nothing in it is named as in {told}; see --platform");
        }
        let has_one_program = |class: &Self| {
            class.students.iter().all(|student| student.programs.len() + student.unread.len() <= 1)
        };
        let class = match lone_student {
            Some(lone) if platform == Platform::Plain && has_one_program(&lone) => lone,
            _ => Self::by(platform, &entries)?,
        };
        if told.is_none() {
            recognition::check_students(&class)?;
        }
        Ok(class)
    }

    fn by(platform: Platform, entries: &[Entry]) -> Result<Self> {
        let roll = owners::sort(platform, entries)?.into_iter();
        let students =
            roll.map(|(owner, entries)| Student::new(platform, owner, &entries)).collect();
        Ok(Self { platform, students })
    }
}

impl Entry {
    /// Groups `items`, which are in order, by the first parts of their paths.
    fn all(items: impl Iterator<Item = (String, Item)>) -> Vec<Self> {
        let mut entries = Vec::<Self>::new();
        for (path, item) in items.filter(|(path, _)| !path.is_empty()) {
            let (name, below) = path.split_once('/').unwrap_or((&path, ""));
            match entries.last_mut() {
                Some(last) if last.name == name => last.items.push((below.into(), item)),
                _ => entries.push(Self { name: name.into(), items: vec![(below.into(), item)] }),
            }
        }
        entries
    }

    /// Whether the entry is a folder or an archive with something in it.
    fn has_contents(&self) -> bool {
        self.items.iter().any(|(below, _)| !below.is_empty())
    }

    /// The entry's name, less the extension of a file or an archive.
    fn stem(&self) -> String {
        let is_folder = self.has_contents()
            || self.items.iter().any(|(_, item)| matches!(item.content, Content::Folder));
        if is_folder {
            return pattern!(r"(?i)\.zip$").replace(&self.name, "").into();
        }
        // `li.cpp.txt` has two extensions, and `j.smith.txt` has one.
        let name = self.name.strip_suffix(".txt").filter(|name| SourceFile::is_named(name));
        pattern!(r"(?i)(\.tar)?\.[^.]*$").replace(name.unwrap_or(&self.name), "").into()
    }
}
