//! Files, with errors that name them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use walkdir::WalkDir;

use crate::pattern::pattern;

/// The files in and below `folder`, in order.
pub fn under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a scratch file, and the folders above it. A user's file is written by `saving`.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folders = path.parent().map_or(Ok(()), fs::create_dir_all);
    folders
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Text however it was saved. Where several encodings fit, those that are used in China win.
pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).decode(bytes).0.into_owned()
}

/// The encoding of `bytes`, unless a byte-order mark names another.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"cn"), Utf8Detection::Allow)
}

/// A relative path as text, with `/` on every platform. An archive that was made in China and
/// unpacked elsewhere often keeps its names in GBK.
pub fn portable_name(path: &Path) -> String {
    path.iter().map(|part| decode(part.as_encoded_bytes())).collect::<Vec<_>>().join("/")
}

/// Someone else's text as the name of one file, which every platform takes and which leads nowhere else.
pub fn safe_name(text: &str) -> String {
    const MOST_BYTES: usize = 120;
    let is_barred = |found: char| found == '\u{fffd}' || r#"/\:*?"<>|"#.contains(found);
    let name = crate::console::inert(text).replace(is_barred, "-");
    // The end of a name has its extension.
    let start =
        (name.len().saturating_sub(MOST_BYTES)..name.len()).find(|&at| name.is_char_boundary(at));
    let name = name[start.unwrap_or(0)..].trim_start_matches(['.', '~', '-', ' ']);
    let name = name.trim_end_matches(['.', ' ']);
    let is_device = pattern!(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)").is_match(name);
    if name.is_empty() || is_device && cfg!(windows) { format!("x{name}") } else { name.into() }
}

#[test]
fn a_safe_name_stays_in_its_folder() {
    assert_eq!(["..", "../a\\b:\n.c", "李 四.h"].map(safe_name), ["x", "a-b--.c", "李 四.h"]);
    assert_eq!(safe_name(&("李".repeat(99) + ".c")), "李".repeat(39) + ".c");
}
