//! A problem of the user's own: a folder of tests, or an ICPC package. Its inputs are just text.
//!
//! | Module | Job |
//! | --- | --- |
//! | `package` | a package's settings, tests and programs |
//! | `checker`, `default_validator` | whether an output is right |
//! | `wording` | whether a wrong output has the right answers in it |
//! | `generated` | new tests, from a generator and a reference |
//! | `probes` | the tests that are small enough for `fix` to screen with |
//! | `causes` | the causes that need no knowledge of the problem |

mod causes;
mod checker;
mod default_validator;
mod generated;
mod package;
mod probes;
mod wording;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use self::checker::Checker;
use self::generated::Generator;
use self::package::Package;
use super::{Counterexample, Exam, Exhibit, Hunt, Probe, StressArgs};
use crate::advice::FOR_ANY_PROBLEM;
use crate::causes::Diagnosis;
use crate::console::{excerpt, inert};
use crate::files;
use crate::finding::Finding;
use crate::fixtures::{Folder, Test};
use crate::problem::{Draw, Problem};
use crate::program::{
    Code, Flavour, Language, LimitArgs, Program, ProgramArgs, StatedLimits, Trial, Verdict,
};
use crate::sanitizer::Stop;
use crate::stress::{Effort, Tally};
use crate::supervisor::{Limits, MIB};

/// For a folder of tests, which states none. Most judges give at least these.
const USUAL_LIMITS: Limits = Limits { time: Duration::from_secs(2), memory: 256 * MIB };
/// How many generated tests a fixed effort is.
const FIXED_TESTS: u64 = 100;

pub struct Own {
    name: String,
    title: String,
    files: Folder,
    package: Option<Package>,
    checker: Checker,
    limits: StatedLimits,
    generator: Option<Generator>,
}

impl Own {
    pub fn open(path: &Path, stress: &StressArgs, limits: LimitArgs) -> Result<Self> {
        Self::read(path, stress, limits).with_context(|| inert(&path.display().to_string()))
    }

    fn read(path: &Path, stress: &StressArgs, limits: LimitArgs) -> Result<Self> {
        let files = Folder::at(path)?;
        let package = Package::read(&files)?;
        let short =
            files::portable_name(path.canonicalize()?.file_stem().unwrap_or_default().as_ref());
        let mut own = Self {
            name: path.display().to_string(),
            title: package.as_ref().and_then(Package::title).unwrap_or(short),
            checker: package
                .as_ref()
                .map_or(Ok(Checker::Lines), |package| package.checker(&files))?,
            files,
            package,
            limits: StatedLimits::Scaled(USUAL_LIMITS),
            generator: None,
        };
        // With a generator, the tests can be done without.
        let has_tests = own.files.inputs().next().is_some();
        ensure!(
            has_tests || stress.generator.is_some(),
            "it holds no NAME.in, and no problem.yaml"
        );
        if let Some(package) = &own.package {
            own.limits = package.limits(&own, limits)?;
        }
        if let Some(generator) = &stress.generator {
            own.generator = Some(Generator::new(generator, own.reference(stress)?)?);
        }
        Ok(own)
    }

    /// A wrong one would have right programs blamed, so it must pass the tests first.
    fn reference(&self, stress: &StressArgs) -> Result<Program> {
        let (name, program) = if let Some(path) = &stress.reference {
            let args = ProgramArgs::of_source(path, LimitArgs::generous())?;
            (args.name(), args.build(Flavour::Judge).context("the reference does not build")?)
        } else {
            let accepted =
                self.package.iter().flat_map(|package| package.accepted(&self.files)).next();
            accepted.context("give a right solution with --reference")?
        };
        for test in self.all_tests() {
            let test = test?;
            let code = self.judge(&program, &test)?.verdict.code();
            ensure!(
                code == Code::Accepted,
                "the reference {} gets {code} on {}",
                inert(&name),
                inert(&test.name)
            );
        }
        Ok(program)
    }

    /// An input of the user's. Its answer comes from a reference, or from a file beside it.
    pub fn test_of(&self, path: &Path, input: Vec<u8>, stress: &StressArgs) -> Result<Test> {
        let mut beside = ["ans", "out"].into_iter().map(|ending| path.with_extension(ending));
        let expected = match beside.find(|answer| answer.is_file() && stress.reference.is_none()) {
            Some(answer) => files::decode(&files::read(&answer)?),
            None => generated::answer(&self.reference(stress)?, &input)?.0,
        };
        Ok(Test {
            name: path.display().to_string(),
            input,
            expected,
            flags: self.flags_of_new_tests()?,
        })
    }

    fn flags_of_new_tests(&self) -> Result<Vec<String>> {
        let flags = |package: &Package| package.flags(&self.files, Path::new("data/secret/.in"));
        self.package.as_ref().map_or(Ok(Vec::new()), flags)
    }

