//! All that is known of one program. It is serialized as `--json` prints it.

use serde::Serialize;

use crate::causes::Diagnosis;
use crate::exam::Counterexample;
use crate::finding::Finding;
use crate::fixtures::Test;
use crate::program::{Code, Program, Trial};
use crate::{files, warnings};

#[derive(Serialize)]
pub struct Report {
    pub file: String,
    pub verdict: Code,
    /// Why it does not build.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub tests: Vec<TestResult>,
    /// The smallest input that was found to break it.
    pub input: Option<String>,
    pub causes: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

#[derive(Serialize)]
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
        }
    }

    pub fn of(file: String, program: &Program) -> Self {
        Self { warnings: Vec::from_iter(program.warning.clone()), ..Self::new(file) }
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

    /// Returns the failure that the causes explain.
    pub fn add_diagnosis(&mut self, diagnosis: Diagnosis<Counterexample>) -> Counterexample {
        let Diagnosis { failure, causes, warnings } = diagnosis;
        self.verdict = self.verdict.max(failure.trial.verdict.code());
        (self.input, self.causes) = (Some(files::decode(&failure.test.input)), causes);
        self.warn(warnings);
        failure
    }

    pub fn add_test(&mut self, test: &Test, trial: &Trial) {
        let verdict = trial.verdict.code();
        self.verdict = self.verdict.max(verdict);
        if verdict == Code::Accepted {
            self.warn(warnings::presentation(&trial.output, &test.expected));
        }
        self.tests.push(TestResult {
            name: test.name.clone(),
            verdict,
            seconds: (trial.time.as_secs_f64() * 1e3).round() / 1e3,
            mib: (trial.mib() * 10.0).round() / 10.0,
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
