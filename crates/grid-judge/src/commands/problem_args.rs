//! The arguments that name a problem.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grid_messages::{phrase, tr};
use grid_problems::GridProblem;
use judge_runner::compare::Reader;
use judge_runner::text::inert;
use judge_runner::{CompilerFlags, SourceFile, files};

use crate::own_problem::{Comparison, OwnProblem, Settings};
use crate::problem::{GivenLimits, Problem};
use crate::storage::saving::Claims;

#[derive(Clone)]
pub enum Choice {
    /// With the name that the user has given it.
    BuiltIn(&'static GridProblem, String),
    Own(PathBuf),
}

#[derive(clap::Args)]
#[group(skip)]
pub struct ProblemArgs {
    /// tempter (hdu1010), robot-motion (hdu1035), or a folder or zip with tests or an ICPC package
    #[arg(index = 1, value_parser = Choice::parse, value_name = "PROBLEM")]
    pub choice: Choice,
    /// For a problem of your own: a right solution, which must pass the tests [default: one from submissions/accepted]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    #[command(flatten)]
    comparison: Comparison,
    #[command(flatten)]
    pub limits: GivenLimits,
    /// Add these to the build of a C or C++ program, as in '-O0 -std=c99'
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = Words::parse)]
    compiler_flags: Vec<Words>,
}

/// An option's value, parted at the blanks outside quotes. No shell ever sees it.
#[derive(Clone)]
struct Words {
    line: String,
    words: Vec<String>,
}

impl Words {
    fn parse(line: &str) -> Result<Self> {
        // On Windows a backslash is a part of a path.
        let escaped = if cfg!(windows) { line.replace('\\', r"\\") } else { line.into() };
        let words = shlex::split(&escaped).with_context(|| tr!("open-quote"))?;
        Ok(Self { line: line.into(), words })
    }
}

/// For the commands that stress.
#[derive(clap::Args)]
#[group(skip)]
pub struct StressArgs {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// For a problem of your own: a source that prints one input, given a seed as its argument
    #[arg(long, value_name = "FILE")]
    pub generator: Option<PathBuf>,
}

impl Choice {
    fn parse(text: &str) -> Result<Self> {
        let path = Path::new(text);
        let numbered = || grid_problems::numbered(text).filter(|_| !path.is_dir());
        match grid_problems::named(text).or_else(numbered) {
            Some(grid) => Ok(Self::BuiltIn(grid, text.into())),
            None if SourceFile::is_named(text) => {
                bail!(tr!("problem-comes-first", file = inert(text)))
            }
            None if path.exists() => Ok(Self::Own(path.into())),
            None => bail!(tr!("no-such-problem")),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(..) => None,
            Self::Own(path) => Some(path),
        }
    }
}

/// For the commands that take no problem of the user's own.
pub fn built_in_parser() -> impl TypedValueParser<Value = &'static GridProblem> {
    let names =
        grid_problems::ALL.map(|problem| PossibleValue::new(problem.name).aliases(problem.numbers));
    PossibleValuesParser::new(names).try_map(|name| {
        grid_problems::named(&name)
            .or(grid_problems::numbered(&name))
            .context("there is no such problem")
    })
}

impl ProblemArgs {
    pub fn settings(&self) -> Settings {
        Settings {
            generator: None,
            reference: self.reference.clone(),
            time_limit: self.limits.time_limit,
            comparison: self.comparison.clone(),
            flags: self.flags(),
            reader: Reader::Judge,
        }
    }

    pub fn flags(&self) -> CompilerFlags {
        let words: Vec<_> = self.compiler_flags.iter().flat_map(|one| one.words.clone()).collect();
        CompilerFlags::new(&words)
    }

    /// The files that would give away the answers of the `problem`.
    pub fn secrets(&self, problem: &Problem) -> Vec<PathBuf> {
        let mut secrets = problem.test_set.secrets();
        secrets.extend(self.reference.clone());
        secrets
    }

    pub fn open(&self, settings: &Settings) -> Result<Problem> {
        match self.choice {
            Choice::BuiltIn(grid, ref name) => {
                ensure!(
                    settings.generator.is_none() && settings.reference.is_none(),
                    tr!("has-own-generator", name)
                );
                ensure!(!settings.comparison.is_given(), tr!("has-own-comparison", name));
                Ok(Problem { name: name.clone(), ..Problem::built_in(grid) })
            }
            Choice::Own(ref path) => OwnProblem::open(path, settings)
                .map(|(_, problem)| problem)
                .map_err(|error| match path.to_str().and_then(grid_problems::numbered) {
                    Some(grid) => error.context(tr!(
                        "folder-hides-problem",
                        folder = path.display(),
                        name = grid.name
                    )),
                    None => error,
                }),
        }
    }

    /// The names and values of the options that a replay needs too.
    pub fn options(&self) -> Vec<(&'static str, String)> {
        let time =
            self.limits.time_limit.map(|time| ("time-limit", time.as_secs_f64().to_string()));
        let memory = self.limits.memory_limit.map(|mib| ("memory-limit", mib.to_string()));
        let given = self.compiler_flags.iter().filter(|one| !one.words.is_empty());
        let flags = given.map(|one| ("compiler-flags", one.line.clone()));
        time.into_iter().chain(memory).chain(self.comparison.options()).chain(flags).collect()
    }
}

impl StressArgs {
    pub fn open(&self, reader: Reader) -> Result<Problem> {
        let generator = self.generator.clone();
        self.problem.open(&Settings { generator, reader, ..self.problem.settings() })
    }

    /// The generator and the reference, by the names of their options.
    pub fn sources(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let all = [("generator", &self.generator), ("reference", &self.problem.reference)];
        all.into_iter().filter_map(|(name, path)| Some((name, path.as_deref()?)))
    }

    /// Those, and the checker.
    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        self.sources().map(|(_, path)| path).chain(self.problem.comparison.checker.as_deref())
    }

    /// The files that the problem is read from.
    pub fn claims(&self) -> Claims {
        let mut claims = Claims::default();
        claims.read(phrase!("role-setters-program"), self.programs());
        let path = self.problem.choice.path();
        match path.filter(|path| path.is_dir() && !path.join("problem.yaml").exists()) {
            // Sources beside the tests, as where the problem is `.`, are the user's to replace.
            Some(folder) => {
                let all = files::under(folder).unwrap_or_default().into_iter();
                claims.read(
                    phrase!("role-problem"),
                    all.filter(|path| !SourceFile::is_named(&path.to_string_lossy())),
                );
            }
            None => claims.read(phrase!("role-problem"), path),
        }
        claims
    }
}
