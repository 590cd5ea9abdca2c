//! The xtask's chores, and what a published crate must have of the checkout.

use std::fs;

use crate::{root, xtask};

#[test]
fn the_fixtures_and_the_bundles_are_fresh() {
    assert_eq!(xtask(&["fixtures", "--check"]), (0, String::new()));
}

#[test]
fn every_crate_carries_the_licences_and_a_readme() {
    for entry in fs::read_dir(root().join("crates")).unwrap() {
        let folder = entry.unwrap().path();
        assert!(folder.join("README.md").is_file(), "{}", folder.display());
        for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
            assert!(fs::read(folder.join(name)).unwrap() == fs::read(root().join(name)).unwrap());
        }
    }
}

#[test]
fn verify_tells_a_wrong_fixture_from_a_right_one() {
    let folder = tempfile::tempdir().unwrap();
    for (name, answer) in [
        ("right.ans", "\u{feff}1 step(s) to exit\r\n"),
        ("wrong.out", "2 step(s) to exit\n"),
        ("lone.txt", ""),
    ] {
        fs::write(folder.path().join(name), answer).unwrap();
        fs::write(folder.path().join(name).with_extension("in"), "1 1 1 N").unwrap();
    }
    let (code, text) =
        xtask(&["verify", "robot-motion", "--fixtures", folder.path().to_str().unwrap()]);
    let lines = [
        "FAIL lone",
        "AC   right",
        "WA   wrong",
        "expected: 2 step(s)",
        "1 1 1",
        "1 passed, 2 failed",
    ];
    assert!(code == 1 && lines.iter().all(|line| text.contains(line)), "{text}");
}
