//! A built-in problem, whose inputs the judge can read as cases.

mod probes;

use std::slice;
use std::time::Duration;

use anyhow::Result;

use super::{Counterexample, Exam, Exhibit, Hunt, Probe};
use crate::case::{Case, input_of};
use crate::causes::{self, Diagnosis};
use crate::finding::Finding;
use crate::fixtures::{Suite, Test};
use crate::problem::{Draw, Problem};
use crate::program::{Language, Program, ProgramArgs, StatedLimits, Trial, Verdict};
use crate::stress::{self, FEW_CASES, Failure, Stream, Subject, Tally};
use crate::{compare, sanitizer, warnings};

pub struct BuiltIn {
    pub problem: &'static Problem,
    pub suite: Suite,
}

impl BuiltIn {
    fn subject<'a>(&self, program: &'a Program) -> Subject<'a> {
        Subject { problem: self.problem, program }
    }

    fn suite_for(&self, program: &Program) -> Result<Vec<Vec<Case>>> {
        self.suite.cases(self.problem, program.language)
    }

    fn cases(&self, test: &Test) -> Vec<Case> {
        (self.problem.read)(&test.input).0
    }

    fn test(&self, cases: &[Case]) -> Test {
        Test {
            input: input_of(cases).into(),
            expected: self.problem.answers(cases),
            ..Test::default()
        }
    }

    fn failure(&self, Counterexample { test, trial }: &Counterexample) -> Failure {
        Failure { cases: self.cases(test), trial: trial.clone() }
    }

    fn counterexample(&self, Failure { cases, trial }: Failure) -> Counterexample {
        Counterexample { test: self.test(&cases), trial }
    }
}

impl Exam for BuiltIn {
    fn name(&self) -> &str {
        self.problem.name
    }

    fn title(&self) -> &str {
        self.problem.title
    }

    fn limits(&self) -> StatedLimits {
        StatedLimits::default()
    }

    fn tests(&self, language: Language) -> Box<dyn Iterator<Item = Result<Test>> + '_> {
        Box::new(self.suite.tests(language))
    }

    fn is_tiny(&self, test: &Test) -> bool {
        let cases = self.cases(test);
        cases.len() <= FEW_CASES && cases.iter().all(self.problem.is_light)
    }

    fn accepts(&self, test: &Test, output: &str) -> Result<bool> {
        Ok(compare::differences(&test.expected, output).next().is_none())
    }

    fn judge_within(&self, program: &Program, test: &Test, limit: Duration) -> Result<Trial> {
        program.judge_within(&test.input, &test.expected, limit)
    }

    fn built_in(&self) -> Option<&'static Problem> {
        Some(self.problem)
    }

    fn hunt(&self, program: &Program, hunt: Hunt) -> Result<(Tally, Option<Counterexample>)> {
        let suite = if hunt.with_tests { self.suite_for(program)? } else { Vec::new() };
        let (tally, failure) =
            stress::search(self.subject(program), &suite, hunt.seed, hunt.effort, hunt.progress)?;
        Ok((tally, failure.map(|failure| self.counterexample(failure))))
    }

    /// Its cases need no cut.
    fn hunt_wrong_answers(&self, program: &Program) -> Result<(u64, Option<Counterexample>)> {
        let stream = Stream::new(self.problem, 2).map(|(_, case)| case);
        let cases: Vec<_> = stream.filter(self.problem.is_light).take(16_000).collect();
        for test in cases.chunks(500).map(|cases| self.test(cases)) {
            let trial = self.judge(program, &test)?;
            if trial.verdict != Verdict::Accepted {
                return Ok((0, Some(Counterexample { test, trial })));
            }
        }
        Ok((cases.len() as u64, None))
    }

    fn sanitize(&self, sanitized: &Program) -> Result<Option<(Finding, Counterexample)>> {
        let found = sanitizer::check(self.subject(sanitized))?;
        Ok(found.map(|(complaint, failure)| (complaint, self.counterexample(failure))))
    }

    fn habits(&self, program: &Program) -> Result<Vec<Finding>> {
        warnings::of_habits(self.subject(program))
    }

    fn diagnose(
        &self,
        program: &Program,
        args: &ProgramArgs,
        found: Counterexample,
    ) -> Result<Diagnosis<Counterexample>> {
        let (subject, suite) = (self.subject(program), self.suite_for(program)?);
        let Diagnosis { failure, causes, warnings } =
            causes::diagnose(subject, args, &suite, self.failure(&found))?;
        Ok(Diagnosis { failure: self.counterexample(failure), causes, warnings })
    }

    fn missing_cuts(&self, program: &Program) -> Result<Vec<Finding>> {
        causes::of_slowness(self.subject(program), &self.suite_for(program)?)
    }

    fn exhibit(&self, found: &Counterexample, draw: Draw) -> Exhibit {
        const MOST_SHOWN: usize = 4;
        let failure = self.failure(found);
        let (Failure { cases, trial }, count) = (&failure, failure.cases.len());
        let alone = failure.culprit().filter(|_| count > MOST_SHOWN);
        let remark = alone.map(|culprit| {
            if cases.iter().all(|case| case == culprit) {
                format!("{count} copies of this case")
            } else {
                format!("{count} cases, this one among them")
            }
        });
        let shown = alone.map_or(&cases[..], slice::from_ref);
        let outcome = match trial.verdict {
            Verdict::WrongAnswer(_) => trial.verdict.to_string(),
            _ => trial.in_place_of(&self.problem.answers(shown)),
        };
        let right_answer = failure.culprit().map(|case| (self.problem.explain)(case, draw));
        Exhibit { remark, input: input_of(shown), outcome, right_answer }
    }

    fn probes(&self, args: &ProgramArgs, found: Option<&Counterexample>) -> Result<Vec<Probe>> {
        Ok(probes::first(self, args.language()?, found.map(|found| self.failure(found)).as_ref()))
    }

    fn probe_of(&self, language: Language, found: &Counterexample) -> Option<Probe> {
        probes::of_failure(self, language, &self.failure(found))
    }
}
