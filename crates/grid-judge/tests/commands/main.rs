//! The installed command, as users run it: in a folder of their own.
//!
//! A test that needs more than Rust is ignored, and fails if it is run without its tools. That goes
//! for the sandbox too, which many machines lack, so any other test gives `grade` `--no-sandbox`.

mod advice;
mod causes;
mod classes;
mod dialects;
mod encodings;
mod fix;
mod grade;
mod machines;
mod own_problems;
mod reports;
mod sandbox;
mod second_runs;
mod setters;
mod steadiness;
mod stress;
mod test_folders;
mod toolchains;
mod trace;
mod verify;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

/// A right solution to Robot Motion. Most tests spoil one of its lines.
const WALK: &str = include_str!("../programs/walk.rs");

fn spoiled(source: &str, line: &str, replacement: &str) -> String {
    assert!(source.contains(line), "the source has no `{line}`");
    source.replace(line, replacement)
}

/// A solution to Robot Motion that takes a loop through the entry for one that starts a step later.
fn wrong_walk() -> String {
    spoiled(WALK, "Some(lead_in) =>", "Some(lead_in) if lead_in > 0 || steps > 200 =>")
        .replace("None => {", "_ => {")
}

/// A program that reads a number `n`, and prints `expression`.
fn printing(expression: &str) -> String {
    format!(
        "fn main() {{ let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap(); \
         println!(\"{{}}\", {expression}); }}"
    )
}

/// A + B in C or C++, with `top` above `main` and `body` after the reading.
fn adding(top: &str, body: &str) -> String {
    format!(
        "#include <stdio.h>\n{top}\nint main(void) {{\nint a, b;\nif (scanf(\"%d%d\", &a, &b) != 2) return 1;\n{body}\nreturn 0;\n}}\n"
    )
}

const PRINT_SUM: &str = r#"printf("%d\n", a + b);"#;

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(path)
}

fn solution(problem: &str, path: &str) -> String {
    fs::read_to_string(fixture(problem).join("solutions").join(path)).unwrap()
}

/// A user's folder.
struct Home(tempfile::TempDir);

impl Home {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            home.write(name, bytes);
        }
        home
    }

    /// A folder with `count` tests of A + B in `sums`, none of them a sample.
    fn with_sums(count: u32) -> Self {
        let home = Self::with(&[]);
        for number in 1..=count {
            home.write(&format!("sums/{number}.in"), format!("{number} 5\n").as_bytes());
            home.write(&format!("sums/{number}.out"), format!("{}\n", number + 5).as_bytes());
        }
        home
    }

    fn add(&self, files: &[(&str, String)]) {
        for (name, text) in files {
            self.write(name, text.as_bytes());
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The judge with these arguments: `words`, which are split at spaces, and `more`, which are not.
    fn command(&self, words: &str, more: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grid-judge"));
        command.args(words.split(' ')).args(more).current_dir(self.0.path()).env("LANGUAGE", "en");
        command
    }

    fn run(&self, words: &str, more: &[&str]) -> (i32, String) {
        told(&mut self.command(words, more))
    }

    /// The exit code, and the object on each line of standard output.
    fn json(&self, words: &str, more: &[&str]) -> (i32, Vec<Value>) {
        let output = self.command(words, more).arg("--json").output().unwrap();
        let lines = str::from_utf8(&output.stdout).unwrap().lines();
        (
            output.status.code().unwrap(),
            lines.map(|line| serde_json::from_str(line).unwrap()).collect(),
        )
    }
}

/// The exit code, and standard output followed by standard error.
fn told(command: &mut Command) -> (i32, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

/// The chosen `columns` of each row of a sheet.
fn rows(sheet: &str, columns: &[usize]) -> Vec<String> {
    let line = |row: csv::StringRecord| {
        columns.iter().map(|&column| &row[column]).collect::<Vec<_>>().join("|")
    };
    csv::Reader::from_reader(sheet.as_bytes()).records().map(|row| line(row.unwrap())).collect()
}

/// The ids of a report's `causes` or `warnings`.
fn ids<'a>(report: &'a Value, list: &str) -> Vec<&'a str> {
    report[list].as_array().unwrap().iter().map(|found| found["id"].as_str().unwrap()).collect()
}
