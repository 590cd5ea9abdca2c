//! Grades one program: the tests, then a short stress.

use std::collections::BTreeSet;
use std::sync::RwLock;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::mark::{Mark, Record, Standing};
use super::seat::Seat;
use crate::exam::{Counterexample, Exam, Hunt};
use crate::finding::Id;
use crate::fix::{Evidence, Fix, Fixer};
use crate::fixtures::Test;
use crate::interrupt::Deadline;
use crate::program::{
    BuildError, Code, Flavour, Language, LimitArgs, Program, ProgramArgs, Project, Trial, Verdict,
};
use crate::report::Report;
use crate::stress::Effort;
use crate::supervisor::Sandbox;

pub struct Marker<'a> {
    pub exam: &'a dyn Exam,
    limits: LimitArgs,
    sandbox: Option<Sandbox>,
    /// The names of the tests that count towards a mark.
    counted: BTreeSet<String>,
    machine: RwLock<()>,
}

pub struct Graded {
    pub report: Report,
    /// `None` if the program could not be judged, through no fault of its own.
    pub mark: Option<Mark>,
    pub found: Option<Counterexample>,
    pub fix: Option<Fix>,
}

impl<'a> Marker<'a> {
    pub fn new(exam: &'a dyn Exam, limits: LimitArgs, sandbox: Option<Sandbox>) -> Result<Self> {
        // The slowest language gets the tests that all get. A sample's answer can be copied.
        let (mut samples, mut others) = (BTreeSet::new(), BTreeSet::new());
        for test in exam.tests(Language::Python) {
            let test = test?;
            if test.is_sample() { &mut samples } else { &mut others }.insert(test.name);
        }
        let counted = if others.is_empty() { samples } else { others };
        anyhow::ensure!(!counted.is_empty(), "a mark needs tests, and the problem has none");
        Ok(Self { exam, limits, sandbox, counted, machine: RwLock::new(()) })
    }

    pub fn grade(&self, project: &Project) -> Graded {
        let args = self.args(project);
        self.judge(&args).unwrap_or_else(|error| {
            let is_refused = matches!(error.downcast_ref(), Some(BuildError::Refused(_)));
            let mark = is_refused.then(|| Mark::zero("It does not build."));
            Graded {
                report: Report::unbuilt(args.name(), format!("{error:#}")),
                mark,
                found: None,
                fix: None,
            }
        })
    }

    /// `None` too for a program that `fix` does not take.
    pub fn fix(&self, project: &Project, graded: &Graded, time: Duration) -> Option<Fix> {
        let (args, _deadline) = (self.args(project), Deadline::after(time));
        let evidence =
            Evidence { exam: self.exam, report: &graded.report, failure: graded.found.as_ref() };
        Fixer::new(&args).ok()?.search(evidence, time / 6, &ProgressBar::hidden()).ok()?.fix
    }

    fn args(&self, project: &Project) -> ProgramArgs {
        ProgramArgs {
            sandbox: self.sandbox.clone(),
            ..ProgramArgs::of_project(project.clone(), self.limits)
        }
    }

    fn judge(&self, args: &ProgramArgs) -> Result<Graded> {
        let mut seat = Seat::take(&self.machine);
        let program = args.build(Flavour::Judge)?;
        let mut report = Report::of(args.name(), &program);
        let (mut record, worst) = self.run_tests(&program, &mut report, Some(&mut seat))?;
        if record.hangs
            && let Some(roomy) = self.with_ample_limits(args)?
        {
            record = Record { over_limit: record.over_limit, ..roomy };
            record.seen.insert(Standing::OverLimit);
        }
        let Some(worst) = self.stress(&program, &mut record, worst)? else {
            report.warn(self.exam.warnings(&program, args)?);
            return Ok(Graded { report, mark: Some(Mark::of(&record)), found: None, fix: None });
        };
        report.verdict = report.verdict.max(worst.trial.verdict.code());
        let found = report.add_diagnosis(self.exam.diagnose(&program, args, worst)?);

        record.hangs |= report.causes.iter().any(|cause| cause.id == Id::Endless);
        record.seen.extend(
            report.causes.iter().any(|cause| cause.id.spoils_answers()).then_some(Standing::Wrong),
        );
        Ok(Graded { report, mark: Some(Mark::of(&record)), found: Some(found), fix: None })
    }

