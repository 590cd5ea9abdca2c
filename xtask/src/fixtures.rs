//! `cargo xtask fixtures`: writes the suites that `grid-problems` describes, and bundles the other
//! fixtures for the installed judge.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::workspace::{self, PROBLEMS, root};

#[derive(clap::Args)]
pub struct Fixtures {
    /// Write nothing; fail if a file is stale
    #[arg(long)]
    check: bool,
}

impl Fixtures {
    pub fn run(self) -> Result<bool> {
        let mut files: Vec<_> = grid_problems::generated_fixtures()
            .into_iter()
            .map(|(path, bytes)| (root().join("fixtures").join(path), bytes))
            .collect();
        for problem in PROBLEMS {
            let path = root().join(format!("crates/grid-problems/bundles/{problem}.json"));
            files.push((path, bundle(problem)?));
        }
        files.retain(|(path, bytes)| !fs::read(path).is_ok_and(|old| old == *bytes));
        for (path, bytes) in &files {
            println!("{} {}", if self.check { "stale" } else { "wrote" }, path.display());
            if !self.check {
                workspace::write(path, bytes)?;
            }
        }
        Ok(files.is_empty() || !self.check)
    }
}

/// The solutions and the package's parts, as a JSON object from path to text.
fn bundle(problem: &str) -> Result<Vec<u8>> {
    let (folder, mut texts) = (root().join("fixtures").join(problem), BTreeMap::new());
    for entry in
        ["package", "solutions"].into_iter().flat_map(|name| WalkDir::new(folder.join(name)))
    {
        let path = entry?.into_path();
        if path.is_file() {
            let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
            texts.insert(path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/"), text);
        }
    }
    Ok((serde_json::to_string_pretty(&texts)? + "\n").into())
}