    fn all_tests(&self) -> Box<dyn Iterator<Item = Result<Test>> + '_> {
        match &self.package {
            Some(package) => Box::new(package.tests(&self.files)),
            None => {
                Box::new(self.files.inputs().map(|input| self.files.test(input, &["out", "ans"])))
            }
        }
    }

    /// The `count` shortest tests, the shortest first.
    fn smallest(&self, count: usize) -> Result<Vec<Test>> {
        self.all_tests().try_fold(Vec::new(), |mut kept, test| {
            kept.push(test?);
            kept.sort_by_key(|test| test.input.len());
            kept.truncate(count);
            Ok(kept)
        })
    }

    /// It cannot shrink an input, so it goes on after a failure and keeps the smallest. Failures that
    /// `count` does not hold against the program are passed over.
    fn search(
        &self,
        program: &Program,
        hunt: Hunt,
        counts: fn(&Verdict) -> bool,
    ) -> Result<(Tally, Option<Counterexample>)> {
        let (began, mut tally, mut best) =
            (Instant::now(), Tally::default(), None::<Counterexample>);
        let mut attempt = |kind, test: Test, may_time_out: bool| -> Result<()> {
            if best.as_ref().is_none_or(|best| test.input.len() < best.test.input.len()) {
                let trial = self.judge(program, &test)?;
                match &trial.verdict {
                    Verdict::Accepted => tally.add(kind, 1),
                    Verdict::TimeLimit if may_time_out => tally.cut_short += 1,
                    verdict if counts(verdict) => best = Some(Counterexample { test, trial }),
                    _ => tally.cut_short += 1,
                }
                hunt.progress.set_position(tally.total());
            }
            Ok(())
        };
        for test in self.all_tests().take_while(|_| hunt.with_tests) {
            attempt("from the tests", test?, false)?;
        }
        if let Some(generator) = &self.generator {
            let (began, flags) = (Instant::now(), self.flags_of_new_tests()?);
            let goes_on = |&index: &u64| match hunt.effort {
                Effort::Time(time) => began.elapsed() < time,
                Effort::Fixed => index < FIXED_TESTS,
            };
            for index in (0..).take_while(goes_on) {
                let (test, time) =
                    generator.test(hunt.seed, index, hunt.effort == Effort::Fixed)?;
                attempt(
                    "generated",
                    Test { flags: flags.clone(), ..test },
                    2 * time > program.time_limit(),
                )?;
            }
        }
        Ok((Tally { elapsed: began.elapsed(), ..tally }, best))
    }
}

impl Exam for Own {
    fn name(&self) -> &str {
        &self.name
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn limits(&self) -> StatedLimits {
        self.limits
    }

    fn tests(&self, _: Language) -> Box<dyn Iterator<Item = Result<Test>> + '_> {
        self.all_tests()
    }

    fn is_tiny(&self, test: &Test) -> bool {
        test.is_sample()
    }

    fn accepts(&self, test: &Test, output: &str) -> Result<bool> {
        Ok(self.checker.complaint(test, output)?.is_none())
    }

    fn judge_within(&self, program: &Program, test: &Test, limit: Duration) -> Result<Trial> {
        let mut trial = program.judge_within(&test.input, &test.expected, limit)?;
        if matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer(_)) {
            let complaint = self.checker.complaint(test, &trial.output)?;
            trial.verdict = complaint.map_or(Verdict::Accepted, Verdict::Rejected);
        }
        Ok(trial)
    }

    fn built_in(&self) -> Option<&'static Problem> {
        None
    }

    fn hunt(&self, program: &Program, hunt: Hunt) -> Result<(Tally, Option<Counterexample>)> {
        self.search(program, hunt, |_| true)
    }

    fn hunt_wrong_answers(&self, program: &Program) -> Result<(u64, Option<Counterexample>)> {
        let (effort, progress) = (Effort::Time(2 * program.time_limit()), &ProgressBar::hidden());
        let hunt = Hunt { seed: 1, effort, with_tests: false, progress };
        let (tally, found) =
            self.search(program, hunt, |verdict| verdict.code() > Code::MemoryLimit)?;
        Ok((tally.total(), found))
    }

    fn sanitize(&self, sanitized: &Program) -> Result<Option<(Finding, Counterexample)>> {
        let mut timeouts = 0;
        for test in self.all_tests() {
            let test = test?;
            let trial = sanitized.judge(&test.input, &test.expected)?;
            // Its frames are several times as large, so its stack may overflow where the judge's does not.
            if let Some(stop) = Stop::in_report(&trial.errors).filter(|stop| !stop.is_overflow()) {
                return Ok(Some((stop.finding(&FOR_ANY_PROBLEM), Counterexample { test, trial })));
            }
            timeouts += usize::from(trial.verdict == Verdict::TimeLimit);
            if timeouts == 2 {
                break;
            }
        }
        Ok(None)
    }

    fn diagnose(
        &self,
        program: &Program,
        args: &ProgramArgs,
        found: Counterexample,
    ) -> Result<Diagnosis<Counterexample>> {
        causes::diagnose(self, program, args, found)
    }

    fn exhibit(&self, Counterexample { test, trial }: &Counterexample, _: Draw) -> Exhibit {
        let (input, right) = (opening(&files::decode(&test.input)), opening(&test.expected));
        let is_rejected = matches!(trial.verdict, Verdict::Rejected(_));
        Exhibit {
            remark: Some(format!("{}, {} bytes", inert(&test.name), test.input.len())),
            input,
            outcome: if is_rejected {
                format!("{}\n\nThe answer file:\n{}", trial.verdict, right.trim_end())
            } else {
                trial.in_place_of(&right)
            },
            right_answer: None,
        }
    }

    fn probes(&self, args: &ProgramArgs, found: Option<&Counterexample>) -> Result<Vec<Probe>> {
        probes::first(self, args, found)
    }

    fn probe_of(&self, language: Language, found: &Counterexample) -> Option<Probe> {
        probes::of_test(language, found.test.clone(), Some(&found.trial))
    }
}

/// As much of a file as a person will read.
fn opening(text: &str) -> String {
    const MOST_LINES: usize = 30;
    let rest = text
        .lines()
        .count()
        .checked_sub(MOST_LINES + 1)
        .map(|more| format!("… and {} more line(s)", more + 1));
    text.lines().take(MOST_LINES).map(excerpt).chain(rest).map(|line| line + "\n").collect()
}
