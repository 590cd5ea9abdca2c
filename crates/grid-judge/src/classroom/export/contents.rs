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
use crate::storage::archive::{Archive, EntryKind, ZipEntry};
use crate::storage::saving;

// A class is read into memory, so these limits keep one student's upload from exhausting it.

/// The largest source or other text file.
const MOST_SOURCE_MIB: u64 = 1;
/// How deep archives may lie inside each other.
const MOST_DEPTH: usize = 4;
/// The most entries in a student's archive, with the archives inside it.
const MOST_ENTRIES: usize = 10_000;
/// The most bytes of a student's archive, with the archives inside it.
const MOST_ARCHIVE_MIB: u64 = 256;
/// The most text in a student's archive, with the archives inside it.
const MOST_TEXT_MIB: u64 = 32;
/// The most entries in any one zip, counting those that [`is_litter`] drops.
const MOST_LISTED_ENTRIES: usize = 200_000;
/// The most text in the whole class.
const MOST_CLASS_MIB: u64 = 1024;

#[derive(Clone)]
pub struct Item {
    /// The path below the class's folder, with `/`.
    pub path: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Folder,
    Text(Vec<u8>),
    /// The file may hold a program, but cannot be read, for this reason.
    Unread(String),
    Other,
}

/// Reads a file's bytes, unless it has more than so many.
type ReadBytes<'a> = &'a mut dyn FnMut(u64) -> Result<Option<Vec<u8>>>;

/// What is left of the limits for one of the class's files, with all that is packed in it.
struct Room {
    entries: usize,
    archive_bytes: u64,
    text_bytes: u64,
}

/// Whether a file's bytes are a page or a sheet that an earlier run has written.
pub type IsOutput = fn(&[u8]) -> bool;

struct Contents {
    is_output: IsOutput,
    items: Vec<Item>,
    /// The paths of the pages and sheets of earlier runs.
    outputs: Vec<String>,
    text_bytes: u64,
}

/// The items of a `class` in order of name, less the teacher's `sheets` and what earlier runs have
/// written.
pub fn of(class: &Path, sheets: &[&Path], is_output: IsOutput) -> Result<Vec<Item>> {
    let mut contents =
        Contents { is_output, items: Vec::new(), outputs: Vec::new(), text_bytes: 0 };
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
    // A folder that holds an output is dropped, so that it is not taken for a student. If it holds
    // other files too, their paths still name it.
    let holds_output = |item: &Item| {
        matches!(item.content, Content::Folder)
            && outputs.iter().any(|output| Path::new(output).starts_with(&item.path))
    };
    items.retain(|item| !holds_output(item));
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

    /// Gradescope's metadata holds every test result of every attempt, so it may be as large as an
    /// archive.
    fn read_metadata(&mut self, read: ReadBytes) -> Result<Content> {
        let Some(bytes) = read(self.archive_bytes)? else { return Ok(Content::Other) };
        self.archive_bytes -= bytes.len() as u64;
        Ok(Content::Text(bytes))
    }

    /// Reads a source or another text file. One that is too large is reported only if it
    /// `is_source`.
    fn read_text(&mut self, is_source: bool, read: ReadBytes) -> Result<Content> {
        let most = self.text_bytes.min(MOST_SOURCE_MIB * MIB);
        let bytes = read(most)?;
        self.text_bytes -= bytes.as_ref().map_or(most, |bytes| bytes.len() as u64);
        Ok(match bytes {
            Some(bytes) => Content::Text(bytes),
            None if !is_source => Content::Other,
            None if most == MOST_SOURCE_MIB * MIB => {
                Content::Unread(tr!("unread-large", mib = MOST_SOURCE_MIB))
            }
            None => Content::Unread(tr!("unread-much-text", mib = MOST_TEXT_MIB)),
        })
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
            let path = name(entry.path());
            let kind = entry.file_type();
            // A link at the top is the teacher's, and is followed. A deeper one may be a student's,
            // and must stay in that student's folder.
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
        if is_litter(&path) {
            return;
        }
        let is_source = SourceFile::is_named(&path);
        let content = if pattern!(r"(?i)\.zip$").is_match(&path) {
            self.unpack(&path, depth + 1, room, read).map(|()| Content::Folder)
        } else if pattern!(r"(?i)\.(rar|7z|tar|t?gz|xz|bz2)$").is_match(&path) {
            Ok(Content::Unread(tr!("unread-archive")))
        } else if path.rsplit('/').next() == Some(GRADESCOPE_METADATA) {
            room.read_metadata(read)
        } else if is_source || pattern!(r"(?i)(\.(txt|html?|md|csv)|(^|/)[^./]*)$").is_match(&path)
        {
            room.read_text(is_source, read)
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
            if (self.is_output)(bytes) {
                self.outputs.push(path);
                return;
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

/// The canonical folder of the student who owns `link`. The students' folders lie in `class`.
fn home(class: &Path, link: &Path) -> std::io::Result<PathBuf> {
    let own = link.ancestors().skip(1).find(|folder| folder.parent() == Some(class));
    own.unwrap_or(class).canonicalize()
}

/// Whether `path` is hidden, or is left by an archiver, an editor or a build tool. Some such files
/// are named like sources.
fn is_litter(path: &str) -> bool {
    let names = pattern!(
        r"^(\._.*|__MACOSX|__pycache__|CMakeFiles|site-packages|venv|node_modules|Thumbs\.db|desktop\.ini)$"
    );
    // In Moodle a student with no surname may have a dot for one, so their folder looks hidden.
    let is_hidden = |part: &str| part.starts_with('.') && !Platform::Moodle.fits(part);
    path.split('/').any(|part| names.is_match(part) || is_hidden(part))
}
