//! Writes the user's files so that none is lost: no output takes the place of an input or of another
//! output, and a file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, bail};
use grid_messages::tr;
use judge_runner::{RunError, pattern, text};
use tempfile::NamedTempFile;

/// The files that one command reads and writes, each with what it is to the user.
#[derive(Default)]
pub struct Claims {
    inputs: Vec<(&'static str, PathBuf)>,
    outputs: Vec<(&'static str, PathBuf)>,
}

impl Claims {
    /// Notes files that are read. A folder stands for all that is in it.
    pub fn read(&mut self, role: &'static str, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.inputs.extend(paths.into_iter().map(|path| (role, resolved(path.as_ref()))));
    }

    /// What the file at `path` is, if it exists and is read.
    pub fn role_of(&self, path: &Path) -> Option<&'static str> {
        let place = resolved(path);
        let is_it = |input: &Path| {
            place.starts_with(input) || same_file::is_same_file(input, path).unwrap_or(false)
        };
        let found = self.inputs.iter().find(|(_, input)| place.is_file() && is_it(input));
        found.map(|&(role, _)| role)
    }

    /// Claims `path` for what `option` writes. It may not be an input.
    pub fn write(&mut self, option: &'static str, path: &Path) -> Result<()> {
        if let Some(role) = self.role_of(path) {
            bail!(refusal(option, path, &tr!("never-changed", role)));
        }
        self.rewrite(option, path)
    }

    /// Claims `path`, which holds an earlier run's output, wherever that lies. It fails now, and not
    /// after the work, if the file is open in Excel or its folder is read-only.
    pub fn rewrite(&mut self, option: &'static str, path: &Path) -> Result<()> {
        if is_stream(path) {
            return Ok(());
        }
        let place = resolved(path);
        let overlaps = |other: &Path| {
            let [one, other] = [&place, other].map(folded);
            one.starts_with(&other) || other.starts_with(&one)
        };
        let others = self.outputs.iter().filter(|(other, _)| *other != option);
        if let Some((other, _)) = others.into_iter().find(|(_, other)| overlaps(other)) {
            bail!(refusal(option, path, &tr!("written-twice", other)));
        }
        check_writable(&place).map_err(|error| RunError::Unwritable(path.into(), error))?;
        self.outputs.push((option, place));
        Ok(())
    }
}

pub fn refusal(option: &str, path: &Path, why: &str) -> String {
    tr!("give-another-name", path = text::shown(path), why, option)
}

/// Writes a file beside its place, and then renames it.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    save_like(path, bytes, path)
}

/// The same, with the permissions of the file at `model`, if there is one.
pub fn save_like(path: &Path, bytes: impl AsRef<[u8]>, model: &Path) -> Result<()> {
    let replace = || {
        if is_stream(path) {
            return fs::write(path, &bytes);
        }
        let place = resolved(path);
        let folder = place.parent().unwrap_or(&place);
        fs::create_dir_all(folder)?;
        let mut draft = draft_in(folder)?;
        if let Ok(old) = model.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(bytes.as_ref())?;
        draft.as_file().sync_all()?;
        draft.persist(&place)?;
        Ok(())
    };
    Ok(replace().map_err(|error| RunError::Unwritable(path.into(), error))?)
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
        || untagged != name && is_same(original, &path.with_file_name(&*untagged))
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    folded(&resolved(one)) == folded(&resolved(other))
}

/// A terminal, a pipe or a device, which holds nothing that could be lost.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|facts| !facts.is_file() && !facts.is_dir())
}

/// Its name is hidden, and it has the permissions of any new file.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".grid-judge-").make_in(folder, |path| File::create_new(path))
}

fn check_writable(place: &Path) -> io::Result<()> {
    if place.exists() {
        File::options().append(true).open(place)?;
    }
    draft_in(place.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(place)).map(drop)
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

/// Windows and macOS take two names that differ in letter case for one.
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
