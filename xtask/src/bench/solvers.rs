//! The solvers beside two solutions in C++: the textbook's, and a strong contestant's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use grid_problems::Generator;

use super::inputs;
use super::process::command;
use super::race::{self, Runner};
use crate::workspace;

/// So many cases hide what it takes to start.
const MANY: usize = 1_500_000;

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
        let solver = &workspace::released(problem)?;
        let peers = [
            compiled(
                &format!("fixtures/{problem}/solutions/accepted/{source}"),
                scratch.join("textbook"),
            )?,
            compiled(&format!("xtask/src/bench/strong/{problem}.cpp"), scratch.join("strong"))?,
        ];
        let input = |name: &str, kind, side, count| {
            let cases = inputs::cases(&mut Generator::new(seed), problem, kind, side, count)?;
            workspace::write(&scratch.join(name), cases + "0 0 0\n").map(|()| scratch.join(name))
        };
        for workload @ &Workload { name, kind, side, count, .. } in workloads {
            agreed &=
                against_peers(runs, workload, &input(name, kind, side, count)?, &peers, solver)?;
        }
        let many = input("many", "random", None, MANY)?;
        let threads = [("two threads", "2"), ("one thread", "1")]
            .map(|(name, jobs)| runner(name, solver, &["--jobs", jobs], &many));
        race::compare(&format!("{problem}: {MANY} random cases"), &threads, runs)?;
        if *problem == "tempter" {
            let open = |side: usize| {
                let (path, row) = (scratch.join(format!("open-{side}")), ".".repeat(side - 1));
                let between = format!("{row}.\n").repeat(side - 2);
                workspace::write(&path, format!("{side} {side} 1\nS{row}\n{between}{row}D\n"))
                    .map(|()| path)
            };
            let (small, large) = (open(100)?, open(316)?);
            let sizes = [("100×100", &small), ("316×316", &large)]
                .map(|(name, input)| runner(name, solver, &["--all-times"], input));
            race::compare("--all-times on an open maze", &sizes, runs)?;
        }
    }
    Ok(agreed)
}

fn compiled(source: &str, program: PathBuf) -> Result<PathBuf> {
    let built = Command::new("g++")
        .arg(workspace::root().join(source))
        .args(["-O2", "-o"])
        .arg(&program)
        .status();
    ensure!(built.context("cannot run g++")?.success(), "{source} does not build");
    Ok(program)
}

fn runner<'a>(name: &'a str, program: &Path, options: &[&str], input: &'a Path) -> Runner<'a> {
    let words: Vec<OsString> =
        [program.into()].into_iter().chain(options.iter().map(Into::into)).collect();
    (name, Box::new(move || command(&words, input)))
}

/// Prints the times, with how many times as fast as each peer, and returns whether the outputs match.
fn against_peers(
    runs: u16,
    workload: &Workload,
    input: &Path,
    [textbook, strong]: &[PathBuf; 2],
    solver: &Path,
) -> Result<bool> {
    let mut runners = vec![
        runner("textbook C++", textbook, &[], input),
        runner("strong C++", strong, &[], input),
        runner("one thread", solver, &["--jobs", "1"], input),
        runner("all threads", solver, &[], input),
    ];
    let outputs = runners.iter().map(|(_, command)| Ok(command()?.output()?.stdout));
    let outputs = outputs.collect::<Result<Vec<_>>>()?;
    let agreed = outputs.iter().all(|output| *output == outputs[0]);
    runners.extend(
        workload.all_option.map(|option| runner(option, solver, &["--jobs", "1", option], input)),
    );
    runners.extend(cfg!(unix).then(|| runner("only reading", Path::new("cat"), &[], input)));

    let medians = race::medians(&runners, runs)?;
    println!("{}: outputs {}", workload.name, if agreed { "match" } else { "DIFFER" });
    for ((name, _), time) in runners.iter().zip(&medians) {
        let [textbook, strong] = [medians[0] / time, medians[1] / time];
        println!("  {name:<14}{:>10.1} ms{textbook:>9.1}×{strong:>9.1}×", time * 1e3);
    }
    Ok(agreed)
}
