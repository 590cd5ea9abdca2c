//! Tempter of the Bone and Robot Motion, with their suites.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::thread;

use anyhow::{Context, Result};
use grid_problems::{Case, CaseStream, GridProblem};
use judge_runner::Language;

use super::{DefaultLimits, Listing, Problem, Test, TestSet};

/// Made once, however many programs are judged.
struct Suites {
    grid: &'static GridProblem,
    common: OnceLock<Vec<Test>>,
    /// Fair only to compiled languages.
    compiled: OnceLock<Vec<Test>>,
}

impl Problem {
    pub fn built_in(grid: &'static GridProblem) -> Self {
        let suites = Arc::new(Suites { grid, common: OnceLock::new(), compiled: OnceLock::new() });
        // They take as long to make as a program takes to compile.
        let early = suites.clone();
        thread::spawn(move || drop(early.list(Language::Cpp)));
        Self {
            name: grid.name.into(),
            title: grid.title.into(),
            grid: Some(grid),
            test_set: Box::new(suites),
            every_size: OnceLock::new(),
            checker: None,
            generator: None,
            limits: DefaultLimits::HDU,
        }
    }

    /// Inputs for the sanitizers. Cases that any program gets through come first, as a run may time out.
    pub fn of_every_size(&self, grid: &'static GridProblem) -> &[Test] {
        self.every_size.get_or_init(|| {
            let suite = self.common_tests().flatten().flat_map(|test| test.cases);
            let cases = CaseStream::new(grid, 0).take(3000).chain(suite);
            let (light, others) = cases
                .filter(|case| (grid.textbook_steps)(case, 1000).is_some())
                .partition(grid.is_light);
            [light, others].map(|cases| Test::of_cases(grid, cases))
        })
    }
}

impl TestSet for Arc<Suites> {
    fn list(&self, language: Language) -> Vec<Listing> {
        self.made(language).map(Test::listing).collect()
    }

    fn read(&self, place: usize) -> Result<Test> {
        self.made(Language::Cpp).nth(place).cloned().context("there is no such test")
    }
}

impl Suites {
    fn made(&self, language: Language) -> impl Iterator<Item = &Test> {
        let made = |suite: fn() -> Vec<(&'static str, Vec<Case>)>| {
            let named = |(name, cases): (&str, _)| Test::named(name, self.grid, cases);
            let mut tests: Vec<_> = suite().into_iter().map(named).collect();
            // As their files are listed.
            tests.sort_by_cached_key(|test| PathBuf::from(format!("{}.in", test.name)));
            tests
        };
        let common = self.common.get_or_init(|| made(self.grid.judge_suite));
        let compiled = language
            .is_compiled()
            .then(|| self.compiled.get_or_init(|| made(self.grid.compiled_suite)));
        common.iter().chain(compiled.into_iter().flatten())
    }
}

#[test]
fn the_suites_are_legal_and_fair() {
    for grid in grid_problems::ALL {
        for (suite, slowest) in
            [(grid.judge_suite, Language::Python), (grid.compiled_suite, Language::Java)]
        {
            for (name, cases) in suite() {
                assert!(grid.is_legal(&cases), "{name}");
                let steps = cases
                    .iter()
                    .map(|case| (grid.textbook_steps)(case, 1 << 23))
                    .sum::<Option<_>>();
                let time = slowest.textbook_time(cases.len() as u64, steps.unwrap());
                assert!(
                    time <= DefaultLimits::HDU.of(slowest).time / 2,
                    "{name} may take {slowest} {time:?}"
                );
            }
        }
    }
}
