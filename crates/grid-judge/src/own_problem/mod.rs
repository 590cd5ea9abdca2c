//! Reads a problem of the user's own: a folder of tests, or an ICPC package.
//!
//! | Module | Job |
//! | --- | --- |
//! | `pairing`, `test_folder` | which files are a folder's tests, and what in it cannot be honoured |
//! | `package`, `package_yaml` | a package's tests, programs and settings |
//! | `polygon` | the tests of a package from Polygon |
//! | `requirements` | which submissions set the time limit of a package that states none |
//! | `comparison` | the options that say what output is right |

mod comparison;
mod package;
mod package_yaml;
mod pairing;
mod polygon;
mod requirements;
mod test_folder;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use grid_messages::phrase;
use judge_runner::compare::{Checker, Reader};
use judge_runner::text::inert;
use judge_runner::{
    Code, CompilerFlags, Flavour, Language, Limits, MIB, Origin, Program, Project, Submission,
    Supervision, files, text,
};

pub use self::comparison::{Compare, Comparison};
use self::package::Package;
use crate::problem::{
    DefaultLimits, Kind, Listing, Problem, Test, TestGenerator, TestRun, TestSet,
};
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
    /// The reference is built with these too.
    pub flags: CompilerFlags,
    pub reader: Reader,
}

/// The problem's files.
pub struct OwnProblem {
    files: Folder,
    package: Option<Package>,
    tests: Vec<TestFiles>,
    /// Once it has passed the tests.
    reference: OnceLock<Arc<Program>>,
}

/// A [`Test`] that is yet to be read.
struct TestFiles {
    name: String,
    input: PathBuf,
    answer: PathBuf,
    is_sample: bool,
    flags: Vec<String>,
    in_use: Mutex<InUse>,
}

/// A test's texts, for as long as anyone holds them. Programs that are judged at once share one copy.
#[derive(Default)]
struct InUse {
    input: Weak<Vec<u8>>,
    expected: Weak<String>,
    guessed_encodings: [Option<&'static Encoding>; 2],
}

impl OwnProblem {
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
        let short =
            text::portable_name(path.canonicalize()?.file_stem().unwrap_or_default().as_ref());
        let mut problem = Problem {
            name: path.display().to_string(),
            title: own.package.as_ref().and_then(Package::title).unwrap_or(short),
            kind: Kind::Own { checker, generator: None },
            test_set: Box::new(own.clone()),
            limits: DefaultLimits::Scaled(USUAL_LIMITS),
        };
        if let Some(package) = &own.package {
            problem.limits = package.limits(&own.files, &problem, settings.time_limit)?;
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
        let program = trusted(Project::on_disk(source)?).context("the generator does not build")?;
        Ok(Some(TestGenerator::new(program, reference, flags)?))
    }

    /// If it fails a test, one of the two would have right programs blamed.
    fn reference(&self, problem: &Problem, settings: &Settings) -> Result<Arc<Program>> {
        if let Some(known) = self.reference.get() {
            return Ok(known.clone());
        }
        let (name, program) = if let Some(path) = &settings.reference {
            let submission = Submission {
                supervision: Supervision::unconfined(settings.flags.lenient()),
                ..Submission::trusted(Origin::Source(Project::on_disk(path)?))
            };
            (
                text::shown(path),
                submission.build(Flavour::Judge).context("the reference does not build")?,
            )
        } else {
            let accepted =
                self.package.iter().flat_map(|package| package.accepted(&self.files)).next();
            accepted.context("give a right solution with --reference")?
        };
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

    /// An input of the user's. Its answer comes from a reference, or from a file beside it.
    pub fn test_of(
        &self,
        problem: &Problem,
        settings: &Settings,
        path: &Path,
        input: Vec<u8>,
    ) -> Result<Test> {
        let is_given = |test: &TestFiles| {
            same_file::is_same_file(self.files.place(&test.input), path).unwrap_or(false)
        };
        if settings.reference.is_none()
            && let Some(place) = self.tests.iter().position(is_given)
        {
            return Ok(Test { place: None, ..self.test(place)? });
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
        let flags = self.flags_of_new_tests()?;
        Ok(Test { input: input.into(), expected: expected.into(), flags, ..Test::default() })
    }

    fn test(&self, place: usize) -> Result<Test> {
        let TestFiles { name, input, answer, is_sample, flags, in_use } =
            self.tests.get(place).context("there is no such test")?;
        let mut in_use = in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let held = in_use.input.upgrade().zip(in_use.expected.upgrade());
        let (input, expected) = if let Some(shared) = held {
            shared
        } else {
            let [input, answer] = [self.files.read(input)?, self.files.read(answer)?];
            if self.package.is_none() {
                in_use.guessed_encodings =
                    [&input, &answer].map(|bytes| text::guessed_encoding(bytes));
            }
            (self.input_of(input).into(), self.text_of(answer).into())
        };
        (in_use.input, in_use.expected) = (Arc::downgrade(&input), Arc::downgrade(&expected));
        Ok(Test {
            name: name.clone(),
            input,
            expected,
            is_sample: *is_sample,
            flags: flags.clone(),
            cases: Vec::new(),
            place: Some(place),
            guessed_encodings: in_use.guessed_encodings,
        })
    }

    /// A package's data counts byte for byte, and any other however it was saved.
    fn text_of(&self, bytes: Vec<u8>) -> String {
        if self.package.is_some() { text::verbatim(bytes) } else { text::decode_lines(bytes) }
    }

    /// The same for an input, which stays bytes.
    fn input_of(&self, bytes: Vec<u8>) -> Vec<u8> {
        if self.package.is_some() { bytes } else { text::decode_lines(bytes).into_bytes() }
    }

    fn flags_of_new_tests(&self) -> Result<Vec<String>> {
        let flags = |package: &Package| package.flags(&self.files, Path::new("data/secret/.in"));
        self.package.as_ref().map_or(Ok(Vec::new()), flags)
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
        self.test(place)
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

/// Builds one of the setter's own programs.
fn trusted(project: Project) -> Result<Program> {
    Ok(Submission::trusted(Origin::Source(project)).build(Flavour::Judge)?)
}
