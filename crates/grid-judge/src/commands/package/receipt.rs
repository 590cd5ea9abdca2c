//! Replaces a folder or a zip only if this command has written all that is in it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use judge_runner::{files, text};

use crate::storage::{Folder, archive, saving};

/// The file that lists what was written, with checksums, so that nothing else is ever replaced.
/// Packages that users hold have it under this name.
const RECEIPT: &str = "written-by-xtask.txt";

/// Writes `contents` and their receipt as `folder`, and as `zip` too if that is given.
pub fn replace(
    folder: &Path,
    zip: Option<&Path>,
    mut contents: Vec<(PathBuf, Vec<u8>)>,
) -> Result<()> {
    check(folder)?;
    if let Some(zip) = zip {
        check(zip)?;
    }
    let receipt: String = contents.iter().map(|(path, bytes)| receipt_line(path, bytes)).collect();
    contents.insert(0, (RECEIPT.into(), receipt.into()));
    // The old package goes only once the new one is whole.
    let parent = folder.with_file_name("");
    fs::create_dir_all(&parent)?;
    let draft = tempfile::Builder::new().prefix(".grid-judge-").tempdir_in(parent)?;
    let new = draft.path().join("new");
    for (path, bytes) in &contents {
        files::write(&new.join(path), bytes)?;
    }
    if folder.exists() {
        fs::rename(folder, draft.path().join("old"))?;
    }
    fs::rename(new, folder)?;
    let Some(zip) = zip else { return Ok(()) };
    let entries = contents.iter().map(|(path, bytes)| (text::portable_name(path), &bytes[..]));
    saving::save(zip, archive::zipped(entries)?)
}

/// Fails unless `place` is free, or holds only what an earlier run wrote, unchanged.
fn check(place: &Path) -> Result<()> {
    if place.symlink_metadata().is_err() {
        return Ok(());
    }
    let refusal = format!("{} is left as it is; move it or choose another --out", place.display());
    let Some((old, receipt)) = earlier_package(place) else {
        bail!("this command did not write it, so {refusal}")
    };
    // A receipt from Windows may have that system's separator.
    let receipt = receipt.replace('\\', "/");
    for path in old.paths().filter(|&path| path != Path::new(RECEIPT)) {
        let is_ours = receipt.contains(&receipt_line(path, &old.read(path)?));
        ensure!(is_ours, "{} was added or changed, so {refusal}", path.display());
    }
    Ok(())
}

/// The files at `place` and their receipt, if they have one and `place` is no link.
fn earlier_package(place: &Path) -> Option<(Folder, String)> {
    if place.is_symlink() {
        return None;
    }
    let files = Folder::at(place).ok()?;
    let receipt = files.text(Path::new(RECEIPT)).ok()??;
    Some((files, receipt))
}

fn receipt_line(path: &Path, bytes: &[u8]) -> String {
    format!("{:016x} {}\n", checksum(bytes), text::portable_name(path))
}

/// FNV-1a, which unlike the standard hasher stays the same between releases.
fn checksum(bytes: &[u8]) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    bytes.iter().fold(OFFSET_BASIS, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}
