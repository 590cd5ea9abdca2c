//! `fixtures`, `gen` and `package`.

use std::fs;

use crate::xtask;

#[test]
fn the_fixtures_are_fresh() {
    assert_eq!(xtask(&["fixtures", "--check"]), (0, String::new()));
}

#[test]
fn gen_is_the_same_everywhere() {
    let made = xtask(&[
        "gen",
        "robot-motion",
        "--count",
        "1",
        "--seed",
        "7",
        "--rows",
        "2",
        "--cols",
        "4",
    ]);
    assert_eq!(made, (0, "2 4 1\nNNNN\nESNS\n0 0 0\n".into()));
    assert_eq!(xtask(&["gen", "tempter", "--side", "1"]).0, 2);
    assert_eq!(xtask(&["gen", "tempter", "--kind", "snake"]).0, 2);
}

#[test]
fn package_replaces_only_what_it_wrote() {
    let out = tempfile::tempdir().unwrap();
    let package = |format| {
        xtask(&[
            "package",
            "robot-motion",
            "--format",
            format,
            "--out",
            out.path().to_str().unwrap(),
        ])
        .0
    };
    let folder = out.path().join("robotmotion");
    assert_eq!((package("2025-09"), package("legacy")), (0, 0));
    assert!(folder.join("problem_statement").exists() && !folder.join("statement").exists());

    fs::write(folder.join("problem.yaml"), "mine").unwrap();
    assert_eq!(package("legacy"), 2);
    fs::remove_file(folder.join("written-by-xtask.txt")).unwrap();
    assert_eq!(package("legacy"), 2);
    assert_eq!(fs::read_to_string(folder.join("problem.yaml")).unwrap(), "mine");
}
