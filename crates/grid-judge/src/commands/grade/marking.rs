//! Grades one program: the suite, then a short stress.

use anyhow::Result;
use indicatif::ProgressBar;

use super::submissions::Submission;
use crate::fixtures::Suite;
use crate::problem::Problem;
use crate::program::{BuildError, Code, Flavour, LimitArgs, ProgramArgs};
use crate::report::Report;
use crate::stress::{self, Effort, Failure, Subject};
use crate::{causes, warnings};

/// A number of cases and not a time, so that a busy machine tries the same ones.
const SHORT_STRESS: Effort = Effort::Cases(16_000);

pub struct Marker {
    pub problem: &'static Problem,
    pub suite: Suite,
    pub limits: LimitArgs,
}

pub struct Mark {
    pub report: Report,
    /// What kept the program from being judged, if that is not its own fault.
    pub trouble: Option<String>,
}

impl Marker {
    pub fn mark(&self, submission: &Submission) -> Mark {
        let unjudged = |error: anyhow::Error| {
            let (why, is_refused) = (
                format!("{error:#}"),
                matches!(error.downcast_ref(), Some(BuildError::Refused(_))),
            );
            Mark {
                trouble: (!is_refused).then(|| why.clone()),
                report: Report::unbuilt(submission.name.clone(), why),
            }
        };
        self.judge(submission).map_or_else(unjudged, |report| Mark { report, trouble: None })
    }

    fn judge(&self, Submission { name, path }: &Submission) -> Result<Report> {
        let args = ProgramArgs::of_source(path, self.limits);
        let program = args.build(Flavour::Judge)?;
        let subject = Subject { problem: self.problem, program: &program };
        let (mut report, mut worst) = (Report::of(name.clone(), &program), None);
        for test in self.suite.tests(program.language) {
            let test = test?;
            let (trial, before) = (program.judge(&test.input, &test.expected)?, report.verdict);
            report.add_test(&test.name, &trial);
            if report.verdict > before {
                worst = Some(Failure { cases: (self.problem.read)(&test.input).0, trial });
            }
        }
        if report.verdict == Code::Accepted {
            worst = stress::search(subject, &[], 1, SHORT_STRESS, &ProgressBar::hidden())?.1;
        }
        if let Some(found) = worst {
            report.verdict = found.trial.verdict.code();
            let suite = self.suite.cases(self.problem, program.language)?;
            report.add_diagnosis(causes::diagnose(subject, &args, &suite, found)?);
        } else {
            report.warn(warnings::of_passing(subject, &args)?);
        }
        Ok(report)
    }
}
