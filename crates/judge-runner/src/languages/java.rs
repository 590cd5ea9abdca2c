//! Java.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use grid_messages::tr;

use crate::error::{Result, RunError};

use super::build::{Built, Recipe, first_that_builds};
use super::{lints, tools};
use crate::files;
use crate::pattern;
use crate::program::{Note, NoteKind};
use crate::supervisor::{Launch, MIB, Scratch};

/// The collector's space for new objects. The rest of the heap is the memory limit, all of which
/// one array may take.
const NURSERY: u64 = 8 * MIB;
/// The nursery, the compiler and the classes are not the program's data.
const HEADROOM: u64 = NURSERY + 24 * MIB;

/// The first release in whose class files `void main()` is a program.
const JAVA_25: u8 = 69;

/// What every run of `javac` is given.
pub const JAVAC_OPTIONS: [&str; 5] = [
    "-J-XX:-UsePerfData",
    "-J-XX:TieredStopAtLevel=1",
    "-J-Duser.language=en",
    "-encoding",
    "UTF-8",
];

/// What every run of a program is given.
pub const JAVA_OPTIONS: [&str; 10] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    "-Djava.io.tmpdir=.",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    // In other locales, `Scanner` and `printf` have a decimal comma.
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.language.format=en",
    "-Duser.country.format=US",
];

/// A program's own `classes`, and then the user's `CLASSPATH`.
pub fn class_path(classes: &Path, scratch: &Scratch) -> String {
    let others = scratch.toolchains().search_paths.get("CLASSPATH").map(PathBuf::as_path);
    let all = std::env::join_paths([classes].into_iter().chain(others));
    all.unwrap_or_else(|_| classes.into()).to_string_lossy().into()
}

/// A tool of the JDK that `javac` is from, since an older `java` may come before it on PATH.
pub fn tool(name: &'static str) -> Result<PathBuf> {
    static JAVAC: OnceLock<Option<PathBuf>> = OnceLock::new();
    let javac = JAVAC.get_or_init(|| {
        let found = tools::find(&["javac"]).ok()?.canonicalize().ok()?;
        let is_in_jdk = found.with_file_name("../release").is_file();
        Some(if is_in_jdk { found } else { behind_stand_in(&found).unwrap_or(found) })
    });
    let beside = javac.as_ref().and_then(|javac| which::which(javac.with_file_name(name)).ok());
    // Java cannot start from the `\\?\` form of a path, which Windows gives for a canonical one.
    let plain = beside.map(|path| path.to_string_lossy().trim_start_matches(r"\\?\").into());
    plain.map_or_else(|| tools::find(&[name]), Ok)
}

/// The `javac` that a version manager's script starts.
fn behind_stand_in(javac: &Path) -> Option<PathBuf> {
    let settings = tools::ask(javac, &["-J-XshowSettings:properties", "-version"])?.errors;
    let home = pattern!(r"(?m)^ +java\.home = (.*?)([/\\]jre)?\r?$").captures(&settings)?;
    Some(Path::new(&home[1]).join("bin/javac"))
}

pub(super) fn build(
    &Recipe { project, units, scratch, text, memory, .. }: &Recipe,
) -> Result<Built> {
    project.lay_out(scratch.path(), &str::to_owned)?;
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
    let (classes, javac) = (scratch.path().join("classes"), tool("javac")?);
    fs::create_dir_all(&classes)?;
    let warnings = first_that_builds(&files, |file| {
        let own = ["-Xlint:empty,fallthrough", "-d", "classes", file];
        let arguments: Vec<_> =
            JAVAC_OPTIONS.into_iter().chain(own).chain(units.iter().map(String::as_str)).collect();
        tools::compile(scratch, &javac, &arguments)
    })?;

    // The class files' own paths give the package and the name of the class with a `main`.
    let mut mains = Vec::new();
    for class in files::under(&classes)? {
        let bytes = files::read(&class)?;
        let constants = String::from_utf8_lossy(&bytes);
        let needs_no_arguments = bytes.get(7) >= Some(&JAVA_25);
        if constants.contains("\u{4}main")
            && (needs_no_arguments || constants.contains("([Ljava/lang/String;)V"))
        {
            let parts = class.strip_prefix(&classes).unwrap_or(&class).with_extension("");
            mains.push(
                parts.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("."),
            );
        }
    }
    let one_of = |names: &[&str]| {
        mains.iter().find(|main| names.iter().any(|&name| main.rsplit('.').next() == Some(name)))
    };
    let declared: Vec<_> =
        words.windows(2).filter(|two| two[0] == "class").map(|two| two[1]).collect();
    let main = one_of(&names)
        .or(one_of(&declared))
        .or(mains.first())
        .ok_or_else(|| RunError::Refused(tr!("no-main")))?;
    // A small heap at first makes it collect garbage before it grows.
    let sizes = [
        ("mn", NURSERY),
        ("ms", NURSERY + MIB),
        ("mx", NURSERY + memory),
        ("ss", memory.min(1024 * MIB)),
    ];
    let sizes = sizes.map(|(name, bytes)| format!("-X{name}{bytes}"));
    let mut options = Vec::from(JAVA_OPTIONS);
    let classes = class_path(&classes, scratch);
    options.extend(sizes.iter().map(String::as_str).chain(["-cp", &classes, main]));
    let warning = (main != "Main").then(|| Note::new(NoteKind::JavaMain, tr!("java-main", main)));
    Ok(Built {
        launch: Launch::of(&tool("java")?, &options),
        notes: warning
            .into_iter()
            .chain(second_reader(text))
            .chain(lints::of(text, &warnings))
            .collect(),
        headroom: HEADROOM,
    })
}

fn second_reader(text: &str) -> Option<Note> {
    let readers = pattern!(r"\bnew\s+[\w.]*(Scanner|Reader)\s*\(\s*System\.in\b");
    let count = readers.find_iter(&super::c::bare_code(text)).count();
    (count > 1).then(|| Note::new(NoteKind::SecondReader, tr!("second-reader")))
}
