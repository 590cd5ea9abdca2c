//! Reads a problem of the user's own: a folder of tests, or an ICPC package.
//!
//! | Module | Job |
//! | --- | --- |
//! | `pairing`, `test_folder` | which files are a folder's tests, and what in it cannot be honoured |
//! | `package`, `package_yaml` | a package's tests, programs and settings |
//! | `comparison` | the options that say what output is right |

mod comparison;
mod package;
mod package_yaml;
mod pairing;
mod test_folder;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use grid_messages::phrase;
use judge_runner::compare::Checker;
use judge_runner::text::inert;
use judge_runner::{
    Code, Flavour, Language, Limits, MIB, Origin, Program, Project, Submission, files, text,
};

pub use self::comparison::{Compare, Comparison};
use self::package::Package;
use crate::problem::{DefaultLimits, Problem, Test, TestGenerator, TestRun, TestSet, Tests};
use crate::storage::Folder;

/// For a folder of tests, which states none. Most judges give at least these.
const USUAL_LIMITS: Limits = Limits { time: Duration::from_secs(2), memory: 256 * MIB };

/// What the user says of their problem.
#[derive(Default)]
pub struct Settings {
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub time_limit: Option<Duration>,
    pub comparison: Comparison,
}

/// The problem's files.
pub struct OwnProblem {
    files: Folder,
    package: Option<Package>,
    tests: Vec<TestFiles>,
}

/// A [`Test`] that is yet to be read.
struct TestFiles {
    name: String,
    input: PathBuf,
    answer: PathBuf,
    is_sample: bool,
    flags: Vec<String>,
}

impl OwnProblem {
    pub fn open(path: &Path, settings: &Settings) -> Result<(Arc<Self>, Problem)> {
        Self::read(path, settings).with_context(|| text::shown(path))
    }

    fn read(path: &Path, settings: &Settings) -> Result<(Arc<Self>, Problem)> {
        let files = Folder::of_problem(path)?;
        let package = Package::read(&files)?;
        let tests = if let Some(package) = &package {
            package.tests(&files)?
        } else {
            test_folder::refuse_settings(&files, settings.comparison.is_given())?;
            test_folder::tests(&files)?
        };
        // With a generator, the tests can be done without.
        ensure!(
            !tests.is_empty() || settings.generator.is_some(),
            "it holds no tests, and no problem.yaml. {}",
            pairing::RULE
        );
        let checker = match &package {
            Some(package) if !settings.comparison.is_given() => package.checker(&files, &tests)?,
            _ => settings.comparison.checker()?,
        };
        let own = Arc::new(Self { files, package, tests });
        let short =
            text::portable_name(path.canonicalize()?.file_stem().unwrap_or_default().as_ref());
        let mut problem = Problem {
            name: path.display().to_string(),
            title: own.package.as_ref().and_then(Package::title).unwrap_or(short),
            grid: None,
            test_set: Box::new(own.clone()),
            checker: Some(checker),
            generator: None,
            every_size: OnceLock::new(),
            limits: DefaultLimits::Scaled(USUAL_LIMITS),
        };
        if let Some(package) = &own.package {
            problem.limits = package.limits(&own.files, &problem, settings.time_limit)?;
        }
        if let Some(source) = &settings.generator {
            let (reference, flags) =
                (own.reference(&problem, settings)?, own.flags_of_new_tests()?);
            let generator =
                trusted(Project::on_disk(source)?).context("the generator does not build")?;
            problem.generator = Some(TestGenerator::new(generator, reference, flags)?);
        }
        if matches!(problem.checker, Some(Checker::Testlib(_))) {
            comparison::refuse_lenient(&problem)?;
        }
        Ok((own, problem))
    }

    /// A wrong one would have right programs blamed, so it must pass the tests first.
    fn reference(&self, problem: &Problem, settings: &Settings) -> Result<Program> {
        let (name, program) = if let Some(path) = &settings.reference {
            (
                text::shown(path),
                trusted(Project::on_disk(path)?).context("the reference does not build")?,
            )
        } else {
            let accepted =
                self.package.iter().flat_map(|package| package.accepted(&self.files)).next();
            accepted.context("give a right solution with --reference")?
        };
        for result in problem.runs(&program) {
            let TestRun { test, run } = result?;
            let code = run.verdict.code();
            ensure!(
                code == Code::Accepted,
                inert(&format!("the reference {name} gets {code} on {}", test.name))
            );
        }
        Ok(program)
    }

    /// An input of the user's. Its answer comes from a reference, or from a file beside it.
    pub fn test_of(
        &self,
        problem: &Problem,
        settings: &Settings,
        path: &Path,
        input: Vec<u8>,
    ) -> Result<Test> {
        let is_given = |test: &&TestFiles| {
            same_file::is_same_file(self.files.place(&test.input), path).unwrap_or(false)
        };
        let known = self.tests.iter().find(is_given).filter(|_| settings.reference.is_none());
        if let Some(test) = known {
            return self.test(test);
        }
        let input = self.input_of(input);
        let mut beside = ["ans", "out"].into_iter().map(|ending| path.with_extension(ending));
        let expected = match beside.find(|answer| answer.is_file() && settings.reference.is_none())
        {
            Some(answer) => self.text_of(files::read(&answer)?),
            None => {
                self.reference(problem, settings)?
                    .execute(&[], &input)?
                    .succeeded(phrase!("reference"))?
                    .output
            }
        };
        Ok(Test { input, expected, flags: self.flags_of_new_tests()?, ..Test::default() })
    }

    fn test(
        &self,
        TestFiles { name, input, answer, is_sample, flags }: &TestFiles,
    ) -> Result<Test> {
        Ok(Test {
            name: name.clone(),
            input: self.input_of(self.files.read(input)?),
            expected: self.text_of(self.files.read(answer)?),
            is_sample: *is_sample,
            flags: flags.clone(),
            cases: Vec::new(),
        })
    }

    /// A package's data counts byte for byte, and any other however it was saved.
    fn text_of(&self, bytes: Vec<u8>) -> String {
        if self.package.is_some() { text::verbatim(bytes) } else { text::decode_lines(&bytes) }
    }

    /// The same for an input, which stays bytes.
    fn input_of(&self, bytes: Vec<u8>) -> Vec<u8> {
        if self.package.is_some() { bytes } else { text::decode_lines(&bytes).into_bytes() }
    }

    fn flags_of_new_tests(&self) -> Result<Vec<String>> {
        let flags = |package: &Package| package.flags(&self.files, Path::new("data/secret/.in"));
        self.package.as_ref().map_or(Ok(Vec::new()), flags)
    }
}

impl TestSet for Arc<OwnProblem> {
    fn tests(&self, _: Language) -> Tests<'_> {
        Box::new(self.tests.iter().map(|test| self.test(test)))
    }

    fn count(&self) -> usize {
        self.tests.len()
    }
}

/// Builds one of the setter's own programs.
fn trusted(project: Project) -> Result<Program> {
    Ok(Submission::trusted(Origin::Source(project)).build(Flavour::Judge)?)
}
