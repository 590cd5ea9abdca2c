//! Reads a problem of the user's own: a folder of tests, or an ICPC package.
//!
//! | Module | Job |
//! | --- | --- |
//! | `pairing`, `test_folder` | which files are a folder's tests, and what in it cannot be honoured |
//! | `package`, `package_yaml`, `package_limits` | a package's tests and programs, its settings, and its limits |
//! | `polygon` | the tests of a package from Polygon |
//! | `requirements` | which submissions set the time limit of a package that states none |
//! | `comparison` | the options that say what output is right |
//! | `test_files` | a test that is read only when it is needed |
//! | `trusted` | builds the setter's own programs |

mod comparison;
mod package;
mod package_limits;
mod package_yaml;
mod pairing;
mod polygon;
mod requirements;
mod test_files;
mod test_folder;
mod trusted;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use grid_messages::phrase;
use judge_runner::compare::{Checker, Reader};
use judge_runner::text::inert;
use judge_runner::{
    Code, CompilerFlags, Flavour, Language, Limits, MIB, Origin, Program, Project, Submission,
    Supervision, files, text,
};

pub use self::comparison::{Compare, Comparison};
use self::package::Package;
use self::test_files::{Reading, TestFiles};
use crate::problem::{
    DefaultLimits, Kind, Listing, Problem, Test, TestGenerator, TestRun, TestSet,
};
use crate::storage::Folder;

/// The limits for a folder of tests, which states none. Most judges give at least these.
const USUAL_LIMITS: Limits = Limits { time: Duration::from_secs(2), memory: 256 * MIB };

/// What the user says of their problem.
#[derive(Default)]
pub struct Settings {
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub time_limit: Option<Duration>,
    pub comparison: Comparison,
    /// The compiler's flags for a program, with which the reference is built too.
    pub flags: CompilerFlags,
    /// Who will read a validator's complaints.
    pub reader: Reader,
}

/// The files of a problem of the user's own.
pub struct OwnProblem {
    files: Folder,
    package: Option<Package>,
    tests: Vec<TestFiles>,
    /// The right solution, once it has passed the tests.
    reference: OnceLock<Arc<Program>>,
}

impl OwnProblem {
    /// Reads the folder or the zip at `path`. Returns its files, and the problem that they make.
    pub fn open(path: &Path, settings: &Settings) -> Result<(Arc<Self>, Problem)> {
        Self::read(path, settings).with_context(|| text::shown(path))
    }

    fn read(path: &Path, settings: &Settings) -> Result<(Arc<Self>, Problem)> {
        let mut files = Folder::of_problem(path)?;
        let package = Package::read(&mut files)?;
        let tests = if let Some(package) = &package {
            package.tests(&files)?
        } else {
            test_folder::refuse_settings(&files, settings.comparison.is_given())?;
            match polygon::tests(&mut files)? {
                Some(tests) => tests,
                None => test_folder::tests(&files)?,
            }
        };
        // With a generator, the tests can be done without.
        ensure!(
            !tests.is_empty() || settings.generator.is_some(),
            "it holds no tests, and no problem.yaml. {}",
            pairing::RULE
        );
        let checker = match &package {
            Some(package) if !settings.comparison.is_given() => {
                package.checker(&files, &tests, settings.reader)?
            }
            _ => settings.comparison.checker()?,
        };
        let own = Arc::new(Self { files, package, tests, reference: OnceLock::new() });
        let file_name =
            text::portable_name(path.canonicalize()?.file_stem().unwrap_or_default().as_ref());
        let mut problem = Problem {
            name: path.display().to_string(),
            title: own.package.as_ref().and_then(Package::title).unwrap_or(file_name),
            kind: Kind::Own { checker, generator: None },
            test_set: Box::new(own.clone()),
            limits: DefaultLimits::Scaled(USUAL_LIMITS),
        };
        if let Some(package) = &own.package {
            problem.limits =
                package_limits::read(package, &own.files, &problem, settings.time_limit)?;
        }
        if settings.reference.is_some() {
            own.reference(&problem, settings)?;
        }
        let made = own.generator(&problem, settings)?;
        if let Kind::Own { generator, .. } = &mut problem.kind {
            *generator = made.map(Box::new);
        }
        if matches!(problem.kind, Kind::Own { checker: Checker::Testlib(_), .. }) {
            comparison::refuse_lenient(&problem)?;
        }
        Ok((own, problem))
    }

