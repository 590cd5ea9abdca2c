//! Lists every file of a folder or a zip, and reads those that may hold a program. A zip inside it
//! counts as a folder.

use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::archive::{Archive, Entry, Kind};
use crate::files;
use crate::pattern::pattern;
use crate::program::SourceFile;
use crate::supervisor::MIB;

const MOST_SOURCE_MIB: u64 = 1;
/// For a student's archive, with all that are inside it.
const MOST_DEPTH: usize = 4;
const MOST_ENTRIES: usize = 10_000;
const MOST_ARCHIVE_MIB: u64 = 256;
const MOST_TEXT_MIB: u64 = 32;
/// For the whole class.
const MOST_CLASS_ENTRIES: usize = 200_000;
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
type Reader<'a> = &'a mut dyn FnMut(u64) -> Result<Option<Vec<u8>>>;

/// What one of the class's files may still take.
struct Room {
    entries: usize,
    archive_bytes: u64,
    text_bytes: u64,
}

#[derive(Default)]
struct Contents {
    items: Vec<Item>,
    text_bytes: u64,
}

/// In order of name, less the `outputs`.
pub fn of(class: &Path, outputs: &[&Path]) -> Result<Vec<Item>> {
    let mut contents = Contents::default();
    if class.is_dir() {
        let is_output = |path: &Path| {
            outputs.iter().any(|output| same_file::is_same_file(output, path).unwrap_or(false))
        };
        for top in fs::read_dir(class)? {
            let top = top?.path();
            if (top.is_dir() || top.is_file()) && is_output(&top) {
                continue;
            }
            contents.add_tree(class, &top)?;
        }
    } else {
        let (mut archive, entries) =
            Archive::open(BufReader::new(File::open(class)?), MOST_CLASS_ENTRIES)?;
        for entry in &entries {
            contents
                .add_entry("", entry, 0, &mut Room::new(), &mut |most| archive.read(entry, most));
            contents.check_size()?;
        }
    }
    contents.items.sort_by(|one, other| one.path.split('/').cmp(other.path.split('/')));
    Ok(contents.items)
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
    /// A link at the `top` is the teacher's, and is followed. One below it may be a student's, so it
    /// must not lead out of that student's folder.
    fn add_tree(&mut self, class: &Path, top: &Path) -> Result<()> {
        let name = |path: &Path| files::portable_name(path.strip_prefix(class).unwrap_or(path));
        let home = top.canonicalize().unwrap_or_default();
        let mut walk = WalkDir::new(top).follow_links(true).into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let why = error
                        .io_error()
                        .map_or("it leads round in a circle".into(), ToString::to_string);
                    self.push(name(error.path().unwrap_or(top)), Content::Unread(why));
                    continue;
                }
            };
            let (path, kind) = (name(entry.path()), entry.file_type());
            let leads_out =
                entry.path_is_symlink() && !entry.path().canonicalize()?.starts_with(&home);
            if kind.is_dir() && (leads_out || is_litter(&path)) {
                walk.skip_current_dir();
            }
            if leads_out {
                self.push(
                    path,
                    Content::Unread("it is a link that leads out of the student's folder".into()),
                );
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
        entry: &Entry,
        depth: usize,
        room: &mut Room,
        read: Reader,
    ) {
        let path = format!("{prefix}{}", entry.path);
        match entry.kind {
            Kind::File => self.add_file(path, depth, room, read),
            Kind::Folder => self.push(path, Content::Folder),
            Kind::Link => self.push(path, Content::Unread("it is a link".into())),
        }
    }

    fn add_file(&mut self, path: String, depth: usize, room: &mut Room, read: Reader) {
        let is_source = SourceFile::is_named(&path);
        let content = if is_litter(&path) {
            return;
        } else if pattern!(r"(?i)\.zip$").is_match(&path) {
            self.unpack(&path, depth + 1, room, read).map(|()| Content::Folder)
        } else if pattern!(r"(?i)\.(rar|7z|tar|t?gz|xz|bz2)$").is_match(&path) {
            Ok(Content::Unread("only zip archives are opened".into()))
        } else if is_source || pattern!(r"(?i)(\.(txt|html?|md|yml)|(^|/)[^./]*)$").is_match(&path)
        {
            let most = room.text_bytes.min(MOST_SOURCE_MIB * MIB);
            read(most).map(|bytes| {
                room.text_bytes -= bytes.as_ref().map_or(most, |bytes| bytes.len() as u64);
                match bytes {
                    Some(bytes) => Content::Text(bytes),
                    None if !is_source => Content::Other,
                    None if most == MOST_SOURCE_MIB * MIB => {
                        Content::Unread(format!("it is over {MOST_SOURCE_MIB} MiB"))
                    }
                    None => Content::Unread(format!(
                        "its archive holds over {MOST_TEXT_MIB} MiB of text"
                    )),
                }
            })
        } else {
            Ok(Content::Other)
        };
        self.push(path, content.unwrap_or_else(|error| Content::Unread(error.to_string())));
    }

    fn unpack(&mut self, path: &str, depth: usize, room: &mut Room, read: Reader) -> Result<()> {
        ensure!(depth <= MOST_DEPTH, "archives are opened only {MOST_DEPTH} deep");
        let bytes = read(room.archive_bytes)?;
        room.archive_bytes -= bytes.as_ref().map_or(room.archive_bytes, |bytes| bytes.len() as u64);
        let bytes = bytes
            .with_context(|| format!("a student's archives may take {MOST_ARCHIVE_MIB} MiB"))?;
        let (mut archive, entries) = Archive::open(Cursor::new(bytes), MOST_ENTRIES)?;
        let left = room.entries.checked_sub(entries.len());
        room.entries =
            left.with_context(|| format!("a student's archives may hold {MOST_ENTRIES} files"))?;
        let prefix = format!("{path}/");
        for entry in &entries {
            self.add_entry(&prefix, entry, depth, room, &mut |most| archive.read(entry, most));
        }
        Ok(())
    }

    fn push(&mut self, path: String, content: Content) {
        if let Content::Text(bytes) = &content {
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

/// What archivers, editors and build tools leave, some of it under the names of source files.
fn is_litter(path: &str) -> bool {
    pattern!(
        r"(^|/)(\.|(__MACOSX|CMakeFiles|site-packages|node_modules|Thumbs\.db|desktop\.ini)(/|$))"
    )
    .is_match(path)
}
