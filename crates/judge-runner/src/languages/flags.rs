//! A course's own options for the compiler of C and C++.

use std::path::{self, PathBuf};

use super::Language;
use crate::pattern;

/// Options that are added to a build, after the judge's own.
#[derive(Clone, Default)]
pub struct CompilerFlags(Vec<Flag>);

/// One option with its value, or one more file to build with.
#[derive(Clone)]
pub struct Flag {
    pub words: Vec<String>,
    /// The file or folder that the flag names, which a confined compiler must be able to read.
    pub path: Option<PathBuf>,
    /// Whether the flag is for the linker, which reads its arguments in order.
    pub is_for_linking: bool,
}

impl CompilerFlags {
    /// Parses the `words` of a command line. A compiler runs in a scratch folder, so the paths
    /// among them are made absolute.
    pub fn new(words: &[String]) -> Self {
        let takes_next = pattern!(
            r"^-(I|L|B|D|U|l|x|isystem|iquote|idirafter|include|imacros|-sysroot|-param|Xlinker)$"
        );
        let mut flags = Vec::new();
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let value = if takes_next.is_match(word) { words.next() } else { None };
            flags.push(Flag::new(word, value));
        }
        Self(flags)
    }

    /// These flags, less those that turn warnings into errors.
    #[must_use]
    pub fn lenient(&self) -> Self {
        Self(self.0.iter().filter(|flag| !flag.is_strict()).cloned().collect())
    }

    /// The flags that apply to a program in `language`. A class may mix C and C++.
    pub(crate) fn of(&self, language: Language) -> Vec<&Flag> {
        let applies = |flag: &&Flag| match flag.words[0].strip_prefix("-std=") {
            Some(standard) if standard.contains("++") => language == Language::Cpp,
            Some(_) => language == Language::C,
            None => matches!(language, Language::C | Language::Cpp),
        };
        self.0.iter().filter(applies).collect()
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().filter_map(|flag| flag.path.as_ref())
    }

    /// Drops the flags that name one of these `paths`.
    pub(super) fn leave_out(&mut self, paths: &[PathBuf]) {
        self.0.retain(|flag| flag.path.as_ref().is_none_or(|path| !paths.contains(path)));
    }
}

impl Flag {
    fn new(word: &str, value: Option<&String>) -> Self {
        let with_path = pattern!(
            r"^(?:-[ILB]|-isystem|-iquote|-idirafter|-include|-imacros|--sysroot=?|-Wl,-rpath[,=])"
        );
        let is_file = !word.starts_with('-');
        let is_for_linking = is_file || pattern!("^-([lL]|Wl,|Xlinker)").is_match(word);
        // The part of `word` before the path, if the flag names a path.
        let option =
            if is_file { Some("") } else { with_path.find(word).map(|found| found.as_str()) };
        // A path that does not exist, as in `-include cstdio`, is left for the compiler to find.
        if let Some(option) = option
            && let Ok(path) = path::absolute(value.map_or(&word[option.len()..], String::as_str))
            && path.exists()
        {
            let words = match value {
                Some(_) => vec![word.into(), path.display().to_string()],
                None => vec![format!("{option}{}", path.display())],
            };
            return Self { words, path: Some(path), is_for_linking };
        }
        let words = [word.into()].into_iter().chain(value.cloned()).collect();
        Self { words, path: None, is_for_linking }
    }

    /// Whether the flag turns warnings into errors.
    pub fn is_strict(&self) -> bool {
        pattern!("^-(Werror|-?pedantic-errors)").is_match(&self.words[0])
    }

    pub fn names_standard(&self) -> bool {
        pattern!("^-(std=|-?ansi$)").is_match(&self.words[0])
    }
}

#[test]
fn paths_become_absolute_and_a_standard_keeps_to_its_language() {
    let words = "-Isrc -isystem src -D src -include cstdio -std=c99 -std=c++11 Cargo.toml -lm";
    let flags = CompilerFlags::new(&words.split(' ').map(Into::into).collect::<Vec<_>>());
    let here = path::absolute("x").unwrap().display().to_string();
    let line = |language| {
        let words: Vec<_> = flags.of(language).iter().map(|flag| flag.words.join(" ")).collect();
        words.join(" ").replace(here.strip_suffix('x').unwrap(), "/")
    };
    assert_eq!(
        line(Language::C),
        "-I/src -isystem /src -D src -include cstdio -std=c99 /Cargo.toml -lm"
    );
    assert!(line(Language::Cpp).contains("cstdio -std=c++11") && line(Language::Java).is_empty());
}
