//! The feedback pages of a class, in a folder or a zip that may hold an earlier run's.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;
use judge_runner::{MIB, RunError, text};

use super::export::Platform;
use super::feedback;
use super::revision::{Notes, Revision};
use crate::storage::archive::{self, Archive, EntryKind};
use crate::storage::saving;

/// A file in a zip that is larger than this is not taken for a page.
const MOST_PAGE_BYTES: u64 = 64 * MIB;

/// A page that this run has made.
pub struct Page<'a> {
    pub student: &'a str,
    pub name: &'a str,
    pub html: String,
}

impl Page<'_> {
    /// Whether this page is to replace the student's `earlier` page, which may be empty.
    fn replaces(&self, earlier: &[u8], revision: &mut Revision) -> bool {
        let [old, new] =
            [earlier, self.html.as_bytes()].map(|page| feedback::mark_on(page).unwrap_or_default());
        revision.replaces(self.student, &old, &new)
    }
}

/// Writes the `pages` into the zip at `path`, and keeps the other students' pages that it holds.
pub fn write_zip<'a>(
    path: &Path,
    platform: Platform,
    pages: impl Iterator<Item = Page<'a>>,
) -> Result<Notes> {
    let earlier = in_zip(path).unwrap_or_default().into_iter();
    let mut all: BTreeMap<_, _> =
        earlier.map(|(name, bytes)| (owner(platform, &name), (name, bytes))).collect();
    let mut revision = Revision::default();
    for page in pages {
        let kept = all.entry(owner(platform, page.name)).or_default();
        if page.replaces(&kept.1, &mut revision) {
            *kept = (page.name.into(), page.html.into());
        }
    }
    let zip = archive::zipped(all.values().map(|(name, bytes)| (name.clone(), bytes.as_slice())))?;
    revision.save(path, &zip)
}

/// Writes the `pages` into `folder`. An earlier page whose mark changes is first copied to another
/// folder beside it.
pub fn write_folder<'a>(
    folder: &Path,
    platform: Platform,
    pages: impl Iterator<Item = Page<'a>>,
) -> Result<Notes> {
    let mut earlier = BTreeMap::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.path().extension().is_some_and(|ending| ending == "html") && is_page(&entry.path())
        {
            earlier.insert(owner(platform, &entry.file_name().to_string_lossy()), entry.path());
        }
    }
    let keep_in = saving::beside(folder, "earlier", |name| !name.exists());
    let mut revision = Revision::default();
    for page in pages {
        let path = folder.join(page.name);
        let old_path = earlier.get(&owner(platform, page.name)).unwrap_or(&path);
        let old = fs::read(old_path).unwrap_or_default();
        let changes_before = revision.changes.len();
        if !page.replaces(&old, &mut revision) {
            continue;
        }
        if revision.changes.len() > changes_before {
            saving::save_like(
                &keep_in.join(old_path.file_name().unwrap_or_default()),
                old,
                old_path,
            )?;
        }
        saving::save(&path, page.html)?;
        if !saving::is_same(old_path, &path) {
            fs::remove_file(old_path)
                .map_err(|error| RunError::Unwritable(old_path.clone(), error))?;
        }
    }
    let kept = format!("the earlier pages are kept in {}", text::shown(&keep_in));
    Ok(revision.told_with(Some(kept)))
}

/// A key that all of one student's pages share. The page's name will not do for Canvas and
/// Brightspace, where it changes with each upload.
fn owner(platform: Platform, page_name: &str) -> String {
    match platform.label(page_name) {
        Some(label) if [Platform::Canvas, Platform::Brightspace].contains(&platform) => {
            format!("{}/{}", label.name, label.id)
        }
        _ => page_name.into(),
    }
}

pub fn is_page(path: &Path) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|bytes| feedback::is_page(&bytes))
}

/// The name and bytes of each page in a `zip`. `None` unless it holds pages and nothing else.
pub fn in_zip(zip: &Path) -> Option<Vec<(String, Vec<u8>)>> {
    if !zip.is_file() {
        return None;
    }
    let file = File::open(zip).ok()?;
    let (mut zip, entries) = Archive::open(file, usize::MAX).ok()?;
    let mut pages = Vec::new();
    for entry in entries {
        let bytes = zip.read(&entry, MOST_PAGE_BYTES).ok()??;
        if entry.kind != EntryKind::File || !feedback::is_page(&bytes) {
            return None;
        }
        pages.push((entry.path, bytes));
    }
    Some(pages)
}

#[test]
fn a_page_for_a_new_upload_replaces_that_for_the_last() {
    let home = tempfile::tempdir().unwrap();
    let (zip, folder) = (home.path().join("a.zip"), home.path().join("a"));
    for (name, mark) in [
        ("ann_7_80_feedback.html", 25),
        ("bo_8_81_feedback.html", 50),
        ("ann_7_95_feedback.html", 100),
    ] {
        let html = format!(
            "{}<p class=\"verdict\">{mark}",
            feedback::opening(grid_messages::Language::English)
        );
        let page = || [Page { student: "ann", name, html: html.clone() }].into_iter();
        for notes in [
            write_zip(&zip, Platform::Canvas, page()),
            write_folder(&folder, Platform::Canvas, page()),
        ] {
            assert_eq!(notes.unwrap().contains(&"ann: 25 becomes 100".into()), mark == 100);
        }
    }
    assert_eq!((in_zip(&zip).unwrap().len(), folder.read_dir().unwrap().count()), (2, 2));
    assert!(home.path().join("a.earlier/ann_7_80_feedback.html").exists());
}
