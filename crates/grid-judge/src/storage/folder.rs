//! A folder of files, on disk or in a zip.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use judge_runner::text::inert;
use judge_runner::{MIB, files, pattern, text};
use walkdir::WalkDir;

use super::archive::{Archive, EntryKind, ZipEntry};

/// The most files in a zip, with those that its links add. This bounds the memory for its listing.
const MOST_ZIPPED_FILES: usize = 100_000;
/// The most that one file in a zip may unpack to. It is unpacked into memory.
const MOST_ZIPPED_MIB: u64 = 1024;

pub struct Folder {
    root: PathBuf,
    /// Each file's path below the root, with its entry if it is in a zip. A file is read only when
    /// it is needed.
    files: BTreeMap<PathBuf, Option<ZipEntry>>,
    zip: Option<Mutex<Archive<BufReader<File>>>>,
}

impl Folder {
    /// Lists the folder or the zip at `root`.
    pub fn at(root: &Path) -> Result<Self> {
        if !root.is_dir() {
            return Self::in_zip(root);
        }
        let paths = files::under(root)?;
        let below = paths.iter().filter_map(|path| path.strip_prefix(root).ok());
        Ok(Self {
            files: below.map(|path| (path.into(), None)).collect(),
            root: root.into(),
            zip: None,
        })
    }

    /// Like [`Self::at`], but on disk it follows links to folders and skips hidden folders.
    pub fn of_problem(root: &Path) -> Result<Self> {
        if !root.is_dir() {
            return Self::in_zip(root);
        }
        let below = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let walk = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
        let mut files = BTreeMap::new();
        for entry in walk
            .filter_entry(|entry| !entry.file_type().is_dir() || !is_litter(&below(entry.path())))
        {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    files.insert(below(entry.path()), None);
                }
                Ok(_) => {}
                // An editor's lock file may be a link to nowhere, which is no error.
                Err(error) if error.path().is_some_and(|path| is_litter(&below(path))) => {}
                Err(error) => bail!(inert(&error.to_string())),
            }
        }
        Ok(Self { root: root.into(), files, zip: None })
    }

    /// Lists a zip. If one folder holds all its files, that folder is taken as the root.
    fn in_zip(path: &Path) -> Result<Self> {
        let (mut archive, mut entries) =
            Archive::open(BufReader::new(File::open(path)?), MOST_ZIPPED_FILES)?;
        entries.retain(|entry| {
            entry.kind != EntryKind::Folder
                && !entry.path.starts_with("__MACOSX/")
                && entry.path != ".DS_Store"
        });
        let first = entries.first().and_then(|entry| entry.path.split_inclusive('/').next());
        let around = first.filter(|top| {
            top.ends_with('/') && entries.iter().all(|entry| entry.path.starts_with(top))
        });
        let start = around.map_or(0, str::len);
        let mut files = BTreeMap::new();
        let mut links = Vec::new();
        for entry in entries {
            let place = PathBuf::from(&entry.path[start..]);
            if entry.kind == EntryKind::File {
                files.insert(place, Some(entry));
            } else if !is_litter(&place) {
                let target = archive.read(&entry, MIB)?.unwrap_or_default();
                links.push((place, text::decode(&target).into_owned()));
            }
        }
        follow_links(links, &mut files)?;
        Ok(Self { root: path.into(), files, zip: Some(Mutex::new(archive)) })
    }

    /// Forgets the files that `keep` rejects.
    pub fn retain(&mut self, keep: impl Fn(&Path) -> bool) {
        self.files.retain(|path, _| keep(path));
    }

    /// Whether the files are in a zip.
    pub fn is_packed(&self) -> bool {
        self.zip.is_some()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// The paths of all but hidden files and editors' copies.
    pub fn visible(&self) -> impl Iterator<Item = &Path> {
        self.paths().filter(|path| !is_litter(path))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn place(&self, path: &Path) -> PathBuf {
        self.root.join(path)
    }

    /// A file's decoded text, or `None` if there is no such file.
    pub fn text(&self, path: &Path) -> Result<Option<String>> {
        if !self.files.contains_key(path) {
            return Ok(None);
        }
        Ok(Some(text::decode(&self.read(path)?).into()))
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let place = self.place(path);
        let entry =
            self.files.get(path).with_context(|| format!("there is no {}", place.display()))?;
        let (Some(zip), Some(entry)) = (&self.zip, entry) else { return Ok(files::read(&place)?) };
        let read =
            zip.lock().unwrap_or_else(PoisonError::into_inner).read(entry, MOST_ZIPPED_MIB * MIB);
        read?.with_context(|| format!("{} is over {MOST_ZIPPED_MIB} MiB", text::shown(path)))
    }

    /// A file's size in bytes, or 0 if it cannot be told.
    pub fn size(&self, path: &Path) -> u64 {
        match self.files.get(path) {
            Some(Some(entry)) => entry.size,
            _ => self.place(path).metadata().map_or(0, |facts| facts.len()),
        }
    }
}

/// Adds to a zip's `files` what each of its `links` leads to. A link is a path and its target.
fn follow_links(
    mut links: Vec<(PathBuf, String)>,
    files: &mut BTreeMap<PathBuf, Option<ZipEntry>>,
) -> Result<()> {
    while !links.is_empty() {
        // A link that leads to another link, or to a folder with one, waits until that one is
        // followed.
        let is_ready = |(link, target): &(PathBuf, String)| {
            destination(link, target).is_some_and(|place| {
                links
                    .iter()
                    .all(|(other, _)| !other.starts_with(&place) && !place.starts_with(other))
            })
        };
        let (link, target) = links.remove(links.iter().position(is_ready).unwrap_or(0));
        let mut copies = Vec::new();
        if let Some(place) = destination(&link, &target).filter(|place| !link.starts_with(place)) {
            for (path, entry) in files.range(place.clone()..) {
                let Ok(below) = path.strip_prefix(&place) else { break };
                copies.push((link.components().chain(below.components()).collect(), entry.clone()));
            }
        }
        ensure!(
            !copies.is_empty(),
            "{} is a link to {}, which the zip does not hold. Make the zip with `zip -r`, which stores what a link leads to",
            text::shown(&link),
            inert(&target)
        );
        files.extend(copies);
        ensure!(
            files.len() <= MOST_ZIPPED_FILES,
            "its links lead to over {MOST_ZIPPED_FILES} files"
        );
    }
    Ok(())
}

/// Where a `link` leads, unless that is outside the zip.
fn destination(link: &Path, target: &str) -> Option<PathBuf> {
    let mut place = link.parent()?.to_owned();
    for part in Path::new(target).components() {
        match part {
            Component::Normal(name) => place.push(name),
            Component::ParentDir if place.pop() => {}
            Component::CurDir => {}
            _ => return None,
        }
    }
    Some(place)
}

/// Whether `path` is hidden, or is left by an editor, an archiver, Python or a download.
fn is_litter(path: &Path) -> bool {
    let litter = pattern!(
        r"(?i)(^|/)(\.|~\$|(__MACOSX|__pycache__)(/|$))|([~#]|\.(bak|old|orig|save|swp|tmp)|Zone\.Identifier)$"
    );
    litter.is_match(&text::portable_name(path))
}
