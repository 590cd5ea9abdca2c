//! Where things are.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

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

/// Builds a command with cargo's `options`, and returns its path.
pub fn command(name: &str, options: &[&str]) -> Result<PathBuf> {
    build(&[&["-p", name], options].concat(), &format!("{name}{}", env::consts::EXE_SUFFIX))
}

pub fn released(name: &str) -> Result<PathBuf> {
    command(name, &["--release"])
}

/// Builds `tempter` for release with one of the engine's methods left out, and returns its path.
pub fn solver_without(method: &str) -> Result<PathBuf> {
    let setting = format!("env.GRID_ROUTES_WITHOUT={method:?}");
    let ablation = ["--features", "grid-routes/ablation", "--config", &setting];
    command("tempter", &[&["--release", "--target-dir", "target/without"], &ablation[..]].concat())
}

/// Runs `cargo build`, and returns the path of the `file` that it makes.
pub fn build(options: &[&str], file: &str) -> Result<PathBuf> {
    let mut cargo = cargo();
    cargo.args(["build", "--message-format=json-render-diagnostics"]).args(options);
    let built = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(built.status.success(), "{file} does not build");
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let files =
        messages.flatten().filter_map(|message| message["filenames"].as_array().cloned()).flatten();
    let mut paths = files.filter_map(|path| path.as_str().map(PathBuf::from));
    paths.find(|path| path.ends_with(file)).with_context(|| format!("cargo has made no {file}"))
}

/// An empty folder below `target`.
pub fn fresh_folder(name: &str) -> Result<PathBuf> {
    let folder = root().join("target").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Writes a file, and the folders above it.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folders = path.parent().map_or(Ok(()), fs::create_dir_all);
    folders
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}
