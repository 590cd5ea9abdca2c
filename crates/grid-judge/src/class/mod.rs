//! Finds each student, and their programs, in what a learning platform exports.
//!
//! | Module | Job |
//! | --- | --- |
//! | `contents` | every file of a folder or a zip, and of the zips in it |
//! | `platform` | whose file each is, by the platform's way of naming them |
//! | `typed` | a source that was saved as text, or typed into a page |

mod contents;
mod platform;
mod typed;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::contents::{Content, Item};
pub use self::platform::Platform;
use self::platform::{Owner, Upload};
use crate::console::inert;
use crate::files;
use crate::pattern::pattern;
use crate::program::{Language, Project, SourceFile};

/// Of one student's archives. Each takes seconds to judge.
const MOST_PACKED_PROGRAMS: usize = 50;

pub struct Class {
    pub platform: Platform,
    pub students: Vec<Student>,
}

pub struct Student {
    pub name: String,
    /// The platform's, or empty.
    pub id: String,
    /// A name for their feedback under which the platform takes it back.
    pub feedback_name: String,
    /// In order of name.
    pub programs: Vec<Project>,
    /// The names of their files.
    pub files: Vec<String>,
    /// What could not be read, and why.
    pub unread: Vec<String>,
}

impl Class {
    /// `outputs` may lie in the class's folder, and are no part of it.
    pub fn read(path: &Path, outputs: &[&Path]) -> Result<Self> {
        let shown = inert(&path.display().to_string());
        ensure!(path.exists(), "{shown} is no folder or zip");
        let items = contents::of(path, outputs).with_context(|| format!("cannot read {shown}"))?;
        let (platform, uploads) = platform::sort(items, !path.is_dir())?;
        let students: Vec<_> = uploads
            .into_iter()
            .map(|(owner, uploads)| Student::new(platform, owner, uploads))
            .collect();
        let why = students.iter().flat_map(|student| &student.unread).next();
        ensure!(
            students.iter().any(|student| !student.programs.is_empty()),
            "there is no {} file in {shown}{}",
            Language::EXTENSIONS,
            why.map(|why| format!("; {why}")).unwrap_or_default()
        );
        Ok(Self { platform, students })
    }
}

impl Student {
    fn new(platform: Platform, owner: Owner, uploads: Vec<Upload>) -> Self {
        let attachment = uploads.iter().find_map(|upload| upload.attachment.as_deref());
        let feedback_name = platform.feedback_name(&owner, attachment);
        let (mut sources, mut names, mut unread) = (Vec::new(), Vec::new(), Vec::new());
        for Upload { item: Item { path: name, content }, path, .. } in uploads {
            match content {
                Content::Folder => continue,
                Content::Text(bytes) if SourceFile::is_named(&path) => {
                    sources.push(SourceFile::new(name, path.clone(), bytes));
                }
                Content::Text(bytes) => sources.extend(typed::source(name, &path, &bytes)),
                Content::Unread(why) => unread.push(inert(&format!("{path} was not read: {why}"))),
                Content::Other => {}
            }
            names.push(inert(&path));
        }
        if platform == Platform::Canvas {
            drop_version_numbers(&mut sources);
        }
        let (mut programs, mut packed) = (Project::all_in(sources), 0);
        programs.retain(|program| {
            let is_packed = contents::is_packed(&program.main().name);
            packed += usize::from(is_packed);
            !is_packed || packed <= MOST_PACKED_PROGRAMS
        });
        if packed > MOST_PACKED_PROGRAMS {
            unread.push(format!(
                "only the first {MOST_PACKED_PROGRAMS} programs in the archives were judged"
            ));
        }
        Self { name: owner.name, id: owner.id, feedback_name, programs, files: names, unread }
    }
}

/// Canvas calls the second upload of `solve.h` `solve-1.h`, where no `#include` would find it.
fn drop_version_numbers(sources: &mut [SourceFile]) {
    let all_text: String = sources.iter().map(|source| files::decode(&source.bytes)).collect();
    for index in 0..sources.len() {
        let path = &sources[index].path;
        let plain = pattern!(r"^([^/]+)-\d+(\.\w+)$").replace(path, "$1$2").into_owned();
        if !all_text.contains(path) && sources.iter().all(|other| other.path != plain) {
            sources[index].path = plain;
        }
    }
}
