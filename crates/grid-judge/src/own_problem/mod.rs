//! Reads a problem of the user's own: a folder of tests, or an ICPC package.
//!
//! | Module | Job |
//! | --- | --- |
//! | `package` | a package's settings, tests and programs |
//! | `checker`, `default_validator` | whether an output is right |

mod checker;
mod default_validator;
mod package;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use judge_runner::text::inert;
use judge_runner::{
    Code, Flavour, Language, Limits, MIB, Origin, Program, Project, Submission, files, text,
};

use self::checker::Comparison;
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
}

/// The problem's files.
pub struct OwnProblem {
    files: Folder,
    package: Option<Package>,
}

impl OwnProblem {
    pub fn open(path: &Path, settings: &Settings) -> Result<(Arc<Self>, Problem)> {
        Self::read(path, settings).with_context(|| text::shown(path))
    }

    fn read(path: &Path, settings: &Settings) -> Result<(Arc<Self>, Problem)> {
        let files = Folder::at(path)?;
        let own = Arc::new(Self { package: Package::read(&files)?, files });
        // With a generator, the tests can be done without.
        let has_tests = own.files.inputs().next().is_some();
        ensure!(
            has_tests || settings.generator.is_some(),
            "it holds no NAME.in, and no problem.yaml"
        );
        let short =
            text::portable_name(path.canonicalize()?.file_stem().unwrap_or_default().as_ref());
        let comparison = own
            .package
            .as_ref()
            .map_or(Ok(Comparison::Lines), |package| package.checker(&own.files))?;
        let mut problem = Problem {
            name: path.display().to_string(),
            title: own.package.as_ref().and_then(Package::title).unwrap_or(short),
            grid: None,
            test_set: Box::new(own.clone()),
            checker: Some(Box::new(comparison)),
            generator: None,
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
            problem.generator = Some(TestGenerator::new(generator, reference, flags));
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
        let mut beside = ["ans", "out"].into_iter().map(|ending| path.with_extension(ending));
        let expected = match beside.find(|answer| answer.is_file() && settings.reference.is_none())
        {
            Some(answer) => text::decode(&files::read(&answer)?),
            None => {
                self.reference(problem, settings)?
                    .execute(&[], &input)?
                    .succeeded("the reference")?
                    .output
            }
        };
        Ok(Test { input, expected, flags: self.flags_of_new_tests()?, ..Test::default() })
    }

    fn flags_of_new_tests(&self) -> Result<Vec<String>> {
        let flags = |package: &Package| package.flags(&self.files, Path::new("data/secret/.in"));
        self.package.as_ref().map_or(Ok(Vec::new()), flags)
    }
}

impl TestSet for Arc<OwnProblem> {
    fn tests(&self, _: Language) -> Tests<'_> {
        match &self.package {
            Some(package) => Box::new(package.tests(&self.files)),
            None => {
                Box::new(self.files.inputs().map(|input| self.files.test(input, &["out", "ans"])))
            }
        }
    }
}

/// Builds one of the setter's own programs.
fn trusted(project: Project) -> Result<Program> {
    Ok(Submission::trusted(Origin::Source(project)).build(Flavour::Judge)?)
}
