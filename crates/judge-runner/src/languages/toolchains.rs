//! Where the compilers and runtimes live, which a confined program must be able to read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Language;
use super::{c, java, python, rust, tools};
use crate::pattern;

/// Those of `languages` that are installed, by the paths at which they are found and really lie.
pub fn toolchains(languages: &[Language]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for language in BTreeSet::from_iter(languages) {
        match language {
            Language::Java => found.extend(java::tool("javac")),
            Language::Python => found.extend(python::interpreter()),
            Language::Rust => found.extend(rust::compiler()),
            _ => {}
        }
        // Rust links with the compiler of C.
        let names = if *language == Language::Cpp { c::CPP_COMPILERS } else { c::C_COMPILERS };
        if !language.has_runtime()
            && let Ok(compiler) = tools::find(&names)
        {
            let real = behind_wrapper(&compiler);
            found.extend([compiler].into_iter().chain(real));
        }
    }
    let real: Vec<_> = found.iter().filter_map(|tool| tool.canonicalize().ok()).collect();
    [found, real].concat()
}

/// What is on PATH may be a script that starts a compiler elsewhere.
fn behind_wrapper(compiler: &Path) -> Option<PathBuf> {
    let library = tools::ask(compiler, &["-print-libgcc-file-name"])?.output;
    let prefix = &pattern!(r"^(.*)/lib(?:64)?/(?:gcc|clang)/").captures(&library)?[1];
    Some(Path::new(prefix).join("bin").join(compiler.file_name()?))
}
