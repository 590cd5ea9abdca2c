//! Zip files. They are read into memory, so no name in one ever becomes a path on the disk.

use std::io::{Cursor, Read, Seek, Write};

use anyhow::{Context, Result, ensure};
use grid_messages::tr;
use judge_runner::text;
use oem_cp::code_table::DECODING_TABLE_CP850;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The flag of an entry whose name is in UTF-8.
const IS_UTF8: u16 = 1 << 11;

pub struct Archive<R>(ZipArchive<R>);

#[derive(Clone)]
pub struct ZipEntry {
    index: usize,
    /// The parts of the path are joined by `/`, and none is empty, `.` or `..`.
    pub path: String,
    pub kind: EntryKind,
    /// The unpacked size that the zip claims, which may be false.
    pub size: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    Link,
}

impl<R: Read + Seek> Archive<R> {
    /// Opens a zip, and lists its entries.
    pub fn open(reader: R, most_entries: usize) -> Result<(Self, Vec<ZipEntry>)> {
        let mut zip = ZipArchive::new(reader).with_context(|| tr!("damaged-zip"))?;
        ensure!(zip.len() <= most_entries, tr!("crowded-zip", most = most_entries));
        let mut entries = Vec::new();
        let mut unflagged = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            let kind = if file.is_dir() || file.name_raw().ends_with(b"\\") && file.size() == 0 {
                EntryKind::Folder
            } else if file.is_symlink() {
                EntryKind::Link
            } else {
                EntryKind::File
            };
            if file.flags().as_u16() & IS_UTF8 == 0 && !file.name_raw().is_ascii() {
                unflagged.push((index, file.name_raw().to_vec()));
            }
            entries.push(ZipEntry { index, path: file.name()?.into(), kind, size: file.size() });
        }
        reread_names(&unflagged, &mut entries);
        for entry in &mut entries {
            let parts =
                entry.path.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            entry.path = parts.collect::<Vec<_>>().join("/");
        }
        entries.retain(|entry| !entry.path.is_empty());
        Ok((Self(zip), entries))
    }

    /// Unpacks an `entry`. `None` if it has more than `most` bytes, whatever size it claims.
    pub fn read(&mut self, entry: &ZipEntry, most: u64) -> Result<Option<Vec<u8>>> {
        ensure!(!self.0.by_index_raw(entry.index)?.encrypted(), tr!("locked-zip"));
        if entry.size > most {
            return Ok(None);
        }
        let file = self.0.by_index(entry.index)?;
        let mut bytes = Vec::with_capacity(entry.size as usize);
        file.take(most + 1).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 <= most).then_some(bytes))
    }
}

/// Decodes the names that lack the UTF-8 flag, each given with the index of its entry.
///
/// Windows writes such a name in its DOS code page, such as CP850 or GBK, and other systems write
/// it in UTF-8. A short name may pass for any of these, so one encoding is chosen for all the
/// names.
fn reread_names(unflagged: &[(usize, Vec<u8>)], entries: &mut [ZipEntry]) {
    let names: Vec<_> = unflagged.iter().map(|(_, name)| name.as_slice()).collect();
    // In CP850 an accented letter is one high byte among plain letters. In GBK a common Chinese
    // character is two high bytes in a row.
    let is_chinese = |name: &&&[u8]| name.windows(2).any(|pair| pair[0].min(pair[1]) > 0xa0);
    let encoding = if names.iter().all(|name| str::from_utf8(name).is_ok()) {
        Some(encoding_rs::UTF_8)
    } else if let Some(own) = text::rival_of_gbk() {
        Some(own)
    } else if 2 * names.iter().filter(is_chinese).count() >= names.len() {
        Some(encoding_rs::GBK)
    } else {
        None
    };
    for (index, name) in unflagged {
        let decoded =
            encoding.and_then(|one| one.decode_without_bom_handling_and_without_replacement(name));
        entries[*index].path = match decoded {
            Some(text) => text.into(),
            None => oem_cp::decode_string_complete_table(name, &DECODING_TABLE_CP850),
        };
    }
}

/// Packs `files` into a zip. The same files always give the same bytes.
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

#[test]
fn names_are_read_in_the_code_page_that_they_were_written_in() {
    // A name is flagged only if it is not ASCII, so each of `raw` is patched in for a run of one letter.
    let read = |raw: &[&[u8]]| {
        let stand_ins: Vec<_> =
            raw.iter().zip(b'q'..).map(|(name, at)| vec![at; name.len()]).collect();
        let names = stand_ins.iter().map(|name| String::from_utf8_lossy(name).into_owned());
        let mut bytes = zipped(names.chain(["张三".into()]).map(|name| (name, &b""[..]))).unwrap();
        for (stand_in, name) in stand_ins.iter().zip(raw) {
            while let Some(at) = bytes.windows(name.len()).position(|found| found == stand_in) {
                bytes[at..at + name.len()].copy_from_slice(name);
            }
        }
        let entries = Archive::open(Cursor::new(bytes), 9).unwrap().1;
        entries.into_iter().map(|entry| entry.path).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(read(&[b"Ren\x82/a", b"Ren\x8a/a", b"M\x81ller"]), "René/a Renè/a Müller 张三");
    assert_eq!(read(&[b"Jo\xc6o Concei\x87\xc6o"]), "João Conceição 张三");
    assert_eq!(read(&[b"\xc0\xee\xcb\xc4", b"\xd2\xb6\xd0\xa1"]), "李四 叶小 张三");
    assert_eq!(read(&["李四".as_bytes()]), "李四 张三");
}
