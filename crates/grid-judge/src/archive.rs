//! Zip files. They are read into memory, so no name in one ever becomes a path on the disk.

use std::io::{Cursor, Read, Seek, Write};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub struct Archive<R>(ZipArchive<R>);

pub struct Entry {
    index: usize,
    /// Its parts are joined by `/`, and none is empty, `.` or `..`.
    pub path: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(reader: R, most_entries: usize) -> Result<(Self, Vec<Entry>)> {
        let mut zip = ZipArchive::new(reader).context("it is no zip file, or a damaged one")?;
        ensure!(zip.len() <= most_entries, "it holds over {most_entries} files");
        let mut raw = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            let kind = match () {
                () if file.is_dir() || file.name_raw().ends_with(b"\\") && file.size() == 0 => {
                    Kind::Folder
                }
                () if file.is_symlink() => Kind::Link,
                () => Kind::File,
            };
            raw.push((file.name_raw().to_vec(), kind));
        }
        // Chinese Windows writes GBK, with nothing to say so, and a short name may pass for UTF-8.
        let is_utf8 = raw.iter().all(|(name, _)| str::from_utf8(name).is_ok());
        let encoding = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::GBK };
        let entries = raw.into_iter().enumerate().map(|(index, (name, kind))| {
            let name = encoding.decode(&name).0;
            let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            Entry { index, path: parts.collect::<Vec<_>>().join("/"), kind }
        });
        Ok((Self(zip), entries.filter(|entry| !entry.path.is_empty()).collect()))
    }

    /// `None` if it has more than `most` bytes, whatever size it claims.
    pub fn read(&mut self, entry: &Entry, most: u64) -> Result<Option<Vec<u8>>> {
        ensure!(!self.0.by_index_raw(entry.index)?.encrypted(), "it needs a password");
        let (file, mut bytes) = (self.0.by_index(entry.index)?, Vec::new());
        if file.size() > most {
            return Ok(None);
        }
        file.take(most + 1).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 <= most).then_some(bytes))
    }
}

/// The bytes of a zip, which are the same whenever the files are.
pub fn zipped<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

#[test]
fn no_name_leads_out_and_no_file_passes_its_limit() {
    let names = ["../../a", "/b/./c", r"d\..\e", ".."];
    let bytes = zipped(names.map(|name| (name.into(), &b"four"[..]))).unwrap();
    let (mut archive, entries) = Archive::open(Cursor::new(&bytes), 4).unwrap();
    assert_eq!(entries.iter().map(|entry| &entry.path).collect::<Vec<_>>(), ["a", "b/c", "d/e"]);
    assert_eq!(archive.read(&entries[0], 4).unwrap().unwrap(), b"four");
    assert_eq!(archive.read(&entries[0], 3).unwrap(), None);
    assert!(Archive::open(Cursor::new(&bytes), 3).is_err());
}
