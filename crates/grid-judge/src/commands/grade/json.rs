//! What `grade --json` prints.

use anyhow::Result;
use serde::Serialize;
use serde_json::Number;

use crate::classroom::{Credit, Graded, Scale, Student, Variation};
use crate::diagnosis::Report;
use crate::problem::Problem;

/// The object for one program.
#[derive(Serialize)]
pub struct GradeJson<'a> {
    #[serde(flatten)]
    report: Report,
    student: &'a str,
    id: &'a str,
    mark: Option<Number>,
    out_of: Option<Number>,
    passed: Option<usize>,
    counted: Option<usize>,
    varies: Option<Variation>,
}

impl<'a> GradeJson<'a> {
    /// Reads the program's failing input again, if it lies in a file.
    pub fn new(
        problem: &Problem,
        student: &'a Student,
        graded: &Graded,
        scale: Scale,
    ) -> Result<Self> {
        let input = graded.restored_failure(problem)?.map(|failure| failure.test.input);
        let score = graded.score.as_ref().ok();
        Ok(Self {
            report: graded.report.with_input(input),
            student: &student.name,
            id: &student.id,
            mark: graded.percent().and_then(|percent| number(scale.of(percent))),
            out_of: number(scale.0),
            passed: score.map(|score| score.count(Credit::Passed)),
            counted: score.map(|score| score.counted.len()),
            varies: graded.variation,
        })
    }
}

/// `points` as a JSON number, which has no fraction if it is whole.
fn number(points: f64) -> Option<Number> {
    points.to_string().parse().ok()
}
