//! A folder of files, on disk or in a zip.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use judge_runner::text::inert;
use judge_runner::{MIB, files, text};

use super::archive::{Archive, EntryKind};
use crate::problem::Test;

pub struct Folder {
    root: PathBuf,
    /// By the path below the root. A file on disk is read only when it is needed.
    files: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

impl Folder {
    /// A folder that is missing is empty.
    pub fn on_disk(root: PathBuf) -> Result<Self> {
        let paths = if root.is_dir() { files::under(&root)? } else { Vec::new() };
        let below = paths.iter().filter_map(|path| path.strip_prefix(&root).ok());
        Ok(Self { files: below.map(|path| (path.into(), None)).collect(), root })
    }

    /// A folder, or else a zip.
    pub fn at(path: &Path) -> Result<Self> {
        if path.is_dir() { Self::on_disk(path.into()) } else { Self::in_zip(path) }
    }

    /// The files of a zip, less any folder that is around them all.
    fn in_zip(path: &Path) -> Result<Self> {
        const MOST_FILES: usize = 100_000;
        const MOST_MIB: u64 = 1024;
        let (mut archive, mut entries) =
            Archive::open(BufReader::new(File::open(path)?), MOST_FILES)?;
        entries.retain(|entry| {
            entry.kind != EntryKind::Folder && !entry.path.starts_with("__MACOSX/")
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

    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.paths().filter(|path| path.extension().is_some_and(|extension| extension == "in"))
    }

    /// Its answers are in the file with the first of these `endings`.
    pub fn test(&self, input: &Path, endings: &[&str]) -> Result<Test> {
        let name = text::portable_name(&input.with_extension(""));
        let expected =
            endings.iter().find_map(|ending| self.text(&input.with_extension(ending)).transpose());
        let missing =
            || format!("{name}: there is no {name}.{}", endings.join(&format!(" or {name}.")));
        let expected = expected.with_context(missing)??;
        Ok(Test { name, input: self.read(input)?, expected, ..Test::default() })
    }

    /// `None` if there is no such file.
    pub fn text(&self, path: &Path) -> Result<Option<String>> {
        self.files.contains_key(path).then(|| Ok(text::decode(&self.read(path)?))).transpose()
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let place = self.root.join(path);
        let held =
            self.files.get(path).with_context(|| format!("there is no {}", place.display()))?;
        held.clone().map_or_else(|| Ok(files::read(&place)?), Ok)
    }
}
