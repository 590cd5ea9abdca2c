//! A problem's tests. They may be large, so each is read only when its turn comes.

use std::path::PathBuf;

use anyhow::{Context, Result};
use judge_runner::Language;

use super::test::Test;

/// Tests that are read one by one.
pub type Tests<'a> = Box<dyn Iterator<Item = Result<Test>> + 'a>;

/// What is known of a test before it is read.
pub struct Listing {
    pub name: String,
    pub is_sample: bool,
    pub input_bytes: u64,
}

impl Listing {
    /// The listing of a test that is already in memory.
    pub fn of(test: &Test) -> Self {
        Self {
            name: test.name.clone(),
            is_sample: test.is_sample,
            input_bytes: test.input.len() as u64,
        }
    }
}

/// Where a problem's tests come from: a built-in suite, the user's files, or a plain list.
pub trait TestSet: Sync {
    /// Each test that is fair to `language`. The tests that every language gets come first.
    fn list(&self, language: Language) -> Vec<Listing>;

    /// The test at index `place` of [`Self::list`].
    fn read(&self, place: usize) -> Result<Test>;

    /// The files and folders that give away the answers.
    fn secrets(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The tests at these indices of [`Self::list`].
    fn tests_at(&self, places: Vec<usize>) -> Tests<'_> {
        Box::new(places.into_iter().map(|place| self.read(place)))
    }

    /// All the tests that are fair to `language`.
    fn tests(&self, language: Language) -> Tests<'_> {
        self.tests_at((0..self.list(language).len()).collect())
    }
}

impl TestSet for Vec<Test> {
    fn list(&self, _: Language) -> Vec<Listing> {
        self.iter().map(Listing::of).collect()
    }

    fn read(&self, place: usize) -> Result<Test> {
        self.get(place).cloned().context("there is no such test")
    }
}
