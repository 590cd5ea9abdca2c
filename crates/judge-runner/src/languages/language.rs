//! The languages that programs may be written in.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use grid_messages::phrase;

/// What a program is written in.
#[expect(missing_docs, reason = "each is a language's name")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
    /// Known only so that its users can be told what to do.
    Pascal,
    Unknown,
}

impl Language {
    /// The extensions of the sources that can be built, as a message lists them.
    pub const EXTENSIONS: &str = ".c, .cpp, .java, .py or .rs";

    /// The language of a source, by its extension. An upper-case `.C` is C++, as GCC has it.
    pub fn of_source(path: &Path) -> Option<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Some(match extension.to_lowercase().as_str() {
            "c" if extension == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" => Self::Python,
            "pas" | "pp" | "dpr" => Self::Pascal,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// The language of the program that a shell's `command` runs, by its first word.
    pub fn of_command(command: &str) -> Self {
        let program = match command.trim_start().strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => command.split_whitespace().next(),
        };
        let stem = program.and_then(|program| Path::new(program).file_stem());
        match &*stem.unwrap_or_default().to_string_lossy() {
            "java" => Self::Java,
            "py" => Self::Python,
            name if name.starts_with("python") || name.starts_with("pypy") => Self::Python,
            _ => Self::Unknown,
        }
    }

    /// Whether the language's programs run in a virtual machine.
    pub fn has_runtime(self) -> bool {
        matches!(self, Self::Java | Self::Python)
    }

    /// Whether the language searches at about the speed of C.
    pub fn is_compiled(self) -> bool {
        !matches!(self, Self::Python | Self::Unknown)
    }

    /// A high estimate of the textbook algorithm's time in this language, for so many cases and
    /// steps of search. An unknown language is taken to be the slowest.
    pub fn textbook_time(self, cases: u64, steps: u64) -> Duration {
        let (start_ms, case_ns, step_ns) = match self {
            Self::C | Self::Cpp | Self::Rust | Self::Pascal => (3, 3_000, 30),
            Self::Java => (200, 12_000, 60),
            Self::Python | Self::Unknown => (40, 20_000, 1_200),
        };
        Duration::from_millis(start_ms) + Duration::from_nanos(cases * case_ns + steps * step_ns)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            ["C", "C++", "Java", "Python", "Rust", "Pascal", phrase!("a-command")][*self as usize],
        )
    }
}
