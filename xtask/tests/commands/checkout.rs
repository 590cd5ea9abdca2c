//! The xtask's chores, and what a published crate must have of the checkout.

use std::fs;

use crate::programs::program;
use crate::{root, told};

#[test]
fn the_fixtures_and_the_bundles_are_fresh() {
    let output = program("xtask").args(["fixtures", "--check"]).output().unwrap();
    assert_eq!(told(&output), (0, String::new()));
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
