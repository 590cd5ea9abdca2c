//! All that is known of one program. It is serialized as `--json` prints it.

use std::sync::Arc;

use judge_runner::{Code, NoteKind, Runnable, text};
use serde::{Serialize, Serializer};

use super::{Diagnosis, warnings};
use crate::diagnosis::Finding;
use crate::problem::{Problem, TestRun};

#[derive(Clone, Serialize)]
pub struct Report {
    pub file: String,
    pub verdict: Code,
    /// Why it does not build.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub tests: Vec<TestResult>,
    /// The smallest input that was found to break it.
    #[serde(serialize_with = "as_text")]
    pub input: Option<Arc<Vec<u8>>>,
    pub causes: Vec<Finding>,
    pub warnings: Vec<Finding>,
    /// An edit that adds to these is no fix.
    #[serde(skip)]
    pub compiler_warnings: Vec<String>,
    /// Whether it is meant for HDU or UVa, whose habits then call for warnings.
    #[serde(skip)]
    is_for_online_judge: bool,
}

#[derive(Clone, Serialize)]
pub struct TestResult {
    pub name: String,
    pub verdict: Code,
    pub seconds: f64,
    pub mib: f64,
}

impl Report {
    fn new(file: String) -> Self {
        Self {
            file,
            verdict: Code::Accepted,
            error: None,
            tests: Vec::new(),
            input: None,
            causes: Vec::new(),
            warnings: Vec::new(),
            compiler_warnings: Vec::new(),
            is_for_online_judge: false,
        }
    }

    pub fn of(problem: &Problem, file: String, program: &dyn Runnable) -> Self {
        let is_for_online_judge = problem.grid.is_some();
        let notes = program.notes().iter().filter(|note| {
            note.kind == NoteKind::Dialect || note.kind == NoteKind::JavaMain && is_for_online_judge
        });
        Self {
            warnings: notes.map(Finding::from).collect(),
            compiler_warnings: compiler_warnings(program),
            is_for_online_judge,
            ..Self::new(file)
        }
    }

    /// Keeps the first warning of each kind on each line.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = Finding>) {
        for warning in warnings {
            if self
                .warnings
                .iter()
                .all(|known| (known.id, known.line) != (warning.id, warning.line))
            {
                self.warnings.push(warning);
            }
        }
    }

    pub fn unbuilt(file: String, error: String) -> Self {
        Self { verdict: Code::CompileError, error: Some(error), ..Self::new(file) }
    }

    /// For a program that could not be judged, through no fault of its own.
    pub fn unjudged(file: String, error: String) -> Self {
        Self { verdict: Code::JudgeError, ..Self::unbuilt(file, error) }
    }

    pub fn with_input(&self, input: Option<Arc<Vec<u8>>>) -> Self {
        Self { input, ..self.clone() }
    }

    /// Returns the failure that the causes explain.
    pub fn add_diagnosis(&mut self, diagnosis: Diagnosis) -> TestRun {
        let Diagnosis { failure, causes, warnings } = diagnosis;
        self.verdict = self.verdict.max(failure.run.verdict.code());
        (self.input, self.causes) = (Some(failure.test.input.clone()), causes);
        self.warn(warnings);
        failure
    }

    pub fn add_test(&mut self, TestRun { test, run }: &TestRun) {
        let verdict = run.verdict.code();
        self.verdict = self.verdict.max(verdict);
        if verdict == Code::Accepted && self.is_for_online_judge {
            self.warn(warnings::presentation(&run.output, &test.expected));
        }
        self.tests.push(TestResult {
            name: test.name.clone(),
            verdict,
            seconds: (run.time.as_secs_f64() * 1e3).round() / 1e3,
            mib: (run.mib() * 10.0).round() / 10.0,
        });
    }

    /// The seconds and the MiB of the slowest and of the largest test.
    pub fn most_used(&self) -> Option<(f64, f64)> {
        let used = self.tests.iter().map(|test| (test.seconds, test.mib));
        used.reduce(|most, next| (most.0.max(next.0), most.1.max(next.1)))
    }

    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|test| test.verdict == Code::Accepted).count()
    }
}

#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
fn as_text<S: Serializer>(input: &Option<Arc<Vec<u8>>>, serializer: S) -> Result<S::Ok, S::Error> {
    input.as_ref().map(|bytes| text::decode(bytes)).serialize(serializer)
}

/// The kind of each.
pub fn compiler_warnings(program: &dyn Runnable) -> Vec<String> {
    let warnings = program.notes().iter().filter(|note| note.kind == NoteKind::Warning);
    warnings.map(|note| note.text.clone()).collect()
}
