//! The reference pages have every option, JSON field and id.

use std::collections::BTreeSet;
use std::fs;

use regex::Regex;
use serde_json::Value;

use super::readers_folder;
use crate::programs::command_line;
use crate::{root, told};

fn page(name: &str) -> String {
    fs::read_to_string(root().join("docs").join(name)).unwrap()
}

#[test]
fn the_solvers_reference_has_just_their_options() {
    assert_has_options("solvers.md", &["tempter", "robot-motion"], &[]);
}

#[test]
fn the_judges_reference_has_just_its_options() {
    let commands = ["verify", "stress", "trace", "fix", "grade", "gen", "package"]
        .map(|command| format!("grid-judge {command}"));
    let commands: Vec<_> = commands.iter().map(String::as_str).collect();
    assert_has_options("grid-judge.md", &commands, &["--help", "--lang"]);
}

/// A table whose heading is one of the `commands` has that command's options, and any other table has
/// shared ones. The options `in_prose` are in no table.
fn assert_has_options(name: &str, commands: &[&str], in_prose: &[&str]) {
    let option = Regex::new("--[a-z-]+").unwrap();
    let page = page(name);
    let mut listed = Vec::new();
    for table in page.split("\n\n").filter(|part| part.starts_with("| ")) {
        let first_cells = table.lines().skip(2).map(|row| row.split('|').nth(1).unwrap());
        let heading = table.split('|').nth(1).unwrap().trim();
        let owner = heading.strip_prefix('`').map(|rest| rest.trim_end_matches('`'));
        let options = first_cells.flat_map(|cell| option.find_iter(cell));
        listed.extend(options.map(|found| (owner, found.as_str())));
    }

    let in_help = Regex::new("(?m)^ +(?:-., )?(--[a-z-]+)(?: <|  |$)").unwrap();
    let mut unknown = listed.clone();
    for command in commands {
        let (_, help) = told(&command_line(command).arg("-h").output().unwrap());
        for (_, [option]) in in_help.captures_iter(&help).map(|found| found.extract()) {
            let rows = [(None, option), (command.rsplit(' ').next(), option)];
            let is_listed = rows.iter().any(|row| listed.contains(row));
            assert!(is_listed || in_prose.contains(&option), "{name} lacks `{command} {option}`");
            unknown.retain(|row| !rows.contains(row));
        }
    }
    assert_eq!(unknown, [], "{name} has options that do not exist");
}

#[test]
fn the_solvers_reference_has_every_json_field() {
    let maze = "tempter fixtures/tempter/judge/sample.in";
    let robot = "robot-motion fixtures/robot-motion/judge/sample.in";
    let questions = ["--time 5", "--time 49", "--all-times", "--longest", "--count", "--trace"];
    let mut lines = questions.map(|question| format!("{maze} {question}")).to_vec();
    lines.extend(
        ["--entry 1", "--all-entries", "--trace"].map(|option| format!("{robot} {option}")),
    );
    assert_has_fields("solvers.md", &lines);
}

#[test]
#[ignore = "needs g++"]
fn the_judges_reference_has_every_json_field() {
    let lines = ["verify", "stress", "trace", "fix"]
        .map(|command| format!("grid-judge {command} hdu1010 mine.cpp"));
    let grade = "grid-judge grade hdu1010 class --no-sandbox".to_owned();
    assert_has_fields("grid-judge.md", &[&lines[..], &[grade]].concat());
}

/// Runs each of the command `lines` with `--json`, and looks for its keys in the page's part on JSON.
fn assert_has_fields(name: &str, lines: &[String]) {
    let (folder, page) = (readers_folder(), page(name));
    let (_, reference) = page.split_once("## JSON").unwrap();
    for line in lines {
        let output = command_line(line).arg("--json").current_dir(&folder).output().unwrap();
        let objects = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let mut values: Vec<Value> = objects.map(Result::unwrap).collect();
        assert!(!values.is_empty(), "{line}");
        while let Some(value) = values.pop() {
            match value {
                Value::Array(items) => values.extend(items),
                Value::Object(fields) => {
                    for (key, value) in fields {
                        assert!(reference.contains(&format!("`{key}`")), "{line}: {key}");
                        // The keys within `tried` are the families of edits, which may change.
                        if key != "tried" {
                            values.push(value);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn the_tables_of_causes_list_every_id() {
    let mut ids = variants("grid-judge/src/diagnosis/finding.rs", "Id");
    ids.extend(variants("judge-trace/src/own_run.rs", "Fault"));
    for problem in grid_problems::ALL {
        ids.extend((problem.knowledge.mistakes)().iter().map(|mistake| mistake.id.into()));
        ids.extend(problem.knowledge.cuts.iter().map(|cut| cut.id.into()));
    }
    let manual = page("causes.md");
    let chinese = fs::read_to_string(root().join("README.zh-CN.md")).unwrap();
    let (_, chinese_table) = chinese.split_once("## 原因 id").unwrap();
    for page in [&manual, chinese_table] {
        let first_cells =
            page.lines().filter_map(|line| line.strip_prefix("| ")?.split('|').next());
        let listed = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
        assert_eq!(listed.map(String::from).collect::<BTreeSet<_>>(), ids);
    }
}

/// The variants of the enum with this `name` in a `file` of the judge, as its JSON spells them. The
/// judge is no library, so they are read from its source. A line that could spell one in another way
/// fails the test.
fn variants(file: &str, name: &str) -> BTreeSet<String> {
    let opening = format!("#[serde(rename_all = \"kebab-case\")]\npub enum {name} {{");
    let source =
        fs::read_to_string(root().join("crates").join(file)).unwrap().replace("\r\n", "\n");
    let (_, rest) = source.split_once(&opening).unwrap();
    let (variants, _) = rest.split_once("\n}").unwrap();
    let word = Regex::new("[A-Z][a-z0-9]*").unwrap();
    let mut ids = BTreeSet::new();
    for line in variants.lines().map(str::trim) {
        let is_untagged = line == "#[serde(untagged)]" || line.ends_with("),");
        if line.is_empty() || line.starts_with("//") || is_untagged {
            continue;
        }
        let words: Vec<_> = word.find_iter(line).map(|found| found.as_str()).collect();
        assert_eq!(line, words.concat() + ",", "this is no plain variant of `{name}`");
        ids.insert(words.join("-").to_lowercase());
    }
    ids
}
