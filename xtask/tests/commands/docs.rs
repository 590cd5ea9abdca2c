//! The manual's examples are real.

use std::fs;
use std::process::Command;

use snapbox::{Data, assert_data_eq};

use crate::solvers::solver;
use crate::{has, root, told};

/// Runs each `$` line of each `console` block, with the programs that are already built.
#[cfg(target_os = "linux")]
#[test]
fn every_example_prints_what_it_shows() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.is_file()).chain([root().join("README.md")]);
    let mut count = 0;
    for page in pages.map(|path| fs::read_to_string(path).unwrap()) {
        let blocks =
            page.split("```console\n$ ").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ")) {
            let (line, shown) = example.split_once('\n').unwrap();
            if line.contains(".cpp") && !has("g++") {
                continue;
            }
            let line = line
                .replace("cargo run -q -p tempter --", "\"$TEMPTER\"")
                .replace("cargo run -q -p robot-motion --", "\"$ROBOT\"")
                .replace("cargo xtask", "\"$XTASK\"");
            let mut shell = Command::new("sh");
            shell.args(["-c", &line]).current_dir(root()).env_remove("COLUMNS");
            shell.env("TEMPTER", solver("tempter").get_program());
            shell.env("ROBOT", solver("robot-motion").get_program());
            let output = shell.env("XTASK", env!("CARGO_BIN_EXE_xtask")).output().unwrap();
            assert_eq!(told(&output).1.trim_end(), shown.trim_end(), "{line}");
            count += 1;
        }
    }
    assert!(count >= 8, "only {count} examples were found");
}

#[test]
fn the_pictures_are_fresh() {
    for name in ["tempter", "robot-motion"] {
        let folder = tempfile::tempdir().unwrap();
        let sample = format!("fixtures/{name}/judge/sample.in");
        let drawn =
            solver(name).args([&sample, "--case", "2", "--svg"]).arg(folder.path()).output();
        assert!(drawn.unwrap().status.success());
        let kept = Data::read_from(&root().join(format!("docs/pictures/{name}.svg")), None);
        assert_data_eq!(fs::read_to_string(folder.path().join("case-2.svg")).unwrap(), kept.raw());
    }
}
