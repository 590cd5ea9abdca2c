//! Builds the setter's own programs, such as a generator or a validator. They are not confined.

use std::path::Path;

use anyhow::{Context, Result};
use judge_runner::{Flavour, Language, Origin, Program, Project, SourceFile, Submission};

/// Builds the source at `path`. `role` says what it is, for the error if it does not build.
pub fn build_file(path: &Path, role: &str) -> Result<Program> {
    build(Project::on_disk(path)?).with_context(|| format!("the {role} does not build"))
}

/// Builds one of a package's programs, which may bring its own `build` or `run` script.
pub fn build_packaged(files: Vec<SourceFile>) -> Result<Program> {
    if files.iter().any(|file| ["build", "run"].contains(&file.path.as_str())) {
        return Ok(Program::of_scripts(&files)?);
    }
    // By the format, a Python program of several files starts at `__main__.py`.
    let project = Project::all_in(files)
        .into_iter()
        .min_by_key(|project| !project.main().path.ends_with("__main__.py"))
        .with_context(|| format!("it has no {} file", Language::EXTENSIONS))?;
    build(project)
}

fn build(project: Project) -> Result<Program> {
    Ok(Submission::trusted(Origin::Source(project)).build(Flavour::Judge)?)
}
