//! `cargo xtask verify`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::problems::{self, Problem};
use crate::program::{Program, ProgramArgs, Verdict};
use crate::{Checks, say, workspace};

#[derive(clap::Args)]
#[command(mut_group("program", |group| group.requires("problem")))]
pub struct Verify {
    /// [default: every problem]
    #[arg(value_parser = problems::parser())]
    problem: Option<&'static Problem>,
    /// A folder of NAME.in files, each with NAME.out or NAME.ans
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
}

impl Verify {
    pub fn run(self) -> Result<Checks> {
        let (mut passed, mut failed) = (0, 0);
        for problem in problems::chosen(self.problem) {
            let folder = match &self.fixtures {
                Some(folder) if self.problem.is_some() => folder.clone(),
                Some(folder) => folder.join(problem.name),
                None if self.program.is_given() => problem.fixtures().join("judge"),
                None => problem.fixtures(),
            };
            let inputs = if folder.is_dir() { inputs_under(&folder)? } else { Vec::new() };
            if inputs.is_empty() {
                say!("FAIL {}: there is no NAME.in in {}", problem.name, folder.display());
                failed += 1;
                continue;
            }
            let program = self.program.build_or_solver(problem)?;
            say!("{}: {program}", problem.name);
            for input in inputs {
                let name = input.strip_prefix(&folder)?.with_extension("");
                *if test(problem, &program, &name, &input)? { &mut passed } else { &mut failed } +=
                    1;
            }
        }
        say!("{passed} passed, {failed} failed");
        Ok(Checks::of(failed == 0))
    }
}

pub fn inputs_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = workspace::files_under(folder)?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "in"));
    Ok(files)
}

fn test(problem: &Problem, program: &Program, name: &Path, input: &Path) -> Result<bool> {
    const MOST_CELLS_SHOWN: usize = 400;
    let name = name.display().to_string();
    let answers = ["out", "ans"].map(|extension| input.with_extension(extension));
    let Some(answers) = answers.iter().find(|path| path.is_file()) else {
        say!("FAIL {name}: there is no {name}.out or {name}.ans");
        return Ok(false);
    };
    let input = workspace::read(input)?;
    let trial = program.judge(&input, &String::from_utf8_lossy(&workspace::read(answers)?))?;
    say!("{:<4} {name:<32} {}", trial.verdict.code(), trial.usage());

    let mut details = trial.verdict.to_string();
    if let Verdict::WrongAnswer(difference) = &trial.verdict
        && let Some(case) = (problem.read)(&input).get(difference.case)
        && case.cells.len() <= MOST_CELLS_SHOWN
    {
        details = format!("{details}\n{case}");
    }
    for line in details.lines() {
        say!("       {line}");
    }
    Ok(trial.verdict == Verdict::Accepted)
}
