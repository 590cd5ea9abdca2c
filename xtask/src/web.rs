//! `cargo xtask web`: builds the page.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::workspace::{self, root};

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(clap::Args)]
pub struct Web {
    /// [default: target/web/index.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Web {
    pub fn run(self) -> Result<bool> {
        let page = page()?;
        let out = self.out.unwrap_or_else(|| root().join("target/web/index.html"));
        workspace::write(&out, &page)?;
        println!("wrote {} ({} kB)", out.display(), page.len() / 1000);
        Ok(true)
    }
}

/// Builds the page, and returns its HTML.
pub fn page() -> Result<String> {
    ensure!(
        Path::new(&workspace::rustc_prints(&["target-libdir", "--target", TARGET])?).is_dir(),
        "Rust's WebAssembly target is missing; add it with `rustup target add {TARGET}`"
    );
    let module =
        workspace::build(&["-p", "grid-web", "--release", "--target", TARGET], "grid_web.wasm")?;
    let mut join = workspace::cargo();
    join.args(["run", "-p", "xtask", "--bin", "page", "--features", "page", "--"]).arg(module);
    let joined = join.stderr(Stdio::inherit()).output()?;
    ensure!(joined.status.success(), "the page cannot be put together");
    Ok(String::from_utf8(joined.stdout)?)
}
