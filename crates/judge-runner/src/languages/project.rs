//! Finds the programs among a set of files, and which other files each is built with.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::Language;
use super::bare_code::bare_code;
use crate::error::Result;
use crate::{files, pattern, text};

/// A source or a header, held in memory.
#[derive(Clone)]
pub struct SourceFile {
    /// The name by which messages call the file.
    pub name: String,
    /// The path by which the program's other files include or import it, with `/`.
    pub path: String,
    /// `None` for a header.
    pub language: Option<Language>,
    /// The contents, in the encoding in which they were saved.
    pub bytes: Vec<u8>,
}

impl SourceFile {
    /// Whether `path` has the ending of a source or a header.
    pub fn is_named(path: &str) -> bool {
        Language::of_source(Path::new(path)).is_some()
            || pattern!(r"(?i)\.(h|hh|hpp|hxx|inc|inl|tpp)$").is_match(path)
    }

    /// A file whose language is told from the extension of `path`.
    pub fn new(name: String, path: String, bytes: Vec<u8>) -> Self {
        Self { language: Language::of_source(Path::new(&path)), name, path, bytes }
    }

    /// Whether the source was cut out of a text file or a page, so that its language, its start and
    /// its end are guesses.
    pub fn is_cut_from_text(&self) -> bool {
        !Self::is_named(&self.path)
    }

    /// Where a build puts the file, relative to the scratch folder.
    pub(crate) fn place(&self) -> PathBuf {
        ["parts".into()].into_iter().chain(self.path.split('/').map(text::safe_name)).collect()
    }
}

/// A program, among the files that came with it.
#[derive(Clone)]
pub struct Project {
    files: Arc<[SourceFile]>,
    /// The role of each of the `files`.
    roles: Arc<[Role]>,
    /// The index of the file with the entry point.
    main: usize,
    /// The folder of a source that was read from the disk.
    pub(super) folder: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The file has an entry point.
    Program,
    /// The file has no entry point, and must be compiled beside a program.
    Unit,
    /// The file is a header, or another file includes or imports it by its full name.
    Included,
}