    /// A program that passes a limit even on tiny input may just have a large table or a slow start. If
    /// it ends when it has more room, this is how it does on the tests then.
    fn with_ample_limits(&self, args: &ProgramArgs) -> Result<Option<Record>> {
        let roomy = args.with_ample_memory().with_ample_time().build(Flavour::Judge)?;
        for test in self.exam.tests(roomy.language) {
            let test = test?;
            if self.exam.is_tiny(&test) && !self.exam.judge(&roomy, &test)?.has_ended() {
                return Ok(None);
            }
        }
        Ok(Some(self.run_tests(&roomy, &mut Report::of(args.name(), &roomy), None)?.0))
    }

    /// Also returns the smallest of the worst failures. With a `seat`, timeouts are tried again until one stands.
    fn run_tests(
        &self,
        program: &Program,
        report: &mut Report,
        mut seat: Option<&mut Seat>,
    ) -> Result<(Record, Option<Counterexample>)> {
        let (mut record, mut failures) = (Record::default(), Vec::new());
        for test in self.exam.tests(program.language) {
            let test = test?;
            let mut trial = self.exam.judge(program, &test)?;
            if trial.verdict == Verdict::TimeLimit
                && let Some(taken) = &mut seat
            {
                trial = self.second_try(program, &test, taken)?.unwrap_or(trial);
                seat = seat.filter(|_| trial.verdict != Verdict::TimeLimit);
            }
            report.add_test(&test, &trial);
            record.answers.add(&test.expected);
            if trial.has_ended() {
                record.outputs.add(&trial.output);
            }
            if trial.verdict == Verdict::Accepted {
                record.counted.extend(self.counted.contains(&test.name).then_some(Standing::Right));
            } else {
                failures.push(Counterexample { test, trial });
            }
        }
        let standings = self.standings(&failures, &mut record)?;
        let counted = failures
            .iter()
            .zip(&standings)
            .filter(|(one, _)| self.counted.contains(&one.test.name));
        record.counted.extend(counted.map(|(_, &standing)| standing));
        record.over_limit =
            record.counted.iter().filter(|&&one| one == Standing::OverLimit).count();
        let worst = failures.into_iter().zip(standings).min_by_key(
            |(Counterexample { test, trial }, standing)| {
                (std::cmp::Reverse((*standing, trial.verdict.code())), test.input.len())
            },
        );
        Ok((record, worst.map(|worst| worst.0)))
    }

    /// Programs that run side by side can halve each other's speed, so a near miss is run again alone.
    fn second_try(&self, program: &Program, test: &Test, seat: &mut Seat) -> Result<Option<Trial>> {
        let is_near = self.exam.judge_within(program, test, 2 * program.time_limit())?.has_ended();
        is_near.then(|| seat.alone(|| self.exam.judge(program, test))).transpose()
    }

    /// Looks for a worse failure than the tests have shown, unless they have shown a wrong output.
    fn stress(
        &self,
        program: &Program,
        record: &mut Record,
        worst: Option<Counterexample>,
    ) -> Result<Option<Counterexample>> {
        let found = match record.seen.last() {
            None => {
                let progress = &ProgressBar::hidden();
                self.exam
                    .hunt(
                        program,
                        Hunt { seed: 1, effort: Effort::Fixed, with_tests: false, progress },
                    )?
                    .1
            }
            Some(Standing::OverLimit)
                if !record.hangs && record.over_limit < record.counted.len() =>
            {
                let found = self.exam.hunt_wrong_answers(program)?.1;
                found.filter(|found| found.trial.verdict.code() > Code::MemoryLimit)
            }
            Some(_) => None,
        };
        self.standings(found.as_slice(), record)?;
        Ok(found.or(worst))
    }

    /// Each is also noted in the `record` as seen.
    fn standings(&self, failures: &[Counterexample], record: &mut Record) -> Result<Vec<Standing>> {
        let ended = failures.iter().filter(|one| one.trial.has_ended());
        let outputs: Vec<_> = ended.map(|one| (&one.test, one.trial.output.as_str())).collect();
        let mut are_right = self.exam.have_right_answers(&outputs)?.into_iter();
        let mut standings = Vec::new();
        for Counterexample { test, trial } in failures {
            standings.push(if matches!(trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
                record.hangs |= self.exam.is_tiny(test);
                Standing::OverLimit
            } else if trial.has_ended() && are_right.next() == Some(true) {
                Standing::Misworded
            } else {
                Standing::Wrong
            });
        }
        record.seen.extend(&standings);
        Ok(standings)
    }
}
