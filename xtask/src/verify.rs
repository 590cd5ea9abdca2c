//! `cargo xtask verify`: our own solvers on the fixtures.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use grid_problems::Case;
use walkdir::WalkDir;

use crate::workspace::{self, PROBLEMS, root};

#[derive(clap::Args)]
pub struct Verify {
    /// [default: every problem]
    #[arg(value_parser = PROBLEMS)]
    problem: Option<String>,
    /// A folder of NAME.in files, each with NAME.out or NAME.ans; with no problem, of such a folder for each
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
}

impl Verify {
    pub fn run(self) -> Result<bool> {
        let (mut passed, mut failed) = (0, 0);
        for problem in self.problem.as_deref().map_or(PROBLEMS.into(), |problem| vec![problem]) {
            let folder = match &self.fixtures {
                Some(folder) if self.problem.is_some() => folder.clone(),
                Some(folder) => folder.join(problem),
                None => root().join("fixtures").join(problem),
            };
            let (inputs, solver) = (inputs_in(&folder)?, workspace::command(problem, &[])?);
            println!("{problem}:");
            for input in inputs {
                let began = Instant::now();
                let (verdict, details) = judge(problem, &solver, &input)?;
                let name = input.strip_prefix(&folder)?.with_extension("").display().to_string();
                let name = name.replace('\\', "/").replace(char::is_control, "\u{fffd}");
                println!(
                    "{verdict:<4} {name:<32} {:6.3} s{details}",
                    began.elapsed().as_secs_f64()
                );
                *if verdict == "AC" { &mut passed } else { &mut failed } += 1;
            }
        }
        println!("{passed} passed, {failed} failed");
        Ok(failed == 0)
    }
}

fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        inputs.push(entry?.into_path());
    }
    inputs.retain(|path| path.extension().is_some_and(|ending| ending == "in"));
    ensure!(!inputs.is_empty(), "there is no NAME.in in {}", folder.display());
    Ok(inputs)
}

/// The verdict, and what to show below it.
fn judge(problem: &str, solver: &Path, input: &Path) -> Result<(&'static str, String)> {
    let answer =
        ["out", "ans"].into_iter().find_map(|ending| fs::read(input.with_extension(ending)).ok());
    let Some(answer) = answer else {
        return Ok(("FAIL", "\n     it has no .out or .ans file".into()));
    };
    let run =
        Command::new(solver).stdin(File::open(input)?).output().context("cannot run the solver")?;
    if !run.status.success() {
        return Ok(("RE", format!("\n     {}", String::from_utf8_lossy(&run.stderr).trim_end())));
    }
    let mut text = String::new();
    encoding_rs_io::DecodeReaderBytes::new(&answer[..]).read_to_string(&mut text)?;
    let output = String::from_utf8_lossy(&run.stdout);
    let [expected, got] = [text.trim_start_matches('\u{feff}'), &output]
        .map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    let wrong =
        (0..expected.len().max(got.len())).find(|&line| expected.get(line) != got.get(line));
    let Some(line) = wrong else { return Ok(("AC", String::new())) };
    let [expected, got] = [&expected, &got].map(|lines| {
        lines.get(line).map_or("(no more lines)".into(), |text| text.escape_debug().to_string())
    });
    let cases = (grid_problems::named(problem).context("there is no such problem")?.read)(
        &fs::read(input)?,
    )
    .0;
    let case = cases
        .get(line)
        .filter(|case| case.cells.len() <= Case::MOST_CELLS_SHOWN)
        .map(Case::on_one_line);
    let details = format!(
        "\ncase {}: {}\nexpected: {expected}\ngot:      {got}",
        line + 1,
        case.unwrap_or_default()
    );
    Ok(("WA", details.replace('\n', "\n     ")))
}
