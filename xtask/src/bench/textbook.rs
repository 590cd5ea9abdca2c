//! The solvers beside the textbook solutions in C++.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use grid_problems::Generator;

use super::inputs;
use super::process::command;
use crate::workspace;

struct Workload {
    name: &'static str,
    kind: &'static str,
    count: usize,
    /// `None` for any size that the statement allows.
    side: Option<usize>,
    /// The solver's option that answers everything at once, if it is timed here too.
    all_option: Option<&'static str>,
}

/// Each problem, its baseline in `solutions/accepted`, and its workloads.
#[rustfmt::skip]
const RACES: [(&str, &str, [Workload; 2]); 2] = [
    ("tempter", "search.cpp", [
        Workload { name: "tempter-random", kind: "random", count: 200_000, side: None, all_option: None },
        Workload { name: "tempter-hard-6", kind: "hard", count: 2000, side: Some(6), all_option: Some("--all-times") },
    ]),
    ("robot-motion", "walk.cpp", [
        Workload { name: "robot-random", kind: "random", count: 300_000, side: None, all_option: None },
        Workload { name: "robot-snake", kind: "snake", count: 1, side: Some(4000), all_option: Some("--all-entries") },
    ]),
];

/// Prints the times for `problems`, and returns whether all outputs match.
pub fn run(problems: &[&str], runs: u16, seed: u64, scratch: &Path) -> Result<bool> {
    let mut agreed = true;
    for (problem, source, workloads) in RACES.iter().filter(|race| problems.contains(&race.0)) {
        let (solver, baseline) = (workspace::released(problem)?, scratch.join("baseline"));
        let source =
            workspace::root().join(format!("fixtures/{problem}/solutions/accepted/{source}"));
        let built = Command::new("g++").arg(source).args(["-O2", "-o"]).arg(&baseline).status();
        ensure!(built.context("cannot run g++")?.success(), "the baseline does not build");
        for workload in workloads {
            let (input, mut generator) = (scratch.join(workload.name), Generator::new(seed));
            let cases = inputs::cases(
                &mut generator,
                problem,
                workload.kind,
                workload.side,
                workload.count,
            )?;
            workspace::write(&input, cases + "0 0 0\n")?;
            agreed &= race(runs, workload, &input, &[baseline.clone().into()], &solver)?;
        }
    }
    Ok(agreed)
}

/// Prints the times, and returns whether the outputs match.
fn race(
    runs: u16,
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
    for _ in 0..runs {
        for ((name, words), times) in runners.iter().zip(&mut times) {
            let began = Instant::now();
            let status = command(words, input)?.stdout(Stdio::null()).status()?;
            times.push(began.elapsed());
            ensure!(status.success(), "{name} failed on {}", workload.name);
        }
    }
    let median = |mut times: Vec<std::time::Duration>| {
        times.sort_unstable();
        times[times.len() / 2].as_secs_f64()
    };
    let medians: Vec<_> = times.into_iter().map(median).collect();
    println!("{}: outputs {}", workload.name, if agreed { "match" } else { "DIFFER" });
    for ((name, _), time) in runners.iter().zip(&medians) {
        println!("  {name:<14}{:>10.1} ms{:>9.1}×", time * 1e3, medians[0] / time);
    }
    Ok(agreed)
}
