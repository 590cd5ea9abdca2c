//! Where the compilers and runtimes live and look, which a confined program must be able to read.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use super::search_paths::{self, SearchPaths};
use super::{CompilerFlags, Language, Toolchains, c, java, python, rust, tools};
use crate::pattern;
use crate::sandbox::Secrets;

/// What some toolchains need of a sandbox.
pub struct Needs {
    /// The compilers and runtimes.
    pub tools: Vec<PathBuf>,
    /// The other paths that the tools search.
    pub readable: Vec<PathBuf>,
    /// The paths that the tools would search too, but which would show a program a secret.
    pub left_out: Vec<PathBuf>,
}

impl Toolchains {
    /// The toolchains of some `languages`, less every path that would show one of the `secrets`,
    /// and what they need of a sandbox.
    pub fn confined(
        languages: &[Language],
        flags: CompilerFlags,
        secrets: &Secrets,
    ) -> (Self, Needs) {
        let mut own =
            Self { flags, search_paths: SearchPaths::of(languages), python_homes: Vec::new() };
        let mut wanted: BTreeSet<_> = own.search_paths.places().map(PathBuf::from).collect();
        wanted.extend(own.flags.paths().cloned());
        wanted.extend(search_paths::of_dynamic_linker());
        if languages.contains(&Language::Python)
            && let Ok(python) = python::installation()
        {
            wanted.extend(python.search_path.iter().cloned());
            own.python_homes.push(("PYTHONUSERBASE".into(), python.user_base.clone().into()));
            if let Some(home) = env::var_os("PYTHONHOME") {
                own.python_homes.push(("PYTHONHOME".into(), home));
            }
        }
        let (left_out, readable): (Vec<_>, _) =
            wanted.into_iter().partition(|path| secrets.show_in(path));
        own.search_paths.leave_out(&left_out);
        own.flags.leave_out(&left_out);
        (own, Needs { tools: installed(languages), readable, left_out })
    }
}

/// The installed tools of the `languages`, each by the path at which it is found and by its
/// canonical path.
fn installed(languages: &[Language]) -> Vec<PathBuf> {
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
            found.extend(["as", "ld"].into_iter().flat_map(|name| tools::find(&[name])));
        }
    }
    let real: Vec<_> = found.iter().filter_map(|tool| tool.canonicalize().ok()).collect();
    [found, real].concat()
}

/// The real compiler, going by where its libgcc lies. The `compiler` on PATH may be only a script
/// that starts one elsewhere.
fn behind_wrapper(compiler: &Path) -> Option<PathBuf> {
    let library = tools::ask(compiler, &["-print-libgcc-file-name"])?.output;
    let prefix = &pattern!(r"^(.*)/lib(?:64)?/(?:gcc|clang)/").captures(&library)?[1];
    Some(Path::new(prefix).join("bin").join(compiler.file_name()?))
}
