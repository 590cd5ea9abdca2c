//! Writes the user's files so that none is lost: no output takes the place of an input or of another
//! output, and a file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, bail};
use grid_messages::tr;
use judge_runner::{RunError, pattern, text};
use tempfile::NamedTempFile;

/// The files that one command reads and writes.
#[derive(Default)]
pub struct Claims {
    /// Each file or folder that is read, with its role in words.
    inputs: Vec<(&'static str, PathBuf)>,
    /// Each file or folder that is written, with the option that names it.
    outputs: Vec<(&'static str, PathBuf)>,
}

impl Claims {
    /// Notes files that are read. A folder stands for all that is in it.
    pub fn read(&mut self, role: &'static str, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.inputs.extend(paths.into_iter().map(|path| (role, resolved(path.as_ref()))));
    }

    /// The role of the file at `path`, if it exists and is one of the inputs.
    pub fn role_of(&self, path: &Path) -> Option<&'static str> {
        let place = resolved(path);
        if !place.is_file() {
            return None;
        }
        let holds_it = |input: &Path| {
            place.starts_with(input) || same_file::is_same_file(input, path).unwrap_or(false)
        };
        let found = self.inputs.iter().find(|(_, input)| holds_it(input));
        found.map(|&(role, _)| role)
    }

    /// Claims `path` for what `option` writes. Fails if the path is an input.
    pub fn write(&mut self, option: &'static str, path: &Path) -> Result<()> {
        if let Some(role) = self.role_of(path) {
            bail!(refusal(option, path, &tr!("never-changed", role)));
        }
        self.rewrite(option, path)
    }

    /// As [`Self::write`], for a `path` that holds an earlier run's output and so may lie among the inputs.
    /// If the file is open in Excel or its folder is read-only, this fails now and not after the work.
    pub fn rewrite(&mut self, option: &'static str, path: &Path) -> Result<()> {
        if is_stream(path) {
            return Ok(());
        }
        let place = resolved(path);
        for (other, other_place) in &self.outputs {
            if *other != option && overlap(&place, other_place) {
                bail!(refusal(option, path, &tr!("written-twice", other)));
            }
        }
        check_writable(&place).map_err(|error| RunError::Unwritable(path.into(), error))?;
        self.outputs.push((option, place));
        Ok(())
    }
}

/// The message that `option` may not write `path`, and `why`.
pub fn refusal(option: &str, path: &Path, why: &str) -> String {
    tr!("give-another-name", path = text::shown(path), why, option)
}

/// Replaces the file at `path` whole or not at all: a draft is written beside it, and then renamed.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    save_like(path, bytes, path)
}

/// As [`save`], and gives the file the permissions of the one at `model`, if there is one.
pub fn save_like(path: &Path, bytes: impl AsRef<[u8]>, model: &Path) -> Result<()> {
    let bytes = bytes.as_ref();
    let written =
        if is_stream(path) { fs::write(path, bytes) } else { replace(path, bytes, model) };
    Ok(written.map_err(|error| RunError::Unwritable(path.into(), error))?)
}

fn replace(path: &Path, bytes: &[u8], model: &Path) -> io::Result<()> {
    let place = resolved(path);
    let folder = place.parent().unwrap_or(&place);
    fs::create_dir_all(folder)?;
    let mut draft = draft_in(folder)?;
    if let Ok(old) = model.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&place)?;
    Ok(())
}

/// The first name that `is_free` among `marks.TAG.csv`, `marks.TAG-2.csv` and so on, for `marks.csv`.
pub fn beside(path: &Path, tag: &str, is_free: impl Fn(&Path) -> bool) -> PathBuf {
    let path = if path.file_name().is_some() { path.into() } else { resolved(path) };
    let named = |count: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(if count == 1 { format!(".{tag}") } else { format!(".{tag}-{count}") });
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        path.with_file_name(name)
    };
    (1..u32::MAX).map(named).find(|name| is_free(name)).unwrap_or_default()
}

/// Whether `path` is `original`, or has a name that [`beside`] gives to a copy of it.
pub fn is_version_of(original: &Path, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let untagged = pattern!(r"\.(earlier|partial)(-\d+)?(\.[^.]*)?$").replace(&name, "$3");
    is_same(original, path)
        || (untagged != name && is_same(original, &path.with_file_name(&*untagged)))
}

/// Whether two paths lead to the same place, whether or not a file is there yet.
pub fn is_same(one: &Path, other: &Path) -> bool {
    folded(&resolved(one)) == folded(&resolved(other))
}

/// Whether two resolved paths are the same, or one lies in the other.
fn overlap(one: &Path, other: &Path) -> bool {
    let one = folded(one);
    let other = folded(other);
    one.starts_with(&other) || other.starts_with(&one)
}

/// Whether `path` is a terminal, a pipe or a device, which holds nothing that could be lost.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|facts| !facts.is_file() && !facts.is_dir())
}

/// A temporary file in `folder`, with a hidden name and the permissions of any new file.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".grid-judge-").make_in(folder, |path| File::create_new(path))
}

fn check_writable(place: &Path) -> io::Result<()> {
    if place.exists() {
        File::options().append(true).open(place)?;
    }
    let nearest_folder = place.ancestors().skip(1).find(|folder| folder.exists());
    draft_in(nearest_folder.unwrap_or(place))?;
    Ok(())
}

/// Where `path` leads, through any links, whether or not it exists yet.
fn resolved(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part == Component::ParentDir {
            place.pop();
        } else {
            place.push(part);
        }
        if matches!(part, Component::Normal(_)) {
            place = place.canonicalize().unwrap_or(place);
        }
    }
    place
}

/// The form in which paths are compared. Windows and macOS ignore letter case in names.
fn folded(path: &Path) -> PathBuf {
    if cfg!(target_os = "linux") {
        path.into()
    } else {
        path.to_string_lossy().to_lowercase().into()
    }
}

#[test]
fn an_output_is_neither_an_input_nor_another_output() {
    let home = tempfile::tempdir().unwrap();
    let path = |name| home.path().join(name);
    save(&path("tests/1.in"), "1").unwrap();
    let mut claims = Claims::default();
    claims.read("a part of the problem", [path("tests")]);
    claims.write("--marks", &path("tests/marks.csv")).unwrap();
    for (name, why) in [
        ("new/../tests/1.in", "it is a part of the problem"),
        ("tests/./marks.csv", "--marks writes it too"),
        ("tests/marks.csv/a", "--marks writes it too"),
        ("tests/1.in/a", "cannot write"),
    ] {
        let error = claims.write("--csv", &path(name)).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
    assert_eq!(fs::read_dir(path("tests")).unwrap().count(), 1);
    let is_free = |name: &Path| name != Path::new("a/b.partial.csv");
    assert_eq!(beside(Path::new("a/b.csv"), "partial", is_free), Path::new("a/b.partial-2.csv"));
}
