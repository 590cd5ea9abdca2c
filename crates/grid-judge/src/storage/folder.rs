//! A folder of files, on disk or in a zip.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use judge_runner::text::inert;
use judge_runner::{MIB, files, pattern, text};
use walkdir::WalkDir;

use super::archive::{Archive, EntryKind};

pub struct Folder {
    root: PathBuf,
    /// By the path below the root. A file on disk is read only when it is needed.
    files: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

impl Folder {
    /// A folder, or else a zip.
    pub fn at(root: &Path) -> Result<Self> {
        if !root.is_dir() {
            return Self::in_zip(root);
        }
        let paths = files::under(root)?;
        let below = paths.iter().filter_map(|path| path.strip_prefix(root).ok());
        Ok(Self { files: below.map(|path| (path.into(), None)).collect(), root: root.into() })
    }

    /// The same, through links to folders too, and with none of what a hidden folder holds.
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
                Ok(entry) => {
                    files.extend(entry.file_type().is_file().then(|| (below(entry.path()), None)));
                }
                // An editor's lock is a link to nowhere.
                Err(error) if error.path().is_some_and(|path| is_litter(&below(path))) => {}
                Err(error) => bail!(inert(&error.to_string())),
            }
        }
        Ok(Self { root: root.into(), files })
    }

    /// The files of a zip, less any folder that is around them all.
    fn in_zip(path: &Path) -> Result<Self> {
        const MOST_FILES: usize = 100_000;
        const MOST_MIB: u64 = 1024;
        let (mut archive, mut entries) =
            Archive::open(BufReader::new(File::open(path)?), MOST_FILES)?;
        entries.retain(|entry| {
            entry.kind != EntryKind::Folder
                && !entry.path.starts_with("__MACOSX/")
                && entry.path != ".DS_Store"
        });
        let first = entries.first().and_then(|entry| entry.path.split_inclusive('/').next());
        let around = first.filter(|top| {
            top.ends_with('/') && entries.iter().all(|entry| entry.path.starts_with(top))
        });
        let (mut files, mut room) = (BTreeMap::new(), MOST_MIB * MIB);
        for entry in &entries {
            ensure!(
                entry.kind == EntryKind::File,
                "{} is a link; unpack the zip first",
                inert(&entry.path)
            );
            let bytes = archive.read(entry, room)?;
            let bytes =
                bytes.with_context(|| format!("it holds over {MOST_MIB} MiB; unpack it first"))?;
            room -= bytes.len() as u64;
            files.insert(entry.path[around.map_or(0, str::len)..].into(), Some(bytes));
        }
        Ok(Self { root: path.into(), files })
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// All but hidden files and editors' copies.
    pub fn visible(&self) -> impl Iterator<Item = &Path> {
        self.paths().filter(|path| !is_litter(path))
    }

    pub fn place(&self, path: &Path) -> PathBuf {
        self.root.join(path)
    }

    /// `None` if there is no such file.
    pub fn text(&self, path: &Path) -> Result<Option<String>> {
        self.files.contains_key(path).then(|| Ok(text::decode(&self.read(path)?))).transpose()
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let place = self.place(path);
        let held =
            self.files.get(path).with_context(|| format!("there is no {}", place.display()))?;
        held.clone().map_or_else(|| Ok(files::read(&place)?), Ok)
    }
}

fn is_litter(path: &Path) -> bool {
    let litter = pattern!(
        r"(?i)(^|/)(\.|~\$|(__MACOSX|__pycache__)(/|$))|([~#]|\.(bak|old|orig|save|swp|tmp)|Zone\.Identifier)$"
    );
    litter.is_match(&text::portable_name(path))
}
