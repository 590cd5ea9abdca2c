//! Joins the solvers' WebAssembly module and the page into one HTML file, on standard output.

use std::fs;
use std::io::{self, Write};
use std::iter::once;
use std::path::Path;

use anyhow::{Context, Result, ensure};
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
        ("/* solvers */", base85(&bound.wasm_mut().emit_wasm())),
    ];
    let template = fs::read_to_string(folder.join("index.html"))?;
    let page = parts.iter().fold(template, |page, (mark, part)| page.replacen(mark, part, 1));
    ensure!(page.len() < MOST_BYTES, "the page has grown to {} bytes", page.len());
    Ok(io::stdout().write_all(page.as_bytes())?)
}

/// Five digits for four bytes, which is a sixteenth shorter than Base64. The digits are `(` to `|`,
/// with `~` in place of `<`, which could end the script's element. `wasm.js` reads them.
fn base85(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.chunks(4) {
        let mut word = [0; 4];
        word[..chunk.len()].copy_from_slice(chunk);
        let digits = [4, 3, 2, 1, 0].map(|place| u32::from_be_bytes(word) / 85u32.pow(place) % 85);
        text.extend(digits[..=chunk.len()].iter().map(|&digit| char::from(b'(' + digit as u8)));
    }
    text.replace('<', "~")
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
