//! The manual is true: its examples are run, and its links, pictures and tables are checked.

#[cfg(target_os = "linux")]
mod examples;
mod tables;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::programs::{command_line, program};
use crate::{assert_kept, root};

/// The path and text of each page of the manual, of both READMEs and of the changelog.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let manual = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let readmes = ["README.md", "README.zh-CN.md", "CHANGELOG.md"].map(|name| root().join(name));
    let paths = manual.filter(|path| path.is_file()).chain(readmes);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// A folder with the files that the manual's examples name.
fn readers_folder() -> TempDir {
    let fixture = |path: &str| fs::read_to_string(root().join("fixtures").join(path)).unwrap();
    let mine = fixture("tempter/solutions/wrong_answer/start-not-marked.cpp");
    let mut files = vec![
        ("mine.cpp".to_owned(), mine.clone()),
        ("class/ann.cpp".into(), fixture("tempter/solutions/accepted/search.cpp")),
        ("class/bob.cpp".into(), mine),
        ("sum.py".into(), "print(sum(map(int, input().split())))\n".into()),
    ];
    for number in [1, 2] {
        files.push((format!("sums/{number}.in"), format!("{number} 10\n")));
        files.push((format!("sums/{number}.out"), format!("{}\n", number + 10)));
    }
    for sample in ["tempter/judge/sample.in", "robot-motion/judge/sample.in"] {
        files.push((format!("fixtures/{sample}"), fixture(sample)));
    }

    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn each_readme_shows_the_statements_samples_side_by_side() {
    let [maze, robot] = ["tempter", "robot-motion"].map(|problem| {
        fs::read_to_string(root().join(format!("fixtures/{problem}/judge/sample.in"))).unwrap()
    });
    assert_eq!(maze.lines().count(), robot.lines().count());
    let lines = maze.lines().zip(robot.lines()).map(|(left, right)| format!("{left:15}{right}"));
    let samples = lines.collect::<Vec<_>>().join("\n");
    for readme in ["README.md", "README.zh-CN.md"] {
        assert!(fs::read_to_string(root().join(readme)).unwrap().contains(&samples), "{readme}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_sound = fs::read(target).is_ok_and(|bytes| {
                let text = String::from_utf8_lossy(&bytes);
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                heading.is_empty() || headings.any(|line| anchor(line) == heading)
            });
            assert!(is_sound, "{}: {link}", path.display());
        }
    }
}

#[test]
fn the_pictures_are_fresh() {
    let cases =
        |name| fs::read_to_string(root().join(format!("fixtures/{name}/judge/three-by-four.in")));
    for (picture, name, input, case) in [
        ("tempter", "tempter", cases("tempter").unwrap(), "2"),
        ("robot-motion", "robot-motion", cases("robot-motion").unwrap(), "2"),
        ("parity", "tempter", "3 4 6 S... .... ...D".into(), "1"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("input"), input).unwrap();
        let arguments = ["input", "--case", case, "--svg", "."];
        assert!(
            program(name).args(arguments).current_dir(&folder).output().unwrap().status.success()
        );
        let drawn = fs::read_to_string(folder.path().join(format!("case-{case}.svg"))).unwrap();
        assert_kept(drawn, &root().join(format!("docs/pictures/{picture}.svg")));
    }
}

#[test]
#[ignore = "needs g++"]
fn the_pictures_of_a_students_route_are_fresh() {
    for (language, picture) in [("en", "own-route.svg"), ("zh", "own-route.zh.svg")] {
        let folder = readers_folder();
        fs::write(folder.path().join("input"), "3 3 5 ..X .SD .XX").unwrap();
        let mut trace = command_line("grid-judge trace hdu1010 mine.cpp --input input --svg .");
        trace.args(["--lang", language]).current_dir(&folder).output().unwrap();
        let drawn = fs::read_to_string(folder.path().join("route.svg")).unwrap();
        assert_kept(drawn, &root().join("docs/pictures").join(picture));
    }
}

#[test]
fn each_help_opens_with_what_its_command_does() {
    for (words, opening) in [
        ("tempter", "Tempter of the Bone (HDU 1010): is there a route"),
        ("robot-motion", "Robot Motion (HDU 1035): when a robot"),
        ("grid-judge", "Finds the smallest input that breaks a solution"),
        ("grid-judge verify", "Give your program a verdict"),
        ("grid-judge stress", "Hunt for an input"),
        ("grid-judge trace", "Show what your program does"),
        ("grid-judge fix", "Find the line to change"),
        ("grid-judge grade", "Judge every program"),
        ("grid-judge gen", "Print seeded judge input"),
        ("grid-judge package", "Write an ICPC problem package"),
        ("xtask", "Runs the solvers on this checkout's fixtures"),
        ("xtask verify", "Check the solvers"),
        ("xtask bench", "Time the whole programs"),
        ("xtask fixtures", "Rewrite the generated fixtures"),
        ("xtask web", "Build the page"),
        ("xtask dist", "Build an archive"),
        ("xtask ci", "Run CI's"),
    ] {
        for flag in ["-h", "--help"] {
            let help = crate::told(&command_line(words).arg(flag).output().unwrap()).1;
            let first_paragraph = help.split("\n\nUsage:").next().unwrap();
            assert!(help.starts_with(opening) && !first_paragraph.contains('\n'), "{help}");
        }
    }
}
