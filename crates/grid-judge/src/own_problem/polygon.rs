//! A package from Polygon. Its statements' examples and its checker's own tests look like tests too, so
//! only `problem.xml` can say which files are, and which of them are samples.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use judge_runner::text::inert;

use super::test_files::TestFiles;
use super::test_folder;
use crate::storage::Folder;

/// The tests of the package in `files`, from which all other files are then dropped. `None` if
/// `files` are no package from Polygon.
pub fn tests(files: &mut Folder) -> Result<Option<Vec<TestFiles>>> {
    let xml = files.text(Path::new("problem.xml"))?;
    let Some(xml) = xml.filter(|xml| test_folder::is_from_polygon(xml)) else { return Ok(None) };
    let document = roxmltree::Document::parse(&xml).context("problem.xml")?;
    let judging = document.descendants().filter(|node| node.has_tag_name("judging"));
    let mut sets = judging.flat_map(|node| node.children());
    let set = sets
        .find(|node| node.has_tag_name("testset") && node.attribute("name") == Some("tests"))
        .context("problem.xml has no testset called `tests`")?;
    let [inputs, answers] = ["input-path-pattern", "answer-path-pattern"].map(|tag| {
        let pattern =
            set.children().find(|node| node.has_tag_name(tag)).and_then(|node| node.text());
        pattern.and_then(|pattern| pattern.rsplit_once('/')).map_or("tests", |(folder, _)| folder)
    });
    let listed: Vec<_> = set.descendants().filter(|node| node.has_tag_name("test")).collect();

    files.retain(|path| path.starts_with(inputs) || path.starts_with(answers));
    let mut tests = test_folder::tests(files)?;
    ensure!(
        tests.len() == listed.len(),
        "problem.xml lists {} tests, but `{}` has {}. Download the full package, or run its doall script",
        listed.len(),
        inert(inputs),
        tests.len()
    );
    // The names are numbers in alphabetical order. A stable sort by length puts 100 after 99.
    tests.sort_by_key(|test| test.name.len());
    for (test, node) in tests.iter_mut().zip(listed) {
        test.is_sample = node.attribute("sample") == Some("true");
    }
    Ok(Some(tests))
}
