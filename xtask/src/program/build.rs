//! Builds a source file in a scratch folder, under a fixed name, forgiving what old judges did.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};

use super::Language;
use super::run::{Job, Limits, Run};
use crate::workspace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    /// As a judge builds it.
    Judge,
    Unoptimized,
    Sanitized,
}

/// Returns the command that runs the program.
pub fn build(
    source: &Path,
    language: Language,
    flavour: Flavour,
    memory: u64,
    scratch: &Path,
) -> Result<Vec<OsString>> {
    let bytes = workspace::read(source)?;
    let shop = Shop { scratch, text: decode(&bytes) };
    let built = match language {
        Language::C | Language::Cpp => {
            shop.c_family(language, flavour, &std::path::absolute(source)?)
        }
        Language::Java => shop.java(memory),
        Language::Python => shop.python(&bytes),
        Language::Rust | Language::Unknown => shop.rust(),
    };
    built.with_context(|| format!("{} does not build", source.display()))
}

/// The peak memory of a program that does nothing, for a language with a runtime.
pub fn runtime_memory(language: Language, scratch: &Path) -> u64 {
    let shop = Shop { scratch, text: String::new() };
    let run = match language {
        Language::Java => shop.run(&["java"], &["-XX:+UseSerialGC", "-version"]),
        Language::Python => shop.run(PYTHON, &["-c", "pass"]),
        _ => return 0,
    };
    run.ok().and_then(|run| run.report.memory).unwrap_or(0)
}

const PYTHON: &[&str] = &["python3", "python"];

/// Source from Chinese judges is often GBK, where a comment can seem to end in a backslash.
fn decode(bytes: &[u8]) -> String {
    let fallback =
        if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::GBK };
    fallback.decode(bytes).0.into_owned()
}

/// The first of `names` that is installed.
fn tool(names: &[&str]) -> Result<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let places = names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    let found = places
        .map(|place| place.with_extension(env::consts::EXE_EXTENSION))
        .find(|place| place.is_file());
    Ok(std::path::absolute(
        found.with_context(|| format!("{} is not installed, or not on PATH", names[0]))?,
    )?)
}

struct Shop<'a> {
    scratch: &'a Path,
    text: String,
}

