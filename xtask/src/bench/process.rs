use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

/// The program `words`, reading the file `input`.
pub fn command(words: &[OsString], input: &Path) -> Result<Command> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(File::open(input)?);
    Ok(command)
}

/// The words that run a peer's `script`, or a note if Python lacks its `module`.
pub fn python(peer: &str, module: &str, script: &str) -> Option<Vec<OsString>> {
    let probe = Command::new("python3").args(["-c", &format!("import {module}")]).output();
    if !probe.is_ok_and(|probe| probe.status.success()) {
        println!("{peer} is left out: `pip install {module}` adds it");
        return None;
    }
    Some(["python3", "-c", script].map(Into::into).into())
}
