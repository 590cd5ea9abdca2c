//! The `package` command.

mod receipt;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_problems::{GridProblem, ProblemStatement};
use judge_runner::{Language, text};

use super::checks::Checks;
use super::problem_args::built_in_parser;
use crate::console::Console;
use crate::problem::{Problem, Test};

/// Under a lower memory limit PyPy does not start, nor Java in DOMjudge, which sets 128 MiB aside for it.
/// Their solutions are then left out.
const LEAST_MIB_FOR_RUNTIME: u32 = 256;

/// The path below the package and the bytes of each file.
type Files = Vec<(PathBuf, Vec<u8>)>;
/// The texts that come with a built-in problem, by their paths.
type Bundle = BTreeMap<String, String>;

/// The arguments of `package`.
#[derive(clap::Args)]
pub struct PackageCommand {
    #[arg(value_parser = built_in_parser())]
    problem: &'static GridProblem,
    /// The package goes in a folder below this one, named as the problem without hyphens
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The version of the ICPC problem package format
    #[arg(long, default_value = "2025-09")]
    format: FormatVersion,
    /// Most judges count a runtime's own memory, so give Java and Python 256 or more
    #[arg(long, value_name = "MIB", default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Also write the package as a zip beside its folder, for a judge to import
    #[arg(long)]
    zip: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatVersion {
    #[value(name = "2025-09")]
    Current,
    Legacy,
}

impl PackageCommand {
    pub(super) fn run(self) -> Result<Checks> {
        let folder = self.out.join(self.problem.name.replace('-', ""));
        let zip = if self.zip { Some(folder.with_extension("zip")) } else { None };
        receipt::replace(&folder, zip.as_deref(), self.files()?)?;
        for written in [folder].into_iter().chain(zip) {
            Console::default().say(format_args!("wrote {}", written.display()))?;
        }
        Ok(Checks::Passed)
    }

    fn files(&self) -> Result<Files> {
        let bundled = self.problem.bundled_files();
        let tests: Vec<_> =
            Problem::built_in(self.problem).common_tests().collect::<Result<_>>()?;
        let mut files = self.settings();
        files.extend(self.copied_parts(&bundled)?);
        files.extend(self.pages(&bundled, &tests)?);
        files.extend(data(tests));
        files.extend(self.submissions(&bundled));
        Ok(files)
    }

    /// The validators and the statement's source, under the names that the format gives them.
    fn copied_parts(&self, bundled: &Bundle) -> Result<Files> {
        let mut copies = vec![("input_validators/validate.py", "input_validator.py")];
        match self.format {
            FormatVersion::Current => {
                copies.push(("statement/problem.en.tex", "statement.tex"));
                copies.push(("answer_validators/validate.py", "answer_validator.py"));
            }
            FormatVersion::Legacy => {
                copies.push(("problem_statement/problem.en.tex", "statement.tex"));
            }
        }
        copies
            .into_iter()
            .map(|(path, name)| Ok((path.into(), part(bundled, name)?.into())))
            .collect()
    }

    /// The statement in HTML and in Markdown.
    fn pages(&self, bundled: &Bundle, tests: &[Test]) -> Result<Files> {
        let limits = format!("Time limit: 1 second. Memory limit: {} MiB.", self.memory_limit);
        let sample = tests.iter().find(|test| test.is_sample).context("there is no sample")?;
        let sample = [text::decode(&sample.input).into_owned(), sample.expected.to_string()];
        let statement = ProblemStatement {
            tex: part(bundled, "statement.tex")?,
            limits: &limits,
            sample: &sample,
        };
        Ok(vec![
            ("problem.html".into(), statement.html(self.problem.title).into()),
            ("problem.md".into(), statement.markdown().into()),
        ])
    }

    /// The right and the wrong solutions.
    fn submissions(&self, bundled: &Bundle) -> Files {
        let mut files = Vec::new();
        for (path, source) in bundled {
            let Some(below) = path.strip_prefix("solutions/") else { continue };
            let has_runtime = Language::of_source(path.as_ref()).is_some_and(Language::has_runtime);
            if !has_runtime || self.memory_limit >= LEAST_MIB_FOR_RUNTIME {
                files.push((Path::new("submissions").join(below), source.clone().into()));
            }
        }
        files
    }

    /// `problem.yaml`, and the other files of settings that the format needs.
    fn settings(&self) -> Files {
        const CASE_SENSITIVE: &str = "output_validator_args: [case_sensitive]\n";
        let others = match self.format {
            FormatVersion::Current => [
                ("data/sample/test_group.yaml", CASE_SENSITIVE),
                ("data/secret/test_group.yaml", CASE_SENSITIVE),
            ],
            // This format has no time limit, and DOMjudge would give 10 s.
            FormatVersion::Legacy => {
                [("domjudge-problem.ini", "timelimit = 1\n"), (".timelimit", "1\n")]
            }
        };
        let mut files: Files = others.map(|(path, text)| (path.into(), text.into())).into();
        files.push(("problem.yaml".into(), self.problem_yaml().into()));
        files
    }

    fn problem_yaml(&self) -> String {
        let GridProblem { title, uuid, .. } = self.problem;
        let memory = self.memory_limit;
        let (first_line, time_limit) = match self.format {
            FormatVersion::Current => ("problem_format_version: 2025-09", "  time_limit: 1.0\n"),
            FormatVersion::Legacy => ("validator_flags: case_sensitive", ""),
        };
        format!(
            "{first_line}\nname: {title}\nuuid: {uuid}\n\
             # Or MIT, or Apache-2.0, at your choice. The format has no name for those.\n\
             license: cc by\nrights_owner: The grid-walk contributors\nlimits:\n  memory: {memory}\n{time_limit}"
        )
    }
}

/// The text of the bundled file `package/NAME`.
fn part<'a>(bundled: &'a Bundle, name: &str) -> Result<&'a str> {
    Ok(bundled.get(&format!("package/{name}")).context("a part of the package is missing")?)
}

/// The inputs and the answers of the `tests`.
fn data(tests: Vec<Test>) -> Files {
    let mut files = Vec::new();
    let mut secret_tests = 0;
    for Test { name, input, expected, is_sample, .. } in tests {
        let stem = if is_sample {
            format!("data/sample/{name}")
        } else {
            secret_tests += 1;
            format!("data/secret/{}", numbered(&name, secret_tests))
        };
        files.push((format!("{stem}.ans").into(), expected.as_bytes().into()));
        files.push((format!("{stem}.in").into(), input.to_vec()));
    }
    files
}

/// A test's name with its `number` in front. Hydro orders tests by a number in their names, and prefers
/// one at the end, so no name may end in a digit.
fn numbered(name: &str, number: u32) -> String {
    let end = if name.ends_with(|last: char| last.is_ascii_digit()) { "-test" } else { "" };
    format!("{number:02}-{}{end}", name.replace('/', "-"))
}
