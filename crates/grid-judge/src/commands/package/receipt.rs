//! Replaces a folder or a zip only if all that is in it was written here.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use judge_runner::{files, text};

use crate::storage::{Folder, archive, saving};

/// Lists what was written, with checksums, so that nothing else is ever replaced. Packages that
/// users hold have it under this name.
const RECEIPT: &str = "written-by-xtask.txt";

pub fn replace(
    folder: &Path,
    zip: Option<&Path>,
    mut contents: Vec<(PathBuf, Vec<u8>)>,
) -> Result<()> {
    [Some(folder), zip].into_iter().flatten().try_for_each(check)?;
    let receipt: String = contents.iter().map(|(path, bytes)| receipt_line(path, bytes)).collect();
    contents.insert(0, (RECEIPT.into(), receipt.into()));
    // The old package goes only once the new one is whole.
    let parent = folder.with_file_name("");
    fs::create_dir_all(&parent)?;
    let draft = tempfile::Builder::new().prefix(".grid-judge-").tempdir_in(parent)?;
    let [new, old] = ["new", "old"].map(|name| draft.path().join(name));
    contents.iter().try_for_each(|(path, bytes)| files::write(&new.join(path), bytes))?;
    if folder.exists() {
        fs::rename(folder, old)?;
    }
    fs::rename(new, folder)?;
    let entries = contents.iter().map(|(path, bytes)| (text::portable_name(path), &bytes[..]));
    zip.map_or(Ok(()), |zip| saving::save(zip, archive::zipped(entries)?))
}

/// An error unless `place` is free, or holds only what an earlier run wrote, unchanged.
fn check(place: &Path) -> Result<()> {
    if place.symlink_metadata().is_err() {
        return Ok(());
    }
    let refusal = format!("{} is left as it is; move it or choose another --out", place.display());
    let old = Folder::at(place).ok().filter(|_| !place.is_symlink());
    let receipt = old.as_ref().and_then(|old| old.text(Path::new(RECEIPT)).ok()?);
    let Some((old, receipt)) = old.zip(receipt) else {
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

/// The checksum is FNV-1a, which unlike the standard hasher stays the same between releases.
fn receipt_line(path: &Path, bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!(
        "{:016x} {}\n",
        bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix),
        text::portable_name(path)
    )
}
