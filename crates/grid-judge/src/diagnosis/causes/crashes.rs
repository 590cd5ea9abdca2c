//! Where a program stops, as it is or under a sanitizer.

use anyhow::Result;
use judge_runner::Ending;

use super::attribution::Attribution;
use super::experiments::Experiments;
use super::survey::Survey;
use super::{output, wrong_answers};
use crate::diagnosis::{Finding, symptoms};
use crate::problem::TestRun;

/// For a crash or an exit code with no exception.
pub fn explain(experiments: &Experiments, failure: &TestRun) -> Result<Vec<Finding>> {
    let (Ending::Exit(code), Some(reading)) =
        (&failure.run.ending, experiments.read(&failure.test.cases, &failure.run))
    else {
        let leaks = wrong_answers::fails_only_together(experiments, failure)?;
        return Ok(Vec::from_iter(leaks.then(wrong_answers::state_leak)));
    };
    let survey = Survey::in_batches(experiments, &[])?;
    let mistakes = Attribution::new(experiments, &survey.seen).findings(experiments, None);
    Ok([vec![symptoms::exit_code(*code)], output::form(&reading), mistakes].concat())
}
