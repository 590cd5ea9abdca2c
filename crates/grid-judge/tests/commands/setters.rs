//! `gen` and `package`.

use std::fs::{self, File};
use std::process::Command;

use crate::Home;

#[test]
fn gen_is_the_same_everywhere() {
    let home = Home::with(&[]);
    let made = home.run("gen robot-motion --count 1 --seed 7 --rows 2 --cols 4", &[]);
    assert_eq!(made, (0, "2 4 1\nNNNN\nESNS\n0 0 0\n".into()));
    assert_eq!(home.run("gen tempter --side 1", &[]).0, 2);
    let (code, text) = home.run("gen tempter --kind snake", &[]);
    assert!(code == 2 && text.contains("`grid-judge gen --help`"), "{text}");
}

#[test]
fn package_replaces_only_what_it_wrote() {
    // A receipt as the first release wrote it.
    let receipt = b"af63dc4c8601ec8c old.txt\n";
    let home =
        Home::with(&[("robotmotion/old.txt", b"a"), ("robotmotion/written-by-xtask.txt", receipt)]);
    let package = |format| home.run("package robot-motion --out . --format", &[format]).0;
    let folder = home.path("robotmotion");
    assert_eq!((package("2025-09"), package("legacy")), (0, 0));
    assert!(folder.join("problem_statement").exists() && !folder.join("statement").exists());

    fs::write(folder.join("problem.yaml"), "mine").unwrap();
    assert_eq!(package("legacy"), 2);
    fs::remove_file(folder.join("written-by-xtask.txt")).unwrap();
    assert_eq!(package("legacy"), 2);
    assert_eq!(home.read("robotmotion/problem.yaml"), "mine");
}

#[test]
fn a_package_states_its_limits_and_has_a_page() {
    let home = Home::with(&[]);
    assert_eq!(home.run("package tempter --out new", &[]).0, 0);
    assert_eq!(
        home.run("package robot-motion --out old --format legacy --memory-limit 256", &[]).0,
        0
    );
    for (file, words) in [
        ("new/tempter/problem.yaml", "  memory: 32\n"),
        ("new/tempter/data/sample/test_group.yaml", "case_sensitive"),
        ("new/tempter/data/secret/test_group.yaml", "case_sensitive"),
        ("new/tempter/problem.html", "(<i>2 ≤ N, M ≤ 6</i>"),
        (
            "new/tempter/problem.md",
            "## Input\n\nThe input holds any number of cases and ends with the line `0 0 0`.",
        ),
        ("old/robotmotion/problem.yaml", "  memory: 256\n"),
        ("old/robotmotion/domjudge-problem.ini", "timelimit = 1\n"),
        ("old/robotmotion/problem.html", "<pre>3 6 5\nNEESWE\n"),
        ("old/robotmotion/submissions/accepted/walk.py", "MOVES"),
    ] {
        let text = home.read(file);
        assert!(text.contains(words), "{file}: {text}");
        assert!(!(file.ends_with("html") && text.contains(['\\', '$', '{'])), "{text}");
    }
    assert_eq!(fs::read_dir(home.path("new/tempter/submissions/accepted")).unwrap().count(), 1);

    // Hydro takes a test by the number that starts its name, unless another ends it.
    let names = fs::read_dir(home.path("new/tempter/data/secret"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let tests: Vec<_> =
        names.filter_map(|name| Some(name.to_str()?.strip_suffix(".in")?.to_owned())).collect();
    let numbers: std::collections::BTreeSet<u32> =
        tests.iter().map(|name| name[..2].parse().unwrap()).collect();
    assert!(
        numbers.len() == 30 && tests.iter().all(|name| name.ends_with(char::is_alphabetic)),
        "{tests:?}"
    );
}

#[test]
#[ignore = "needs python3"]
fn the_robot_validator_wants_a_grid() {
    let home = Home::with(&[("none.in", b"0 0 0\n"), ("one.in", b"1 1 1\nN\n0 0 0\n")]);
    for (input, code) in [("none.in", 43), ("one.in", 42)] {
        let mut validator = Command::new("python3");
        validator.arg(crate::fixture("robot-motion/package/input_validator.py"));
        let status = validator.stdin(File::open(home.path(input)).unwrap()).status();
        assert_eq!(status.unwrap().code(), Some(code));
    }
}
