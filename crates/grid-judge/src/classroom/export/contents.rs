//! Lists every file of a folder or a zip, and reads those that may hold a program. A zip inside it
//! counts as a folder.

use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use grid_messages::{of_io_error, tr};
use judge_runner::{MIB, SourceFile, pattern, text};
use walkdir::WalkDir;

use super::platform::{GRADESCOPE_METADATA, Platform};
use crate::classroom::{feedback::is_page, spreadsheets::is_own_sheet};
use crate::storage::archive::{Archive, EntryKind, ZipEntry};
use crate::storage::saving;

const MOST_SOURCE_MIB: u64 = 1;
/// For a student's archive, with all that are inside it.
const MOST_DEPTH: usize = 4;
const MOST_ENTRIES: usize = 10_000;
const MOST_ARCHIVE_MIB: u64 = 256;
const MOST_TEXT_MIB: u64 = 32;
/// For any one zip, with its litter.
const MOST_LISTED_ENTRIES: usize = 200_000;
/// For the whole class.
const MOST_CLASS_MIB: u64 = 1024;

#[derive(Clone)]
pub struct Item {
    /// Below the class's folder, with `/`.
    pub path: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Folder,
    Text(Vec<u8>),
    /// It may hold a program, but cannot be read, for this reason.
    Unread(String),
    Other,
}

/// Reads a file's bytes, unless it has more than so many.
type ReadBytes<'a> = &'a mut dyn FnMut(u64) -> Result<Option<Vec<u8>>>;

/// What one of the class's files may still take.
struct Room {
    entries: usize,
    archive_bytes: u64,
    text_bytes: u64,
}

#[derive(Default)]
struct Contents {
    items: Vec<Item>,
    /// The paths of the pages and sheets of earlier runs.
    outputs: Vec<String>,
    text_bytes: u64,
}

/// In order of name, less the teacher's `sheets` and what earlier runs have written.
pub fn of(class: &Path, sheets: &[&Path]) -> Result<Vec<Item>> {
    let mut contents = Contents::default();
    if class.is_dir() {
        contents.add_tree(class, sheets)?;
    } else {
        let (mut archive, entries) =
            Archive::open(BufReader::new(File::open(class)?), MOST_LISTED_ENTRIES)?;
        for entry in &entries {
            contents
                .add_entry("", entry, 0, &mut Room::new(), &mut |most| archive.read(entry, most));
            contents.check_size()?;
        }
    }
    let Contents { mut items, outputs, .. } = contents;
    // Another file in such a folder still names it.
    let is_output = |item: &Item| {
        matches!(item.content, Content::Folder)
            && outputs.iter().any(|output| Path::new(output).starts_with(&item.path))
    };
    items.retain(|item| !is_output(item));
    items.sort_by(|one, other| one.path.split('/').cmp(other.path.split('/')));
    Ok(items)
}

/// Whether `path` leads through an archive.
pub fn is_packed(path: &str) -> bool {
    pattern!(r"(?i)\.zip/").is_match(path)
}

impl Room {
    fn new() -> Self {
        Self {
            entries: MOST_ENTRIES,
            archive_bytes: MOST_ARCHIVE_MIB * MIB,
            text_bytes: MOST_TEXT_MIB * MIB,
        }
    }
}

