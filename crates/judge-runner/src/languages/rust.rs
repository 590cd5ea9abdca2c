//! Rust.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Result;

use super::build::{Built, Recipe, first_that_builds};
use super::{c, tools};
use crate::files;
use crate::supervisor::Launch;

/// The toolchain's own `rustc`, and not rustup's stand-in for it.
pub fn compiler() -> Result<PathBuf> {
    let found = tools::find(&["rustc"])?;
    let root = tools::ask(&found, &["--print", "sysroot"]).map(|run| run.output);
    let own = root.and_then(|root| which::which(Path::new(root.trim_end()).join("bin/rustc")).ok());
    Ok(own.filter(|own| own.is_absolute()).unwrap_or(found))
}

pub fn build(&Recipe { project, scratch, text, memory, .. }: &Recipe) -> Result<Built> {
    // A module is looked for beside the source that names it.
    let folder = project.main().place().with_file_name("");
    for module in project.others() {
        if let Ok(path) = module.place().strip_prefix(&folder) {
            files::write(&scratch.path().join(path), &module.bytes)?;
        }
    }
    fs::write(scratch.path().join("solution.rs"), text)?;
    let link = if cfg!(target_env = "msvc") {
        format!("/STACK:{memory}")
    } else {
        c::stack_option(memory)
    };
    let stack = format!("-Clink-arg={link}");
    let rustc = compiler()?;
    first_that_builds(["2021", "2024"], |edition| {
        let words = ["-O", "-Awarnings", "--edition", edition, "solution.rs"];
        let arguments: Vec<_> = words
            .into_iter()
            .chain(cfg!(any(windows, target_os = "macos")).then_some(stack.as_str()))
            .collect();
        tools::compile(scratch, &rustc, &arguments)
    })?;
    Ok(Launch::of(&scratch.path().join("solution"), &[]).into())
}
