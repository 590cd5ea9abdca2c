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

/// The problem that the user has named.
#[derive(Clone)]
pub enum Choice {
    /// A built-in problem, with the name by which the user has called it.
    BuiltIn(&'static GridProblem, String),
    /// The folder or the zip of a problem of the user's own.
    Own(PathBuf),
}

/// The arguments that name a problem, and say how programs are judged on it.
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

/// The arguments that name a problem and its generator, for the commands that stress.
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
        // A folder may well be named for a problem's number, and is then what the user means.
        let numbered = if path.is_dir() { None } else { grid_problems::numbered(text) };
        match grid_problems::named(text).or(numbered) {
            Some(grid) => Ok(Self::BuiltIn(grid, text.into())),
            None if SourceFile::is_named(text) => {
                bail!(tr!("problem-comes-first", file = inert(text)))
            }
            None if path.exists() => Ok(Self::Own(path.into())),
            None => bail!(tr!("no-such-problem")),
        }
    }

    /// The path of a problem of the user's own.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(..) => None,
            Self::Own(path) => Some(path),
        }
    }
}

/// The parser of a problem's name, for the commands that take no problem of the user's own.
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
    /// What these options say of a problem of the user's own.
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

    /// The words of every `--compiler-flags`.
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

    /// Reads the problem. A built-in one refuses any `settings` that do not apply to it.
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
            Choice::Own(ref path) => match OwnProblem::open(path, settings) {
                Ok((_, problem)) => Ok(problem),
                Err(error) => Err(with_hidden_problem(error, path)),
            },
        }
    }

    /// The names and values of the options that a replay needs too.
    pub fn options(&self) -> Vec<(&'static str, String)> {
        let mut options = Vec::new();
        if let Some(time) = self.limits.time_limit {
            options.push(("time-limit", time.as_secs_f64().to_string()));
        }
        if let Some(mib) = self.limits.memory_limit {
            options.push(("memory-limit", mib.to_string()));
        }
        options.extend(self.comparison.options());
        for flags in &self.compiler_flags {
            if !flags.words.is_empty() {
                options.push(("compiler-flags", flags.line.clone()));
            }
        }
        options
    }
}

/// Adds to an `error` in the folder at `path` that its name is a built-in problem's, if that is so.
fn with_hidden_problem(error: anyhow::Error, path: &Path) -> anyhow::Error {
    let Some(grid) = path.to_str().and_then(grid_problems::numbered) else { return error };
    error.context(tr!("folder-hides-problem", folder = path.display(), name = grid.name))
}

impl StressArgs {
    /// Reads the problem, with its generator. `reader` is who will see a validator's complaints.
    pub fn open(&self, reader: Reader) -> Result<Problem> {
        let generator = self.generator.clone();
        self.problem.open(&Settings { generator, reader, ..self.problem.settings() })
    }

    /// The paths of the generator and the reference, with the names of their options.
    pub fn sources(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let all = [("generator", &self.generator), ("reference", &self.problem.reference)];
        all.into_iter().filter_map(|(name, path)| Some((name, path.as_deref()?)))
    }

    /// The paths of the generator, the reference and the checker.
    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        self.sources().map(|(_, path)| path).chain(self.problem.comparison.checker.as_deref())
    }

    /// The files that the problem is read from.
    pub fn claims(&self) -> Claims {
        let mut claims = Claims::default();
        claims.read(phrase!("role-setters-program"), self.programs());
        let Some(path) = self.problem.choice.path() else { return claims };
        if path.is_dir() && !path.join("problem.yaml").exists() {
            // Sources beside the tests, as where the problem is `.`, are the user's to replace.
            let mut parts = files::under(path).unwrap_or_default();
            parts.retain(|part| !SourceFile::is_named(&part.to_string_lossy()));
            claims.read(phrase!("role-problem"), parts);
        } else {
            claims.read(phrase!("role-problem"), [path]);
        }
        claims
    }
}
