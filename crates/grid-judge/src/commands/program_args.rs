//! The options that name a program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use grid_messages::{phrase, tr};
use judge_runner::{Origin, Project, RunError, Secrets, Submission, Supervision};

use super::problem_args::ProblemArgs;
use crate::problem::Problem;
use crate::storage::saving::Claims;

/// The arguments that name a program.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("program"))]
pub struct ProgramArgs {
    /// Your C, C++, Java, Python or Rust source, which is built for you
    #[arg(index = 2, value_name = "FILE", group = "program")]
    source: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, value_name = "FILE", group = "program")]
    solution: Option<PathBuf>,
    /// A shell command that runs your program
    #[arg(long, value_name = "CMD", group = "program", conflicts_with = "compiler_flags")]
    command: Option<String>,
    /// Run the program with your own rights
    #[arg(long)]
    no_sandbox: bool,
}

impl ProgramArgs {
    /// Reads the source, if there is one, and confines it if this machine can.
    pub fn submission(&self, problem: &Problem, args: &ProblemArgs) -> Result<Submission> {
        let origin = self.origin()?;
        let supervision = if self.path().is_some() && !self.no_sandbox {
            let secrets = Secrets::new(args.secrets(problem));
            Supervision::confined_if_possible(&[origin.language()], args.flags(), &secrets)
        } else {
            Supervision::unconfined(args.flags())
        };
        Ok(problem.limits.submission(args.limits, origin, supervision))
    }

    fn path(&self) -> Option<&Path> {
        self.source.as_deref().or(self.solution.as_deref())
    }

    fn origin(&self) -> Result<Origin> {
        let Some(path) = self.path() else {
            let line = self.command.clone().with_context(|| tr!("source-is-missing"))?;
            return Ok(Origin::Command(line));
        };
        match Project::on_disk(path) {
            Err(error @ RunError::NoLanguage(_)) => Err(anyhow!(tr!("give-a-source", error))),
            project => Ok(Origin::Source(project?)),
        }
    }

    /// The names and values of the options that were given. A plain argument's name is empty, and so
    /// is a flag's value.
    pub fn options(&self) -> Vec<(&'static str, String)> {
        let mut options = Vec::new();
        if let Some(path) = self.path() {
            let path = path.display().to_string();
            // As a plain argument, a path that starts with `-` would be taken for an option.
            let name = if path.starts_with('-') { "solution" } else { "" };
            options.push((name, path));
        }
        if let Some(line) = &self.command {
            options.push(("command", line.clone()));
        }
        if self.no_sandbox {
            options.push(("no-sandbox", String::new()));
        }
        options
    }
}

/// Notes the program's files as inputs: the source with its headers and modules, or else each word of
/// the command that names a file.
pub fn claim(origin: &Origin, claims: &mut Claims) {
    let mut paths = match origin {
        Origin::Source(project) => {
            project.others().chain([project.main()]).map(|file| file.name.clone()).collect()
        }
        Origin::Command(line) => shlex::split(line).unwrap_or_default(),
    };
    paths.retain(|path| Path::new(path).is_file());
    claims.read(phrase!("role-program"), paths);
}
