//! One student's programs, among all that they handed in.

use std::fmt;

use grid_messages::{phrase, tr};
use judge_runner::text::inert;
use judge_runner::{Language, Project, SourceFile, pattern, text};
use judge_runner::{is_document, typed_source};

use super::Entry;
use super::contents::{self, Content, Item};
use super::owners::Owner;
use super::platform::{Label, Platform};

/// The most programs that are taken from one student's archives, since each takes seconds to judge.
const MOST_PACKED_PROGRAMS: usize = 50;

#[derive(Default)]
pub struct Student {
    /// The student's name, or their id if the export has no names.
    pub name: String,
    /// The platform's id for the student, or empty.
    pub id: String,
    /// A file name for the student's feedback, under which the platform can import it.
    pub page_name: String,
    /// The student's programs, in order of name.
    pub programs: Vec<Project>,
    /// The names of the student's files.
    pub files: Vec<String>,
    /// What may hold a program and could not be read, and why.
    pub unread: Vec<String>,
}

impl Student {
    pub(super) fn new(platform: Platform, Owner { name, id }: Owner, entries: &[&Entry]) -> Self {
        let lacks_attachment =
            |entry: &Entry| platform.label(&entry.name).unwrap_or_default().attachment.is_empty();
        let last = last_attempt(platform, entries);
        // The page is named after an entry of the last attempt, unless only another has Canvas's
        // attachment number.
        let named =
            last.iter().flatten().chain(entries).min_by_key(|entry| lacks_attachment(entry));
        let page_name = platform.page_name(&name, &id, named.map_or("", |entry| &entry.name));
        let mut student = Self { name, id, page_name, ..Self::default() };
        if last.is_none() {
            student.unread.push(tr!("undated-attempts"));
        }

        let mut sources = Vec::new();
        for entry in last.into_iter().flatten() {
            let own_name = platform.label(&entry.name).map(|label| label.file);
            let is_receipt = platform == Platform::Blackboard && own_name == Some("");
            if is_receipt {
                continue;
            }
            for (below, item) in &entry.items {
                let parts = [own_name.unwrap_or_default(), below]
                    .into_iter()
                    .filter(|part| !part.is_empty());
                let path = parts.collect::<Vec<_>>().join("/");
                let path = if path.is_empty() { &entry.name } else { &path };
                if let Some(source) = student.add(path, item) {
                    sources.push(source);
                }
            }
        }
        if platform == Platform::Canvas {
            drop_version_numbers(&mut sources);
        }
        student.add_programs(sources);
        student
    }

    /// Notes a file, which the student calls `path`. Returns the source in it, if there is one.
    fn add(&mut self, path: &str, Item { path: name, content }: &Item) -> Option<SourceFile> {
        if !matches!(content, Content::Folder) {
            self.files.push(inert(path));
        }
        let why = match content {
            Content::Text(_) if Language::of_source(path.as_ref()) == Some(Language::Pascal) => {
                phrase!("unread-pascal")
            }
            Content::Text(bytes)
                if SourceFile::is_named(path.trim_end_matches(".txt")) && is_document(bytes) =>
            {
                phrase!("unread-document")
            }
            Content::Text(bytes) if SourceFile::is_named(path) => {
                return Some(SourceFile::new(name.clone(), path.into(), bytes.clone()));
            }
            Content::Text(bytes) => {
                return typed_source(name.clone(), path, bytes);
            }
            Content::Unread(why) => why,
            Content::Folder | Content::Other => return None,
        };
        self.unread.push(inert(&tr!("not-read", path, why)));
        None
    }

    fn add_programs(&mut self, sources: Vec<SourceFile>) {
        let mut packed = 0;
        for program in Project::all_in(sources) {
            if contents::is_packed(&program.main().name) {
                packed += 1;
                if packed > MOST_PACKED_PROGRAMS {
                    continue;
                }
            }
            self.programs.push(program);
        }
        if packed > MOST_PACKED_PROGRAMS {
            self.unread.push(tr!("too-many-programs", most = MOST_PACKED_PROGRAMS));
        }
    }
}

impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, id, .. } = self;
        if id.is_empty() || id == name { f.write_str(name) } else { write!(f, "{name} {id}") }
    }
}

/// The entries of the last attempt, or `None` if it cannot be told which that is.
fn last_attempt<'a>(platform: Platform, entries: &[&'a Entry]) -> Option<Vec<&'a Entry>> {
    let labels: Vec<Label> =
        entries.iter().map(|entry| platform.label(&entry.name).unwrap_or_default()).collect();
    if labels.iter().all(|label| label.time == labels[0].time) {
        return Some(entries.into());
    }
    let moments: Vec<_> = labels.iter().map(Label::moment).collect::<Option<_>>()?;
    let last = moments.iter().max()?;
    let dated = entries.iter().zip(&moments);
    Some(dated.filter(|&(_, moment)| moment == last).map(|(&entry, _)| entry).collect())
}

/// Gives renamed uploads their own names back. Canvas renames the second upload of `solve.h` to
/// `solve-1.h`, where no `#include` would find it. After the seventh it adds a UUID in place of the
/// number.
fn drop_version_numbers(sources: &mut [SourceFile]) {
    let all_text: String = sources.iter().map(|source| text::decode(&source.bytes)).collect();
    for index in 0..sources.len() {
        let path = &sources[index].path;
        let plain = pattern!(
            r"^([^/]+?)-(?:[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}|\d+)(\.\w+)$"
        )
        .replace(path, "$1$2")
        .into_owned();
        if !all_text.contains(path) && sources.iter().all(|other| other.path != plain) {
            sources[index].path = plain;
        }
    }
}
