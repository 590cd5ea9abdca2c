//! Each `$` line of a `console` block prints what stands below it, where `…` is any text.

use std::path::Path;
use std::process::Command;

use regex::Regex;

use super::{pages, readers_folder};
use crate::programs::program;
use crate::told;

#[test]
fn every_example_prints_what_it_shows() {
    assert!(run_examples(false) >= 15);
}

#[test]
#[ignore = "needs g++, python3 and Landlock"]
fn every_example_with_a_source_prints_what_it_shows() {
    assert!(run_examples(true) >= 5);
}

/// Runs the examples that judge a source, or else the others, and returns how many there were.
fn run_examples(with_source: bool) -> usize {
    let programs = Path::new(program("tempter").get_program()).with_file_name("");
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let judges_source = Regex::new("^grid-judge (verify|stress|trace|fix|grade) ").unwrap();

    let mut count = 0;
    for (page_path, page) in pages() {
        let folder = readers_folder();
        let language = if page_path.ends_with("README.zh-CN.md") { "zh_CN" } else { "en" };
        let blocks =
            page.split("```console\n$ ").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ")) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            if judges_source.is_match(line) != with_source {
                continue;
            }
            let line = line
                .replace("cargo run -q -p tempter --", "tempter")
                .replace("cargo run -q -p robot-motion --", "robot-motion");
            let mut shell = Command::new("sh");
            shell.args(["-c", &line]).current_dir(&folder).env_remove("COLUMNS");
            let (_, printed) =
                told(&shell.env("PATH", &path).env("LANGUAGE", language).output().unwrap());
            let pattern = regex::escape(shown.trim_end()).replace('…', ".*");
            let is_as_shown =
                Regex::new(&format!("(?s)^{pattern}$")).unwrap().is_match(printed.trim_end());
            assert!(is_as_shown, "{}: `{line}` prints\n{printed}", page_path.display());
            count += 1;
        }
    }
    count
}
