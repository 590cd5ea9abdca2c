//! Where Windows' IDEs keep the compilers that they bring, which are seldom on PATH.

use std::env;
use std::path::PathBuf;

/// The folders into which MinGW is installed, relative to a drive or to its `Program Files`.
const HOMES: [&str; 11] = [
    "Dev-Cpp/MinGW64",
    "Dev-Cpp/MinGW32",
    "Embarcadero/Dev-Cpp/TDM-GCC-64",
    "Dev-Cpp/TDM-GCC-64",
    "CodeBlocks/MinGW",
    "RedPanda-Cpp/mingw64",
    "msys64/ucrt64",
    "TDM-GCC-64",
    "mingw64",
    "MinGW",
    "Dev-Cpp",
];

/// Each folder in which a compiler may lie. Systems other than Windows have none.
pub fn folders() -> impl Iterator<Item = PathBuf> {
    let parents = if cfg!(windows) { parents() } else { Vec::new() };
    parents.into_iter().flat_map(|parent| HOMES.map(|home| parent.join(home).join("bin")))
}

/// The folders in which programs are installed on Windows.
fn parents() -> Vec<PathBuf> {
    let own = ["ProgramFiles(x86)", "ProgramFiles"]
        .into_iter()
        .filter_map(env::var_os)
        .map(PathBuf::from);
    let usual = ["C:/", "D:/", "E:/"].into_iter().flat_map(|drive| {
        ["Program Files (x86)", "Program Files", ""].map(|folder| PathBuf::from(drive).join(folder))
    });
    own.chain(usual).collect()
}
