//! The solvers beside two solutions in C++: the textbook's, and a strong contestant's.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::inputs::Workload;
use super::race::{self, Program};
use crate::workspace;

const WORKLOADS: [Workload; 4] = [
    Workload::new("tempter", "random", None, 200_000),
    Workload::new("tempter", "hard", Some(6), 2000),
    Workload::new("robot-motion", "random", None, 300_000),
    Workload::new("robot-motion", "snake", Some(4000), 1),
];

/// A way in which people save a file: its name, and what it makes of the clean text.
type Form = (&'static str, fn(&str) -> String);

const FORMS: [Form; 5] = [
    ("byte-order mark", |clean| format!("\u{feff}{clean}")),
    ("CRLF", |clean| clean.replace('\n', "\r\n")),
    ("trailing blanks", |clean| clean.replace('\n', " \n")),
    ("lower case", str::to_lowercase),
    ("spaced cells", |clean| {
        let is_cell = |letter: char| letter.is_alphabetic() || letter == '.';
        clean.split_inclusive(is_cell).collect::<Vec<_>>().join(" ")
    }),
];

/// Prints the times for `problem`, and returns whether all outputs match.
pub fn run(problem: &str, runs: u16, seed: u64, scratch: &Path) -> Result<bool> {
    let solver = &workspace::released(problem)?;
    let textbook = if problem == "tempter" { "search.cpp" } else { "walk.cpp" };
    let peers = [
        compiled(
            "textbook C++",
            &format!("fixtures/{problem}/solutions/accepted/{textbook}"),
            scratch,
        )?,
        compiled("strong C++", &format!("xtask/src/bench/strong/{problem}.cpp"), scratch)?,
    ];
    let one_thread = |name| Program::new(name, solver, &["--jobs=1"]);
    let mut agreed = true;
    for workload in WORKLOADS.into_iter().filter(|workload| workload.problem == problem) {
        let clean = &workload.write(seed, scratch)?;
        let mut programs = Vec::from(peers.each_ref().map(|peer| peer.reading(clean)));
        programs.push(one_thread("one thread").reading(clean));
        programs.push(Program::new("all threads", solver, &[]).reading(clean));
        programs.push(one_thread("through a pipe").piped(clean));
        if workload.kind == "random" {
            let text = fs::read_to_string(clean)?;
            for (name, form) in FORMS {
                let file = scratch.join(name);
                workspace::write(&file, form(&text))?;
                programs.push(one_thread(name).reading(&file));
            }
        }
        let answers = race::answers(&programs)?;
        let matches = answers.iter().all(|answer| *answer == answers[0]);
        println!("{}: outputs {}", workload.title(), if matches { "match" } else { "DIFFER" });
        agreed &= matches;

        programs
            .extend(cfg!(unix).then(|| Program::new("only reading", "cat", &[]).reading(clean)));
        let times = race::medians(&programs, runs)?;
        for (Program { name, .. }, time) in programs.iter().zip(&times) {
            let [textbook, strong] = [times[0] / time, times[1] / time];
            println!("  {name:<16}{:>10.1} ms{textbook:>9.1}×{strong:>9.2}×", time * 1e3);
        }
    }
    Ok(agreed)
}

fn compiled(name: &str, source: &str, scratch: &Path) -> Result<Program> {
    let path = scratch.join(name);
    let built = Command::new("g++")
        .arg(workspace::root().join(source))
        .args(["-O2", "-o"])
        .arg(&path)
        .status();
    ensure!(built.context("cannot run g++")?.success(), "{source} does not build");
    Ok(Program::new(name, path, &[]))
}
