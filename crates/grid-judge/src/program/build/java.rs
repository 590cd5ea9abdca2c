//! Java.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::error::BuildError;
use super::recipe::{Built, Recipe};
use super::tools;
use crate::files;
use crate::finding::{Finding, Id};
use crate::pattern::pattern;
use crate::supervisor::{Launch, MIB};

/// The collector's space for new objects. The rest of the heap is the memory limit, all of which
/// one array may take.
const NURSERY: u64 = 8 * MIB;
/// The nursery, the compiler and the classes are not the program's data.
const HEADROOM: u64 = NURSERY + 24 * MIB;

/// The first release in whose class files `void main()` is a program.
const JAVA_25: u8 = 69;

pub const JAVAC_OPTIONS: [&str; 5] = [
    "-J-XX:-UsePerfData",
    "-J-XX:TieredStopAtLevel=1",
    "-J-Duser.language=en",
    "-encoding",
    "UTF-8",
];

/// A tool of the JDK that `javac` is from, since an older `java` may come before it on PATH.
pub fn tool(name: &'static str) -> Result<PathBuf> {
    let javac = tools::find(&["javac"]).ok().and_then(|javac| javac.canonicalize().ok());
    let beside = javac.and_then(|javac| which::which(javac.with_file_name(name)).ok());
    // Java cannot start from the `\\?\` form of a path, which Windows gives for a canonical one.
    let plain = beside.map(|path| path.to_string_lossy().trim_start_matches(r"\\?\").into());
    plain.map_or_else(|| tools::find(&[name]), Ok)
}

pub fn build(&Recipe { scratch, text, memory, .. }: &Recipe) -> Result<Built> {
    let words: Vec<_> =
        text.split(|found: char| found.is_whitespace() || "{;<".contains(found)).collect();
    let is_name =
        |word: &&str| word.chars().all(|found| found.is_alphanumeric() || "_$".contains(found));
    // A public class must be in a file of its name. A comment can mislead, so each is tried.
    let mut names = Vec::new();
    for rest in words.split(|&word| word == "public").skip(1) {
        let mut rest =
            rest.iter().copied().filter(|word| !["", "final", "abstract"].contains(word));
        names.extend(rest.next().filter(|&word| word == "class").and(rest.next()).filter(is_name));
    }
    let files: Vec<_> = names.iter().chain(&["Main"]).map(|name| format!("{name}.java")).collect();
    for file in &files {
        fs::write(scratch.path().join(file), text)?;
    }
    let attempt =
        |file| [&JAVAC_OPTIONS[..], &["-Xlint:empty,fallthrough", "-d", "classes", file]].concat();
    let classes = scratch.path().join("classes");
    fs::create_dir_all(&classes)?;
    let warnings = tools::compile_any(
        scratch,
        &tool("javac")?,
        files.iter().map(String::as_str).map(attempt),
    )?;

    // The class files' own paths give the package and the name of the class with a `main`.
    let mut mains = Vec::new();
    for class in files::under(&classes)? {
        let bytes = files::read(&class)?;
        let constants = String::from_utf8_lossy(&bytes);
        let needs_no_arguments = bytes.get(7) >= Some(&JAVA_25);
        if constants.contains("\u{4}main")
            && (needs_no_arguments || constants.contains("([Ljava/lang/String;)V"))
        {
            let parts = class.strip_prefix(&classes)?.with_extension("");
            mains.push(
                parts.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("."),
            );
        }
    }
    let is_public =
        |main: &&String| names.iter().any(|&name| main.rsplit('.').next() == Some(name));
    let main = mains
        .iter()
        .find(is_public)
        .or(mains.first())
        .ok_or_else(|| BuildError::Refused("it has no main method".into()))?;
    // A small heap at first makes it collect garbage before it grows.
    let sizes = [
        ("mn", NURSERY),
        ("ms", NURSERY + MIB),
        ("mx", NURSERY + memory),
        ("ss", memory.min(1024 * MIB)),
    ];
    let sizes = sizes.map(|(name, bytes)| format!("-X{name}{bytes}"));
    let mut options = vec!["-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"];
    let classes = classes.to_string_lossy();
    options.extend(sizes.iter().map(String::as_str).chain(["-cp", &classes, main]));
    let warning = (main != "Main").then(|| {
        let text = format!("HDU and UVa run a class called `Main` in no package, and this one is `{main}`. Call it `Main`, and remove any `package` line.");
        Finding::new(Id::JavaMain, text)
    });
    Ok(Built {
        launch: Launch::of(&tool("java")?, &options),
        warning,
        lints: tools::lints(&warnings, pattern!(r"\[(empty|fallthrough)\]")),
        headroom: HEADROOM,
    })
}
