//! The `package` command.

mod receipt;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_problems::{GridProblem, ProblemStatement};
use judge_runner::{Language, text};

use super::Checks;
use super::problem_args::built_in_parser;
use crate::console::Console;
use crate::problem::{Problem, Test};

/// Under a lower memory limit PyPy does not start, nor Java in DOMjudge, so their solutions are left out.
const LEAST_MIB_FOR_RUNTIME: u32 = 256;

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
        let zip = self.zip.then(|| folder.with_extension("zip"));
        receipt::replace(&folder, zip.as_deref(), self.files()?)?;
        for written in [Some(folder), zip].into_iter().flatten() {
            Console::default().say(format_args!("wrote {}", written.display()))?;
        }
        Ok(Checks::Passed)
    }

    fn files(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = self.settings();
        let bundled = self.problem.bundled_files();
        let part = |name| {
            bundled.get(&format!("package/{name}")).context("a part of the package is missing")
        };
        let mut copies = vec![("input_validators/validate.py", "input_validator.py")];
        copies.extend(match self.format {
            FormatVersion::Current => &[
                ("statement/problem.en.tex", "statement.tex"),
                ("answer_validators/validate.py", "answer_validator.py"),
            ][..],
            FormatVersion::Legacy => &[("problem_statement/problem.en.tex", "statement.tex")],
        });
        for (path, source) in copies {
            files.push((path.into(), part(source)?.clone().into()));
        }

        let limits = format!("Time limit: 1 second. Memory limit: {} MiB.", self.memory_limit);
        let tests: Vec<_> =
            Problem::built_in(self.problem).common_tests().collect::<Result<_>>()?;
        let sample = tests.iter().find(|test| test.is_sample).context("there is no sample")?;
        let sample = [text::decode(&sample.input).into_owned(), sample.expected.to_string()];
        let statement =
            ProblemStatement { tex: part("statement.tex")?, limits: &limits, sample: &sample };
        files.push(("problem.html".into(), statement.html(self.problem.title).into()));
        files.push(("problem.md".into(), statement.markdown().into()));

        let mut numbers = 1..;
        for Test { name, input, expected, .. } in tests {
            let (group, name) = match &*name {
                "sample" => ("data/sample", name),
                _ => ("data/secret", numbered(&name, numbers.next().unwrap_or_default())),
            };
            let path = |extension| Path::new(group).join(format!("{name}.{extension}"));
            files.extend([(path("ans"), expected.as_bytes().into()), (path("in"), input.to_vec())]);
        }
        for (path, source) in &bundled {
            let has_runtime = Language::of_source(path.as_ref()).is_some_and(Language::has_runtime);
            if let Some(below) = path.strip_prefix("solutions/")
                && (!has_runtime || self.memory_limit >= LEAST_MIB_FOR_RUNTIME)
            {
                files.push((Path::new("submissions").join(below), source.clone().into()));
            }
        }
        Ok(files)
    }

    fn settings(&self) -> Vec<(PathBuf, Vec<u8>)> {
        const CASE_SENSITIVE: &str = "output_validator_args: [case_sensitive]\n";
        let (first, last, others) = match self.format {
            FormatVersion::Current => (
                "problem_format_version: 2025-09",
                "  time_limit: 1.0\n",
                [
                    ("data/sample/test_group.yaml", CASE_SENSITIVE),
                    ("data/secret/test_group.yaml", CASE_SENSITIVE),
                ],
            ),
            // The format has no time limit, and DOMjudge would give 10 s.
            FormatVersion::Legacy => (
                "validator_flags: case_sensitive",
                "",
                [("domjudge-problem.ini", "timelimit = 1\n"), (".timelimit", "1\n")],
            ),
        };
        let (GridProblem { title, uuid, .. }, memory) = (self.problem, self.memory_limit);
        let yaml = format!(
            "{first}\nname: {title}\nuuid: {uuid}\n\
             # Or MIT, or Apache-2.0, at your choice. The format has no name for those.\n\
             license: cc by\nrights_owner: The grid-walk contributors\nlimits:\n  memory: {memory}\n{last}"
        );
        let files = others.into_iter().chain([("problem.yaml", yaml.as_str())]);
        files.map(|(path, text)| (path.into(), text.into())).collect()
    }
}

/// Hydro takes a test only by a number in its name, and a number at the end before one at the start.
fn numbered(name: &str, number: u32) -> String {
    let end = if name.ends_with(|last: char| last.is_ascii_digit()) { "-test" } else { "" };
    format!("{number:02}-{}{end}", name.replace('/', "-"))
}