impl Shop<'_> {
    fn c_family(
        &self,
        language: Language,
        flavour: Flavour,
        source: &Path,
    ) -> Result<Vec<OsString>> {
        // Visual C++ and MinGW forms. No line moves, so that messages still point to the right one.
        let text = self.text.replace("%I64", "%ll").replace("void main(", "int main(");
        let (name, compilers, dialects): (_, &[_], &[_]) = if language == Language::C {
            ("solution.c", &["gcc", "cc", "clang"], &["-std=gnu11", "-std=gnu89", "-std=gnu2x"])
        } else {
            // Old compilers had `gets`, and their headers brought in these others.
            let old = "-std=gnu++98 -fpermissive -include cstdio -include cstdlib -include cstring -include algorithm";
            (
                "solution.cpp",
                &["g++", "c++", "clang++"],
                &["-std=gnu++17", "-std=gnu++11", "-std=gnu++98", "-std=gnu++20", old],
            )
        };
        fs::write(self.scratch.join(name), text)?;
        let options = match flavour {
            Flavour::Judge => "-O2",
            Flavour::Unoptimized => "-O0",
            Flavour::Sanitized => "-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all",
        };
        let headers = format!("-iquote{}", source.parent().unwrap_or(source).display());
        let common = [
            "-w",
            "-DONLINE_JUDGE",
            "-D__int64=long long",
            &headers,
            name,
            "-o",
            "solution",
            "-lm",
        ];
        let attempts = dialects
            .iter()
            .map(|dialect| dialect.split(' ').chain(options.split(' ')).chain(common).collect());
        self.compile(compilers, attempts)?;
        Ok(vec![self.scratch.join("solution").into()])
    }

    fn rust(&self) -> Result<Vec<OsString>> {
        fs::write(self.scratch.join("solution.rs"), &self.text)?;
        let attempt = |edition| vec!["-O", "-Awarnings", "--edition", edition, "solution.rs"];
        self.compile(&["rustc"], ["2021", "2024"].map(attempt))?;
        Ok(vec![self.scratch.join("solution").into()])
    }

    fn python(&self, bytes: &[u8]) -> Result<Vec<OsString>> {
        let declares_encoding =
            self.text.lines().take(2).any(|line| line.starts_with('#') && line.contains("coding"));
        let script = self.scratch.join("solution.py");
        fs::write(&script, if declares_encoding { bytes } else { self.text.as_bytes() })?;
        // What is on PATH may be a slow wrapper, so the interpreter is asked for its real name.
        let check = "import sys; compile(open('solution.py', 'rb').read(), 'solution.py', 'exec'); print(sys.executable)";
        let run = self.compile(PYTHON, [vec!["-c", check]])?;
        Ok(vec![run.output.trim().into(), script.into()])
    }

    fn java(&self, memory: u64) -> Result<Vec<OsString>> {
        let words: Vec<_> =
            self.text.split(|found: char| found.is_whitespace() || "{;<".contains(found)).collect();
        let is_name =
            |word: &&str| word.chars().all(|found| found.is_alphanumeric() || "_$".contains(found));
        // A public class must be in a file of its name. A comment can mislead, so each is tried.
        let mut names = Vec::new();
        for rest in words.split(|&word| word == "public").skip(1) {
            let mut rest =
                rest.iter().copied().filter(|word| !["", "final", "abstract"].contains(word));
            names.extend(
                rest.next().filter(|&word| word == "class").and(rest.next()).filter(is_name),
            );
        }
        let files: Vec<_> =
            names.iter().chain(&["Main"]).map(|name| format!("{name}.java")).collect();
        for file in &files {
            fs::write(self.scratch.join(file), &self.text)?;
        }
        let attempt = |file| vec!["-nowarn", "-encoding", "UTF-8", "-d", "classes", file];
        let classes = self.scratch.join("classes");
        fs::create_dir_all(&classes)?;
        self.compile(&["javac"], files.iter().map(String::as_str).map(attempt))?;

        // The class files' own paths give the package and the name of the class with a `main`.
        let mut mains = Vec::new();
        for class in workspace::files_under(&classes)? {
            let constants = String::from_utf8_lossy(&workspace::read(&class)?).into_owned();
            if constants.contains("\u{4}main") && constants.contains("([Ljava/lang/String;)V") {
                let parts = class.strip_prefix(&classes)?.with_extension("");
                mains.push(
                    parts.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("."),
                );
            }
        }
        let is_public =
            |main: &&String| names.iter().any(|&name| main.rsplit('.').next() == Some(name));
        let main =
            mains.iter().find(is_public).or(mains.first()).context("it has no main method")?;
        let heap = format!("-Xmx{}k", (memory >> 10).max(8192));
        let options = [
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xss8m",
            &heap,
            "-DONLINE_JUDGE=true",
            "-cp",
            "classes",
            main,
        ];
        Ok([tool(&["java"])?.into()].into_iter().chain(options.map(Into::into)).collect())
    }

    /// Runs a compiler with each set of arguments until one works, or else reports the first.
    fn compile<'a>(
        &self,
        names: &[&str],
        attempts: impl IntoIterator<Item = Vec<&'a str>>,
    ) -> Result<Run> {
        let mut first_failure = None;
        for arguments in attempts {
            let run = self.run(names, &arguments)?;
            if run.report.stopped.is_some() {
                bail!("{} ran past its limits", names[0]);
            } else if run.report.failure.is_none() {
                return Ok(run);
            }
            first_failure.get_or_insert(run.errors);
        }
        let messages = first_failure.unwrap_or_default();
        Err(anyhow!(
            "{} says:\n{}",
            names[0],
            messages.lines().take(30).collect::<Vec<_>>().join("\n")
        ))
    }

    fn run(&self, names: &[&str], arguments: &[&str]) -> Result<Run> {
        let words: Vec<_> =
            [tool(names)?.into()].into_iter().chain(arguments.iter().map(Into::into)).collect();
        Job { words: &words, folder: self.scratch, limits: Limits::GENEROUS, most_output: 1 << 28 }
            .run(&[], self.scratch)
    }
}
