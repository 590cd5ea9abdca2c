//! `cargo xtask web`: joins the solvers and the page into one HTML file.

use std::fs;
use std::iter::once;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen_cli_support::Bindgen;

use crate::workspace::{self, root};

const TARGET: &str = "wasm32-unknown-unknown";
const MOST_BYTES: usize = 2_000_000;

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
    let module = workspace::build("grid-web", &["--profile", "web", "--target", TARGET], |made| {
        made.ends_with("grid_web.wasm")
    })?;
    let mut bound = Bindgen::new()
        .input_path(module)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let folder = root().join("crates/grid-web/page");
    let worker = format!("{}\n{}", bound.js(), fs::read_to_string(folder.join("src/worker.js"))?);
    let parts = [
        ("/* style */", fs::read_to_string(folder.join("style.css"))?),
        ("/* worker */", worker),
        ("/* script */", joined(&folder.join("src"), "main.js", &mut Vec::new())?),
        ("/* solvers */", BASE64_STANDARD.encode(bound.wasm_mut().emit_wasm())),
    ];
    let template = fs::read_to_string(folder.join("index.html"))?;
    let page = parts.iter().fold(template, |page, (mark, part)| page.replacen(mark, part, 1));
    ensure!(page.len() < MOST_BYTES, "the page has grown to {} bytes", page.len());
    Ok(page)
}

/// The module `name` after those that it imports and that are not yet `done`. They come to share
/// one scope, so no two modules may declare the same name.
fn joined(folder: &Path, name: &str, done: &mut Vec<String>) -> Result<String> {
    if done.iter().any(|known| known == name) {
        return Ok(String::new());
    }
    done.push(name.into());
    let mut script = String::new();
    let source = fs::read_to_string(folder.join(name)).context(name.to_owned())?;
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        if line.starts_with("import ") {
            let module = once(line).chain(&mut lines).find_map(|line| line.split('"').nth(1));
            script += &joined(folder, module.context("an import names no module")?, done)?;
        } else {
            script = script + line.trim_start_matches("export ") + "\n";
        }
    }
    Ok(script)
}
