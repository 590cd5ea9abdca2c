//! Joins the solvers' WebAssembly module and the page into one HTML file, on standard output.

use std::fs;
use std::io::{self, Write};
use std::iter::once;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const MOST_BYTES: usize = 2_000_000;

fn main() -> Result<()> {
    let module = std::env::args_os().nth(1).context("name the module")?;
    let mut bound = Bindgen::new()
        .input_path(module)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/grid-web/page");
    let parts = [
        ("/* style */", fs::read_to_string(folder.join("style.css"))?),
        ("/* glue */", bound.js().to_owned()),
        ("/* worker */", fs::read_to_string(folder.join("src/worker.js"))?),
        ("/* script */", joined(&folder.join("src"), "main.js", &mut Vec::new())?),
        ("/* solvers */", packed(&bound.wasm_mut().emit_wasm())?),
    ];
    let template = fs::read_to_string(folder.join("index.html"))?;
    let page = parts.iter().fold(template, |page, (mark, part)| page.replacen(mark, part, 1));
    ensure!(page.len() < MOST_BYTES, "the page has grown to {} bytes", page.len());
    Ok(io::stdout().write_all(page.as_bytes())?)
}

/// Gzip in Base64, both of which a browser undoes by itself, in `wasm.js`.
fn packed(bytes: &[u8]) -> io::Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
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
