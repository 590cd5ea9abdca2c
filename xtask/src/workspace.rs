//! Where things are.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Context, Result};

/// Each has a crate and a fixtures folder of its name.
pub const PROBLEMS: [&str; 2] = ["tempter", "robot-motion"];

pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// The answer to `rustc --print`.
pub fn rustc_prints(request: &[&str]) -> Result<String> {
    let output = Command::new("rustc").arg("--print").args(request).current_dir(root()).output();
    Ok(String::from_utf8(output.context("cannot run rustc")?.stdout)?.trim().into())
}

/// Builds a solver for release and returns its path.
pub fn solver(name: &str) -> io::Result<PathBuf> {
    build(name, &["--release"], |made| is_program(made, name))
}

/// Builds `tempter` for release with one of the engine's methods left out, and returns its path.
pub fn solver_without(method: &str) -> io::Result<PathBuf> {
    let setting = format!("env.GRID_ROUTES_WITHOUT={method:?}");
    let options = ["--release", "--target-dir", "target/without", "--config", &setting];
    build("tempter", &options, |made| is_program(made, "tempter"))
}

fn is_program(path: &str, name: &str) -> bool {
    path.ends_with(&format!("{name}{}", env::consts::EXE_SUFFIX))
}

/// Builds `package`, and returns the file whose path `is_wanted`.
pub fn build(
    package: &str,
    options: &[&str],
    is_wanted: impl Fn(&str) -> bool,
) -> io::Result<PathBuf> {
    let built = cargo()
        .args([
            "build",
            "--quiet",
            "--message-format=json-render-diagnostics",
            "--package",
            package,
        ])
        .args(options)
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| io::Error::other(format!("cannot run cargo: {error}")))?;
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let mut files =
        messages.flatten().filter_map(|message| message["filenames"].as_array().cloned()).flatten();
    files
        .find_map(|file| file.as_str().filter(|path| is_wanted(path)).map(PathBuf::from))
        .filter(|_| built.status.success())
        .ok_or_else(|| io::Error::other(format!("{package} does not build")))
}

/// Writes a file, and the folders above it.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folders = path.parent().map_or(Ok(()), fs::create_dir_all);
    folders
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}
