//! What is kept of a program's failure. A test or an output may be large, and so may a class.

use anyhow::Result;
use judge_runner::Run;

use crate::diagnosis::FailureView;
use crate::problem::{Problem, Test, TestRun};

/// Of an input or an output that is just text.
const QUOTED_LINES: usize = 30;

pub struct KeptFailure {
    /// `None` if the student may not see the test.
    pub view: Option<FailureView>,
    test: KeptTest,
    /// Without its output.
    run: Run,
}

enum KeptTest {
    /// One that was made here.
    Whole(Test),
    /// By its place among the problem's.
    InFiles(usize),
}

impl KeptFailure {
    pub fn new(problem: &Problem, failure: TestRun, is_secret: bool) -> Self {
        let view = (!is_secret).then(|| {
            FailureView::new(
                problem,
                &failure,
                &|scene| scene.to_svg().unwrap_or_default(),
                QUOTED_LINES,
            )
        });
        let TestRun { test, run } = failure;
        let test = test.place.map_or(KeptTest::Whole(test), KeptTest::InFiles);
        Self { view, test, run: run.without_output() }
    }

    /// Reads its test again, if need be.
    pub fn restored(&self, problem: &Problem) -> Result<TestRun> {
        let test = match &self.test {
            KeptTest::Whole(test) => test.clone(),
            KeptTest::InFiles(place) => problem.test_set.read(*place)?,
        };
        Ok(TestRun { test, run: self.run.clone() })
    }
}
