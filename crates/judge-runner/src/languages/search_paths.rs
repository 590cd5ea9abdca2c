//! The variables by which the user's shell tells compilers and runtimes where to look.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use super::Language::{self, C, Cpp, Java, Python, Rust};

/// Each variable, with the languages whose tools read it. The names are from the manuals of GCC,
/// the dynamic linker, the JDK and Python.
const VARIABLES: [(&str, &[Language]); 10] = [
    ("LD_LIBRARY_PATH", &[C, Cpp, Java, Python, Rust]),
    ("LD_RUN_PATH", &[C, Cpp, Rust]),
    ("LIBRARY_PATH", &[C, Cpp, Rust]),
    ("COMPILER_PATH", &[C, Cpp, Rust]),
    ("GCC_EXEC_PREFIX", &[C, Cpp, Rust]),
    ("CPATH", &[C, Cpp]),
    ("C_INCLUDE_PATH", &[C]),
    ("CPLUS_INCLUDE_PATH", &[Cpp]),
    ("CLASSPATH", &[Java]),
    ("PYTHONPATH", &[Python]),
];

/// Each variable that is set, with its paths. They are absolute, as tools run in a scratch folder.
#[derive(Clone)]
pub struct SearchPaths(Vec<(&'static str, Vec<PathBuf>)>);

impl SearchPaths {
    /// Reads the variables that bear on the `languages` from this process's environment.
    pub fn of(languages: &[Language]) -> Self {
        let mut all = Vec::new();
        for (name, users) in VARIABLES {
            if let Some(value) = env::var_os(name)
                && users.iter().any(|user| languages.contains(user))
            {
                // `.` and an empty entry stand for the program's own folder, which it has anyway.
                let paths = env::split_paths(&value).filter(|path| path != Path::new("."));
                all.push((name, paths.filter_map(|path| path::absolute(path).ok()).collect()));
            }
        }
        Self(all)
    }

    /// The files and folders that a confined tool must be able to read for these search paths.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().flat_map(|(_, paths)| paths).map(|path| place(path))
    }

    pub fn leave_out(&mut self, places: &[PathBuf]) {
        for (_, paths) in &mut self.0 {
            paths.retain(|path| places.iter().all(|other| other != place(path)));
        }
    }

    pub fn get(&self, variable: &str) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().filter(move |(name, _)| *name == variable).flat_map(|(_, paths)| paths)
    }

    pub fn variables(&self) -> impl Iterator<Item = (String, OsString)> {
        let filled = self.0.iter().filter(|(_, paths)| !paths.is_empty());
        filled.filter_map(|(name, paths)| Some(((*name).into(), env::join_paths(paths).ok()?)))
    }
}

impl Default for SearchPaths {
    fn default() -> Self {
        Self::of(&[C, Cpp, Java, Python, Rust])
    }
}

/// The file or folder that `path` stands for. On a class path, `lib/*` means each jar in `lib`.
fn place(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if path.ends_with("*") => folder,
        _ => path,
    }
}

/// The folders that the dynamic linker searches with no variable.
pub fn of_dynamic_linker() -> Vec<PathBuf> {
    let more = fs::read_dir("/etc/ld.so.conf.d").into_iter().flatten().flatten();
    let mut folders = Vec::new();
    for file in more.map(|entry| entry.path()).chain(["/etc/ld.so.conf".into()]) {
        let text = fs::read_to_string(file).unwrap_or_default();
        folders.extend(
            text.lines().filter(|line| line.starts_with('/')).map(|line| line.trim_end().into()),
        );
    }
    folders
}
