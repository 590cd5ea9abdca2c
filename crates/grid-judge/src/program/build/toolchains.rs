//! Where the compilers and runtimes live, which a confined program must be able to read.

use std::path::{Path, PathBuf};

use super::{c, java, python, rust, tools};
use crate::pattern::pattern;

/// Each one that is installed, by the paths at which it is found and at which it really lies.
pub fn installed() -> Vec<PathBuf> {
    let compilers = [c::C_COMPILERS, c::CPP_COMPILERS].map(|names| tools::find(&names).ok());
    let others = [java::tool("javac"), python::interpreter(), rust::compiler()].map(Result::ok);
    let tools = compilers.iter().chain(&others).flatten();
    let paths = tools.flat_map(|tool| [Some(tool.clone()), tool.canonicalize().ok()]).flatten();
    paths
        .chain(compilers.iter().flatten().filter_map(|compiler| behind_wrapper(compiler)))
        .collect()
}

/// What is on PATH may be a script that starts a compiler elsewhere.
fn behind_wrapper(compiler: &Path) -> Option<PathBuf> {
    let library = tools::ask(compiler, &["-print-libgcc-file-name"])?.output;
    let prefix = &pattern!(r"^(.*)/lib(?:64)?/(?:gcc|clang)/").captures(&library)?[1];
    Some(Path::new(prefix).join("bin").join(compiler.file_name()?))
}