impl Project {
    /// The first of `files` is the program.
    pub(crate) fn new(files: Vec<SourceFile>) -> Self {
        let texts: Vec<_> = files.iter().map(|file| text::decode(&file.bytes)).collect();
        let imports = pattern!(r#"(?m)^[ \t]*(?:#[ \t]*include[ \t]*"|import |from ).*"#);
        let imports: Vec<_> = texts.iter().flat_map(|text| imports.find_iter(text)).collect();
        let words =
            imports.iter().flat_map(|line| line.as_str().split([' ', ',', '"', '/', '\\', '\r']));
        let named = words.flat_map(|word| word.split('.').chain([word])).collect();
        let roles = files.iter().zip(&texts).map(|(file, text)| role(file, text, &named)).collect();
        Self { files: files.into(), roles, main: 0, folder: None }
    }

    /// A project for each source that has an entry point. If none has, there is one for each
    /// source, so that the compiler can say what is wrong.
    pub fn all_in(files: Vec<SourceFile>) -> Vec<Self> {
        let all = Self::new(files);
        let has_program = all.roles.contains(&Role::Program);
        let is_main = |&index: &usize| {
            all.roles[index] == Role::Program || !has_program && all.files[index].language.is_some()
        };
        (0..all.files.len()).filter(is_main).map(|main| Self { main, ..all.clone() }).collect()
    }

    /// Writes the files into `scratch`, with `adapt` applied to each one's text. Returns the
    /// folders that hold them, the main file's first.
    pub(super) fn lay_out(
        &self,
        scratch: &Path,
        adapt: &dyn Fn(&str) -> String,
    ) -> Result<Vec<PathBuf>> {
        let mut folders = Vec::new();
        for file in [self.main()].into_iter().chain(self.others()) {
            files::write(&scratch.join(file.place()), adapt(&text::decode(&file.bytes)))?;
            let folder = file.place().with_file_name("");
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        Ok(folders)
    }

    /// A copy of this project whose main file holds these `bytes`.
    #[must_use]
    pub fn edited(&self, bytes: Vec<u8>) -> Self {
        let mut files = self.files.to_vec();
        files[self.main].bytes = bytes;
        Self { files: files.into(), ..self.clone() }
    }

    /// The language of the main file.
    pub fn language(&self) -> Language {
        self.main().language.unwrap_or(Language::Unknown)
    }

    /// The source with the entry point.
    pub fn main(&self) -> &SourceFile {
        &self.files[self.main]
    }

    /// All files but the main one.
    pub fn others(&self) -> impl Iterator<Item = &SourceFile> {
        self.others_where(|_| true)
    }

    /// The files that have no entry point, less the main one.
    pub(super) fn parts(&self) -> impl Iterator<Item = &SourceFile> {
        self.others_where(|role| role != Role::Program)
    }

    /// The first encoding that had to be guessed for the main file or one of its parts.
    pub fn guessed_encoding(&self) -> Option<&'static Encoding> {
        [self.main()]
            .into_iter()
            .chain(self.parts())
            .find_map(|file| text::guessed_encoding(&file.bytes))
    }

    /// The sets of other sources to try compiling the main file with, the likeliest first. There
    /// are several, since a stray fragment or a unit test may be no part of the program, and a Java
    /// class with a `main` of its own may be a part.
    pub(super) fn unit_sets(&self) -> Vec<Vec<SourceFile>> {
        use Language::{C, Cpp, Java};
        let language = self.main().language;
        let links = |other: &&SourceFile| {
            // A snippet in a text file has a language too, but is no part of a program.
            matches!(
                language.zip(Language::of_source(Path::new(&other.path))),
                Some((C | Cpp, C) | (Cpp, Cpp) | (Java, Java))
            )
        };
        let set =
            |keep: fn(Role) -> bool| self.others_where(keep).filter(links).collect::<Vec<_>>();
        let mut sets = vec![set(|role| role == Role::Unit), Vec::new()];
        if language == Some(Java) {
            sets.extend([self.named_among(set(|_| true)), set(|_| true)]);
        }
        let mut seen = BTreeSet::new();
        sets.retain(|set| seen.insert(set.iter().map(|file| &file.name).collect::<BTreeSet<_>>()));
        sets.into_iter().map(|set| set.into_iter().cloned().collect()).collect()
    }

    /// The `classes` that the main file names, directly or through another class.
    fn named_among<'a>(&'a self, mut classes: Vec<&'a SourceFile>) -> Vec<&'a SourceFile> {
        let mut named = Vec::new();
        let mut unread = vec![self.main()];
        while let Some(file) = unread.pop() {
            let text = text::decode(&file.bytes);
            let code = bare_code(&text);
            let words: BTreeSet<_> =
                pattern!(r"\w+").find_iter(&code).map(|word| word.as_str()).collect();
            let is_named = |class: &mut &SourceFile| {
                let stem = Path::new(&class.path).file_stem().unwrap_or_default();
                words.contains(&*stem.to_string_lossy())
            };
            for class in classes.extract_if(.., is_named) {
                named.push(class);
                unread.push(class);
            }
        }
        named
    }

    fn others_where(&self, keep: fn(Role) -> bool) -> impl Iterator<Item = &SourceFile> {
        let is_kept = move |&index: &usize| index != self.main && keep(self.roles[index]);
        (0..self.files.len()).filter(is_kept).map(|index| &self.files[index])
    }
}

/// The role of `file`. `named` holds the words of all lines that include or import something.
fn role(file: &SourceFile, text: &str, named: &BTreeSet<&str>) -> Role {
    let name = file.path.rsplit('/').next().unwrap_or_default();
    let is_program = match file.language {
        None => return Role::Included,
        Some(Language::Python) => {
            let is_module = named.contains(name.trim_end_matches(".py")) || name == "__init__.py";
            !is_module || text.contains("__main__")
        }
        Some(Language::Pascal) => true,
        Some(_) => has_main(text),
    };
    if is_program {
        Role::Program
    } else if named.iter().any(|word| word.eq_ignore_ascii_case(name)) {
        Role::Included
    } else {
        Role::Unit
    }
}

/// Whether a source in a language with braces defines a `main`.
pub fn has_main(text: &str) -> bool {
    pattern!(r"\b(_t|w)?main\s*\([^;{}]*\{").is_match(&bare_code(text))
}

#[test]
fn a_program_takes_the_sources_that_have_no_entry_point() {
    let shapes = |files: &[(&str, &str)]| {
        let file =
            |&(path, text): &(&str, &str)| SourceFile::new(path.into(), path.into(), text.into());
        let shape = |project: Project| {
            let units = project.unit_sets().remove(0);
            let names: Vec<_> =
                [project.main()].into_iter().chain(&units).map(|one| &*one.name).collect();
            names.join("+")
        };
        Project::all_in(files.iter().map(file).collect()).into_iter().map(shape).collect::<Vec<_>>()
    };
    let main = "#include \"b.cpp\"\nint main(void)\n{}";
    assert_eq!(
        shapes(&[
            ("a.cpp", main),
            ("b.cpp", ""),
            ("c.c", "// int main() {}"),
            ("d.h", ""),
            ("e.c", main)
        ]),
        ["a.cpp+c.c", "e.c+c.c"]
    );
    assert_eq!(
        shapes(&[("a.py", "from lib.b import f"), ("lib/b.py", ""), ("c.py", "")]),
        ["a.py", "c.py"]
    );
    assert_eq!(shapes(&[("a.cpp", "int mian() {}"), ("a.h", "")]), ["a.cpp"]);
}
