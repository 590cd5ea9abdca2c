//! The headers and modules that a source on disk has beside it. They are copied, since a confined
//! compiler may read nothing of the user's.

use std::path::{self, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Language;
use super::project::{Project, SourceFile};
use crate::error::{Result, RunError};
use crate::{files, pattern, text};

/// How many folders deep the search goes. It follows links, so it needs a bound.
const MOST_DEPTH: usize = 8;

impl Project {
    /// The source at `path`, with its headers and modules.
    pub fn on_disk(path: &Path) -> Result<Self> {
        let language =
            Language::of_source(path).ok_or_else(|| RunError::NoLanguage(path.into()))?;
        let folder = path::absolute(path)?.with_file_name("");
        let mut project = Self::new(with_source(path, language)?);
        project.folder = Some(folder);
        Ok(project)
    }
}

/// The source at `path`, and then each file that it names, directly or through another file.
fn with_source(path: &Path, language: Language) -> Result<Vec<SourceFile>> {
    let bytes = files::read(path)?;
    let place = path::absolute(path)?;
    let mut mentions = mentions_in(&bytes, language);
    // `#include "../a.h"` reaches above the source's folder, so the search starts that much higher.
    let climb = match language {
        Language::C | Language::Cpp => {
            mentions.lines().map(|line| line.matches("..").count()).max().unwrap_or(0)
        }
        _ => 0,
    };
    let top = place.ancestors().skip(1).take(climb + 1).last().unwrap_or(&place);
    let below = |path: &Path| text::portable_name(path.strip_prefix(top).unwrap_or(path));
    // No source names `__init__.py`, `mod.rs` or the folders that lead to itself, but all are
    // needed.
    mentions = format!("{mentions} __init__ mod {}\n", below(&place.with_file_name("")));

    let mut found = vec![SourceFile::new(path.display().to_string(), below(&place), bytes)];
    loop {
        let walk = WalkDir::new(top)
            .min_depth(1)
            .max_depth(MOST_DEPTH)
            .follow_links(true)
            .sort_by_file_name();
        let names = folded(&mentions, language);
        let named =
            walk.into_iter().filter_entry(|entry| is_named(entry, &names, language)).flatten();
        let is_new = |path: &PathBuf| found.iter().all(|file| file.path != below(path));
        let sources = named.map(DirEntry::into_path).filter(|path| is_kin(path, language));
        let new: Vec<_> = sources.filter(is_new).collect();
        if new.is_empty() {
            return Ok(found);
        }
        for path in new {
            let bytes = files::read(&path)?;
            mentions += &mentions_in(&bytes, language);
            found.push(SourceFile::new(path.display().to_string(), below(&path), bytes));
        }
    }
}

/// The lines in which other files can be named. Java needs no import for a class beside it.
fn mentions_in(bytes: &[u8], language: Language) -> String {
    let lines = match language {
        Language::Python => pattern!(r"\b(?:import|from)\b(?:[^\n(]*\([^)]*\)|.*)"),
        Language::Rust => pattern!(r"\bmod\s+\w+\s*;"),
        Language::Java => pattern!(r".+"),
        _ => pattern!(r#"#\s*include\s*".*""#),
    };
    lines.find_iter(&text::decode(bytes)).flat_map(|line| [line.as_str(), "\n"]).collect()
}

/// `text` in lower case for C and C++, since Windows finds a header in any letter case.
fn folded(text: &str, language: Language) -> String {
    match language {
        Language::C | Language::Cpp => text.to_ascii_lowercase(),
        _ => text.into(),
    }
}

/// Whether the stem of `entry` is a word of the [`folded`] `mentions`. The extension is ignored, so
/// that `solve.h` brings `solve.c` too.
fn is_named(entry: &DirEntry, mentions: &str, language: Language) -> bool {
    let stem = folded(&entry.path().file_stem().unwrap_or_default().to_string_lossy(), language);
    let is_of_word = |found: char| found.is_alphanumeric() || found == '_';
    mentions.match_indices(&stem).any(|(start, _)| {
        !mentions[..start].ends_with(is_of_word)
            && !mentions[start + stem.len()..].starts_with(is_of_word)
    })
}

/// Whether `path` is a file that can be a part of a program in `language`.
fn is_kin(path: &Path, language: Language) -> bool {
    use Language::{C, Cpp};
    let is_fit = match (language, Language::of_source(path)) {
        (C | Cpp, Some(C | Cpp) | None) => SourceFile::is_named(&path.to_string_lossy()),
        (_, other) => other == Some(language),
    };
    is_fit && path.is_file()
}

#[test]
fn a_source_brings_what_it_names_and_nothing_else() {
    let home = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("src/a.c", "#include \"../lib/b.h\"\n#include \"1.ans\"\nint other;"),
        ("lib/b.h", "#include \"c d.h\""),
        ("lib/b.c", ""),
        ("lib/c d.h", ""),
        ("src/1.ans", ""),
        ("src/other.c", ""),
        ("m.py", "from lib import (\n e)\nother = 1"),
        ("lib/e.py", ""),
        ("other.py", ""),
    ] {
        files::write(&home.path().join(path), text).unwrap();
    }
    let paths = |path, language| {
        let found = with_source(&home.path().join(path), language).unwrap();
        found.into_iter().map(|file| file.path).collect::<Vec<_>>()
    };
    assert_eq!(paths("src/a.c", Language::C), ["src/a.c", "lib/b.c", "lib/b.h", "lib/c d.h"]);
    assert_eq!(paths("m.py", Language::Python), ["m.py", "lib/e.py"]);
}