impl Contents {
    fn add_tree(&mut self, class: &Path, sheets: &[&Path]) -> Result<()> {
        let name = |path: &Path| text::portable_name(path.strip_prefix(class).unwrap_or(path));
        let innermost = inside_lone_folders(class);
        let mut walk = WalkDir::new(class).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let why = error.io_error().map_or_else(|| tr!("unread-circle"), of_io_error);
                    self.push(name(error.path().unwrap_or(class)), Content::Unread(why));
                    continue;
                }
            };
            let (path, kind) = (name(entry.path()), entry.file_type());
            // A link at the top is the teacher's. Any other may be a student's.
            let leads_out = entry.depth() > 1
                && entry.path_is_symlink()
                && !entry.path().canonicalize()?.starts_with(home(&innermost, entry.path())?);
            if kind.is_dir() && (leads_out || is_litter(&path)) {
                walk.skip_current_dir();
            }
            if leads_out {
                self.push(path, Content::Unread(tr!("unread-outer-link")));
            } else if sheets.iter().any(|sheet| saving::is_version_of(sheet, entry.path())) {
                self.outputs.push(path);
            } else if kind.is_file() {
                self.add_file(path, 0, &mut Room::new(), &mut |most| {
                    let mut bytes = Vec::new();
                    File::open(entry.path())?.take(most + 1).read_to_end(&mut bytes)?;
                    Ok((bytes.len() as u64 <= most).then_some(bytes))
                });
            } else {
                self.push(path, if kind.is_dir() { Content::Folder } else { Content::Other });
            }
            self.check_size()?;
        }
        Ok(())
    }

    fn add_entry(
        &mut self,
        prefix: &str,
        entry: &ZipEntry,
        depth: usize,
        room: &mut Room,
        read: ReadBytes,
    ) {
        let path = format!("{prefix}{}", entry.path);
        match entry.kind {
            EntryKind::File => self.add_file(path, depth, room, read),
            EntryKind::Folder => self.push(path, Content::Folder),
            EntryKind::Link => self.push(path, Content::Unread(tr!("unread-link"))),
        }
    }

    fn add_file(&mut self, path: String, depth: usize, room: &mut Room, read: ReadBytes) {
        let is_source = SourceFile::is_named(&path);
        let content = if is_litter(&path) {
            return;
        } else if pattern!(r"(?i)\.zip$").is_match(&path) {
            self.unpack(&path, depth + 1, room, read).map(|()| Content::Folder)
        } else if pattern!(r"(?i)\.(rar|7z|tar|t?gz|xz|bz2)$").is_match(&path) {
            Ok(Content::Unread(tr!("unread-archive")))
        } else if path.rsplit('/').next() == Some(GRADESCOPE_METADATA) {
            // It holds every test result of every attempt.
            read(room.archive_bytes).map(|bytes| {
                room.archive_bytes -= bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
                bytes.map_or(Content::Other, Content::Text)
            })
        } else if is_source || pattern!(r"(?i)(\.(txt|html?|md|csv)|(^|/)[^./]*)$").is_match(&path)
        {
            let most = room.text_bytes.min(MOST_SOURCE_MIB * MIB);
            read(most).map(|bytes| {
                room.text_bytes -= bytes.as_ref().map_or(most, |bytes| bytes.len() as u64);
                match bytes {
                    Some(bytes) => Content::Text(bytes),
                    None if !is_source => Content::Other,
                    None if most == MOST_SOURCE_MIB * MIB => {
                        Content::Unread(tr!("unread-large", mib = MOST_SOURCE_MIB))
                    }
                    None => Content::Unread(tr!("unread-much-text", mib = MOST_TEXT_MIB)),
                }
            })
        } else {
            Ok(Content::Other)
        };
        self.push(path, content.unwrap_or_else(|error| Content::Unread(error.to_string())));
    }

    fn unpack(&mut self, path: &str, depth: usize, room: &mut Room, read: ReadBytes) -> Result<()> {
        ensure!(depth <= MOST_DEPTH, tr!("unread-deep", depth = MOST_DEPTH));
        let bytes = read(room.archive_bytes)?;
        room.archive_bytes -= bytes.as_ref().map_or(room.archive_bytes, |bytes| bytes.len() as u64);
        let bytes = bytes.with_context(|| tr!("unread-large-archives", mib = MOST_ARCHIVE_MIB))?;
        let (mut archive, mut entries) = Archive::open(Cursor::new(bytes), MOST_LISTED_ENTRIES)?;
        entries.retain(|entry| !is_litter(&entry.path));
        let left = room.entries.checked_sub(entries.len());
        room.entries = left.with_context(|| tr!("unread-many-files", most = MOST_ENTRIES))?;
        let prefix = format!("{path}/");
        for entry in &entries {
            self.add_entry(&prefix, entry, depth, room, &mut |most| archive.read(entry, most));
        }
        Ok(())
    }

    fn push(&mut self, path: String, content: Content) {
        if let Content::Text(bytes) = &content {
            if is_page(bytes) || is_own_sheet(bytes) {
                return self.outputs.push(path);
            }
            self.text_bytes += bytes.len() as u64;
        }
        if !is_litter(&path) {
            self.items.push(Item { path, content });
        }
    }

    fn check_size(&self) -> Result<()> {
        ensure!(
            self.text_bytes <= MOST_CLASS_MIB * MIB,
            "it holds over {MOST_CLASS_MIB} MiB of text"
        );
        Ok(())
    }
}

/// The deepest folder that holds all of `class`.
fn inside_lone_folders(class: &Path) -> PathBuf {
    let entries = fs::read_dir(class).into_iter().flatten().flatten();
    let mut entries = entries.filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    match (entries.next(), entries.next()) {
        (Some(only), None) if only.file_type().is_ok_and(|kind| kind.is_dir()) => {
            inside_lone_folders(&only.path())
        }
        _ => class.into(),
    }
}

/// The folder of the student whose `link` it is, where the students lie in `class`.
fn home(class: &Path, link: &Path) -> std::io::Result<PathBuf> {
    let own = link.ancestors().skip(1).find(|folder| folder.parent() == Some(class));
    own.unwrap_or(class).canonicalize()
}

/// What archivers, editors and build tools leave, some of it under the names of source files.
fn is_litter(path: &str) -> bool {
    let names = pattern!(
        r"^(\._.*|__MACOSX|__pycache__|CMakeFiles|site-packages|venv|node_modules|Thumbs\.db|desktop\.ini)$"
    );
    // A student with no surname may have a dot for one.
    let is_hidden = |part: &str| part.starts_with('.') && !Platform::Moodle.fits(part);
    path.split('/').any(|part| names.is_match(part) || is_hidden(part))
}
