//! Rust.

use std::fs;
use std::path::{Path, PathBuf};

use super::order::{Built, Order, first_that_builds};
use super::{c, tools};
use crate::error::Result;
use crate::files;
use crate::supervisor::Launch;

/// The toolchain's own `rustc`, and not rustup's stand-in for it.
pub fn compiler() -> Result<PathBuf> {
    let found = tools::find(&["rustc"])?;
    let root = tools::ask(&found, &["--print", "sysroot"]).map(|run| run.output);
    let own = root.and_then(|root| which::which(Path::new(root.trim_end()).join("bin/rustc")).ok());
    Ok(own.filter(|own| own.is_absolute()).unwrap_or(found))
}

pub fn build(&Order { project, site, text, memory, .. }: &Order) -> Result<Built> {
    let scratch = &site.scratch;
    // A module is looked for beside the source that names it.
    let folder = project.main().place().with_file_name("");
    for module in project.others() {
        if let Ok(path) = module.place().strip_prefix(&folder) {
            files::write(&scratch.path().join(path), &module.bytes)?;
        }
    }
    fs::write(scratch.path().join("solution.rs"), text)?;
    let link = if cfg!(target_os = "linux") {
        // This shim fixes the seed of hash maps. The linker is a compiler of C, and so can take it.
        fs::write(scratch.path().join("hash_seed.c"), include_str!("../../shims/hash_seed.h"))?;
        Some("hash_seed.c".into())
    } else if cfg!(target_env = "msvc") {
        Some(format!("/STACK:{memory}"))
    } else if cfg!(any(windows, target_os = "macos")) {
        Some(c::stack_option(memory))
    } else {
        None
    };
    let link = link.map(|argument| format!("-Clink-arg={argument}"));
    let rustc = compiler()?;
    first_that_builds(["2021", "2024"], |edition| {
        let words = ["-O", "-Awarnings", "--edition", edition, "solution.rs"];
        let arguments: Vec<_> = words.into_iter().chain(link.as_deref()).collect();
        tools::compile(scratch, &rustc, &arguments)
    })?;
    Ok(Launch::of(&scratch.path().join("solution"), &[]).into())
}
