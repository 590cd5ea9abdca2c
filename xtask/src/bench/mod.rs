//! `cargo xtask bench`: whole programs, timed in turns so that all meet the same noise.

mod large;
mod plot;

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::case::input_of;
use crate::dice::Dice;
use crate::problems::{self, Problem, Workload};
use crate::program::{Flavour, ProgramArgs};
use crate::{Checks, interrupt, say, workspace};

#[derive(clap::Args)]
pub struct Bench {
    /// [default: every problem]
    #[arg(value_parser = problems::parser())]
    problem: Option<&'static Problem>,
    /// How often each program is timed; the median counts
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Seeds the inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Run the large cases instead, beside a general solver if it is installed; takes minutes
    #[arg(long)]
    large: bool,
    /// Plot the large cases decided against time, as SVG
    #[arg(long, value_name = "FILE", requires = "large")]
    plot: Option<PathBuf>,
}

impl Bench {
    pub fn run(self) -> Result<Checks> {
        let scratch = tempfile::tempdir()?;
        let mut agreed = true;
        for problem in problems::chosen(self.problem) {
            let solver = workspace::solver(problem.name)?;
            if self.large {
                if let Some(suite) = &problem.large_suite {
                    agreed &= large::run(
                        suite,
                        &solver,
                        self.seed,
                        scratch.path(),
                        self.plot.as_deref(),
                    )?;
                }
                continue;
            }
            let solution =
                Some(problem.fixtures().join("solutions/accepted").join(problem.baseline));
            let baseline =
                ProgramArgs { solution, ..ProgramArgs::default() }.build(Flavour::Judge)?;
            for workload in problem.workloads {
                let input = scratch.path().join(workload.name);
                workspace::write(&input, self.input(problem, workload)?)?;
                agreed &= self.race(workload, &input, baseline.words(), &solver)?;
            }
        }
        Ok(Checks::of(agreed))
    }

    fn input(&self, problem: &Problem, workload: &Workload) -> Result<String> {
        let (kind, mut dice) = (problem.kind(workload.kind)?, Dice::new(self.seed));
        let case = |_| problem.make(kind, [workload.side; 2], &mut dice);
        Ok(input_of(&(0..workload.count).map(case).collect::<Vec<_>>()))
    }

    /// Prints the times, and returns whether the outputs match.
    fn race(
        &self,
        workload: &Workload,
        input: &Path,
        baseline: &[OsString],
        solver: &Path,
    ) -> Result<bool> {
        let ours = |options: &[&str]| {
            [solver.into()].into_iter().chain(options.iter().map(Into::into)).collect()
        };
        let mut runners: Vec<(&str, Vec<OsString>)> = vec![
            ("textbook C++", baseline.into()),
            ("one thread", ours(&["--jobs", "1"])),
            ("all threads", ours(&[])),
        ];
        let outputs = runners.iter().map(|(_, words)| Ok(command(words, input)?.output()?.stdout));
        let outputs = outputs.collect::<Result<Vec<_>>>()?;
        let agreed = outputs.iter().all(|output| *output == outputs[0]);
        runners.extend(workload.all_option.map(|option| (option, ours(&["--jobs", "1", option]))));
        if cfg!(unix) {
            runners.push(("only reading", vec!["cat".into()]));
        }

        let mut times = vec![Vec::new(); runners.len()];
        for _ in 0..self.runs {
            for ((name, words), times) in runners.iter().zip(&mut times) {
                let began = Instant::now();
                let status = command(words, input)?.stdout(Stdio::null()).status()?;
                times.push(began.elapsed());
                interrupt::check()?;
                ensure!(status.success(), "{name} failed on {}", workload.name);
            }
        }
        let median = |mut times: Vec<std::time::Duration>| {
            times.sort_unstable();
            times[times.len() / 2].as_secs_f64()
        };
        let medians: Vec<_> = times.into_iter().map(median).collect();
        say!("{}: outputs {}", workload.name, if agreed { "match" } else { "DIFFER" });
        for ((name, _), time) in runners.iter().zip(&medians) {
            say!("  {name:<14}{:>10.1} ms{:>9.1}×", time * 1e3, medians[0] / time);
        }
        Ok(agreed)
    }
}

fn command(words: &[OsString], input: &Path) -> Result<Command> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(File::open(input)?);
    Ok(command)
}
