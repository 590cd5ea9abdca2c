//! Java.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use grid_messages::tr;
use regex::Regex;

use super::bare_code::bare_code;
use super::note::{Note, NoteKind};
use super::order::{Built, Order, first_that_builds};
use super::{Toolchains, lints, tools};
use crate::error::{Result, RunError};
use crate::supervisor::{Launch, MIB, Scratch};
use crate::{files, pattern};

/// The collector's space for new objects. The rest of the heap is the memory limit, all of which
/// one array may take.
const NURSERY: u64 = 8 * MIB;
/// The nursery, the compiler and the classes are not the program's data.
const HEADROOM: u64 = NURSERY + 24 * MIB;

/// The JVM refuses a larger stack.
const MOST_STACK: u64 = 1024 * MIB;

/// The major version of the first class files in which `void main()` is a program, and the byte of a
/// class file that has its major version.
const JAVA_25: u8 = 69;
const VERSION_BYTE: usize = 7;

/// What every run of `javac` is given.
const JAVAC_OPTIONS: [&str; 5] = [
    "-J-XX:-UsePerfData",
    "-J-XX:TieredStopAtLevel=1",
    "-J-Duser.language=en",
    "-encoding",
    "UTF-8",
];

/// What every run of a program is given.
const JAVA_OPTIONS: [&str; 10] = [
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
fn class_path(classes: &Path, toolchains: &Toolchains) -> String {
    let others = toolchains.search_paths.get("CLASSPATH").map(PathBuf::as_path);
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

pub fn build(order: &Order) -> Result<Built> {
    let Order { project, text, site, .. } = *order;
    let scratch = &site.scratch;
    project.lay_out(scratch.path(), &str::to_owned)?;
    let classes = scratch.path().join("classes");
    fs::create_dir_all(&classes)?;

    // A public class must be in a file of its name. A comment can mislead, so each name is tried.
    let public =
        class_names(text, pattern!(r"\bpublic\s+(?:(?:final|abstract)\s+)*class\s+([\w$]+)"));
    let files: Vec<_> = public.iter().chain(&["Main"]).map(|name| format!("{name}.java")).collect();
    for file in &files {
        fs::write(scratch.path().join(file), text)?;
    }
    let javac = tool("javac")?;
    let units = order.unit_paths();
    let warnings = first_that_builds(&files, |file| {
        let mut arguments = Vec::from(JAVAC_OPTIONS);
        arguments.extend(["-Xlint:empty,fallthrough", "-d", "classes", file]);
        arguments.extend(units.iter().map(String::as_str));
        tools::compile(scratch, &javac, &arguments)
    })?;

    // Several classes may have a `main`. The main source's own come first, and of those the public one.
    let mains = classes_with_main(&classes)?;
    let one_of = |names: &[&str]| {
        mains.iter().find(|main| names.iter().any(|&name| main.rsplit('.').next() == Some(name)))
    };
    let main = one_of(&public)
        .or_else(|| one_of(&class_names(text, pattern!(r"\bclass\s+([\w$]+)"))))
        .or(mains.first())
        .ok_or_else(|| RunError::Refused(tr!("no-main")))?;

    let mut notes = Vec::new();
    if main != "Main" {
        notes.push(Note::new(NoteKind::JavaMain, tr!("java-main", main)));
    }
    if has_second_reader(text) {
        notes.push(Note::new(NoteKind::SecondReader, tr!("second-reader")));
    }
    notes.extend(lints::of(text, &warnings));
    let launch = launch(main, &classes, &memory_options(order.memory), &site.toolchains)?;
    Ok(Built { launch, notes, headroom: HEADROOM })
}

/// Compiles the sources of a draft, which are in `folder` under these `names`.
pub fn build_draft(names: &[&str], folder: &Scratch, toolchains: &Toolchains) -> Result<Launch> {
    /// Both spellings of the stop policy make `javac` go on to its checks of flow after an error, in
    /// old and new releases.
    const DRAFT_OPTIONS: &str = "-J-XX:+UseSerialGC -J-Xmn200m -XDshouldStopPolicyIfError=FLOW \
        -XDshould-stop.ifError=FLOW -XDrawDiagnostics -Xmaxerrs 99999 -nowarn -proc:none \
        -XDstringConcat=inline -d . @names";
    // The names may be too many for a command line.
    files::write(&folder.path().join("names"), names.join("\n"))?;
    let arguments: Vec<_> = JAVAC_OPTIONS.into_iter().chain(DRAFT_OPTIONS.split(' ')).collect();
    tools::compile_draft(folder, &tool("javac")?, &arguments)?;
    let main = names.first().unwrap_or(&"").trim_end_matches(".java").replace('/', ".");
    let options = ["-XX:TieredStopAtLevel=1", "-Xmx128m"].map(String::from);
    launch(&main, folder.path(), &options, toolchains)
}

/// The first group of each match of `declaration` in `text`.
fn class_names<'a>(text: &'a str, declaration: &Regex) -> Vec<&'a str> {
    declaration.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str())).collect()
}

/// The full name of each class with a `main`. A class file's path gives its package.
fn classes_with_main(classes: &Path) -> Result<Vec<String>> {
    let mut mains = Vec::new();
    for class in files::under(classes)? {
        let bytes = files::read(&class)?;
        // A constant is stored after its length.
        let constants = String::from_utf8_lossy(&bytes);
        let needs_no_arguments = bytes.get(VERSION_BYTE) >= Some(&JAVA_25);
        if constants.contains("\u{4}main")
            && (needs_no_arguments || constants.contains("([Ljava/lang/String;)V"))
        {
            let path = class.strip_prefix(classes).unwrap_or(&class).with_extension("");
            let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
            mains.push(parts.join("."));
        }
    }
    Ok(mains)
}

/// The options that hold a program to `memory` bytes.
fn memory_options(memory: u64) -> [String; 4] {
    [
        format!("-Xmn{NURSERY}"),
        // A small heap at first makes the JVM collect garbage before it grows.
        format!("-Xms{}", NURSERY + MIB),
        format!("-Xmx{}", NURSERY + memory),
        format!("-Xss{}", memory.min(MOST_STACK)),
    ]
}

fn launch(
    main: &str,
    classes: &Path,
    options: &[String],
    toolchains: &Toolchains,
) -> Result<Launch> {
    let class_path = class_path(classes, toolchains);
    let mut arguments = Vec::from(JAVA_OPTIONS);
    arguments.extend(options.iter().map(String::as_str));
    arguments.extend(["-cp", &class_path, main]);
    Ok(Launch::of(&tool("java")?, &arguments))
}

fn has_second_reader(text: &str) -> bool {
    let readers = pattern!(r"\bnew\s+[\w.]*(Scanner|Reader)\s*\(\s*System\.in\b");
    readers.find_iter(&bare_code(text)).count() > 1
}