    /// Builds and checks the user's generator, if they have given one.
    fn generator(&self, problem: &Problem, settings: &Settings) -> Result<Option<TestGenerator>> {
        let Some(source) = &settings.generator else { return Ok(None) };
        let reference = self.reference(problem, settings)?;
        let flags = self.flags_of_new_tests()?;
        let program = trusted::build_file(source, "generator")?;
        Ok(Some(TestGenerator::new(program, reference, flags)?))
    }

    /// The right solution, which must pass the tests. If it fails one, either it or that test is
    /// wrong, and right programs would be blamed.
    fn reference(&self, problem: &Problem, settings: &Settings) -> Result<Arc<Program>> {
        if let Some(known) = self.reference.get() {
            return Ok(known.clone());
        }
        let (name, program) = self.build_reference(settings)?;
        let name = inert(&name);
        for result in problem.runs(&program) {
            let TestRun { test, verdict, .. } = result?;
            let code = verdict.code();
            let test = inert(&test.name);
            ensure!(
                code == Code::Accepted,
                "the reference {name} gets {code} on {test}, so either it or test {test} is wrong\n{verdict}"
            );
        }
        Ok(self.reference.get_or_init(|| program.into()).clone())
    }

    /// The name and the program of `--reference`, or else of a package's first accepted submission.
    fn build_reference(&self, settings: &Settings) -> Result<(String, Program)> {
        let Some(path) = &settings.reference else {
            let accepted =
                self.package.as_ref().and_then(|package| package.accepted(&self.files).next());
            return accepted.context("give a right solution with --reference");
        };
        let submission = Submission {
            supervision: Supervision::unconfined(settings.flags.lenient()),
            ..Submission::trusted(Origin::Source(Project::on_disk(path)?))
        };
        let program = submission.build(Flavour::Judge).context("the reference does not build")?;
        Ok((text::shown(path), program))
    }

    /// A test for the `input` that the user has given in the file at `path`. Its answer comes from
    /// `--reference`, or else from the problem's own test, a file beside it or an accepted submission.
    pub fn test_of(
        &self,
        problem: &Problem,
        settings: &Settings,
        path: &Path,
        input: Vec<u8>,
    ) -> Result<Test> {
        let reading = self.reading();
        let mut answer_file = None;
        if settings.reference.is_none() {
            if let Some(known) = self.test_at(path) {
                return known.read(&self.files, reading);
            }
            let beside = ["ans", "out"].map(|extension| path.with_extension(extension));
            answer_file = beside.into_iter().find(|answer| answer.is_file());
        }
        let input = reading.input(input);
        let expected = if let Some(answer) = answer_file {
            reading.answer(files::read(&answer)?)
        } else {
            let reference = self.reference(problem, settings)?;
            reference.execute(&[], &input)?.succeeded(phrase!("reference"))?.output
        };
        let flags = self.flags_of_new_tests()?;
        Ok(Test { input: input.into(), expected: expected.into(), flags, ..Test::default() })
    }

    /// The problem's test whose input is the file at `path`.
    fn test_at(&self, path: &Path) -> Option<&TestFiles> {
        self.tests.iter().find(|test| {
            same_file::is_same_file(self.files.place(&test.input), path).unwrap_or(false)
        })
    }

    fn reading(&self) -> Reading {
        if self.package.is_some() { Reading::Verbatim } else { Reading::Decoded }
    }

    /// The validator's arguments for a test that is not in the package: those of its secret tests.
    fn flags_of_new_tests(&self) -> Result<Vec<String>> {
        match &self.package {
            Some(package) => package.flags(&self.files, Path::new("data/secret/.in")),
            None => Ok(Vec::new()),
        }
    }
}

impl TestSet for Arc<OwnProblem> {
    fn list(&self, _: Language) -> Vec<Listing> {
        let listing = |test: &TestFiles| Listing {
            name: test.name.clone(),
            is_sample: test.is_sample,
            input_bytes: self.files.size(&test.input),
        };
        self.tests.iter().map(listing).collect()
    }

    fn read(&self, place: usize) -> Result<Test> {
        let files = self.tests.get(place).context("there is no such test")?;
        Ok(Test { place: Some(place), ..files.read(&self.files, self.reading())? })
    }

    fn secrets(&self) -> Vec<PathBuf> {
        let tests = self.tests.iter().flat_map(|test| [&test.input, &test.answer]);
        let mut secrets: Vec<_> = tests.map(|path| self.files.place(path)).collect();
        // A package has solutions too. A folder of tests may be the user's own, with libraries in it.
        if self.package.is_some() || self.files.is_packed() {
            secrets.push(self.files.root().into());
        }
        secrets
    }
}
