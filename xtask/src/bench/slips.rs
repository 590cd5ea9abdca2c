//! Makes slips in right programs, and sees how often `grid-judge fix` mends them.
//!
//! A set has a folder of programs for each problem, and `slips.tsv`. Each row there names a program,
//! and then one or more pairs: a text in it, and the slip that replaces that. `⏎` stands for a line
//! end and `⇥` for a tab.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::workspace;

/// Prints each slip's result and a summary. Returns whether no fix was false.
pub fn run(judge: &Path, set: &Path, problems: &[&str], scratch: &Path) -> Result<bool> {
    let table = fs::read_to_string(set.join("slips.tsv"))
        .with_context(|| format!("{} has no slips.tsv", set.display()))?;
    let (mut times, [mut mended, mut in_place, mut falsely]) = (Vec::new(), [0; 3]);
    for (row, number) in table.lines().zip(1..).skip(1) {
        let row = row.split('\t').map(|field| field.replace('⏎', "\n").replace('⇥', "\t"));
        let fields: Vec<_> = row.collect();
        let (problem, name) =
            fields[0].split_once('/').with_context(|| format!("row {number} names no program"))?;
        if !problems.contains(&problem) {
            continue;
        }
        let (text, lines) = slipped(fs::read_to_string(set.join(&fields[0]))?, &fields[1..])?;
        let [wrong, fixed] = ["slipped", "mended"].map(|folder| scratch.join(folder).join(name));
        workspace::write(&wrong, text)?;
        let command = |word, source: &Path| {
            let mut command = Command::new(judge);
            command.args([word, problem, "--json", "--solution"]).arg(source).current_dir(scratch);
            command
        };

        let began = Instant::now();
        let output = command("fix", &wrong).arg("--write").arg(&fixed).output()?;
        times.push(began.elapsed().as_secs_f64());
        let report: Value = serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
        let edited: Vec<_> = report["fix"]["edits"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|edit| edit["line"].as_u64())
            .collect();
        let result = if report["fix"]["verdict"] != "AC" {
            "missed"
        } else if !command("stress", &fixed)
            .args(["--seed", "1010", "--seconds", "2"])
            .output()?
            .status
            .success()
        {
            falsely += 1;
            "FALSE"
        } else if lines.iter().all(|slip| edited.iter().any(|line| slip.contains(line))) {
            (mended, in_place) = (mended + 1, in_place + 1);
            "mended"
        } else {
            mended += 1;
            "mended elsewhere"
        };
        println!("{number:>3} {:<28}{:>6.1} s  {result}", fields[0], times[times.len() - 1]);
    }
    times.sort_by(f64::total_cmp);
    let (count, median) = (times.len(), times.get(times.len() / 2).context("there are no slips")?);
    println!(
        "{mended} of {count} mended, {in_place} at the slips' own lines, {falsely} falsely; median {median:.1} s"
    );
    Ok(falsely == 0)
}

/// `text` with the slips of `pairs`, and the lines that each of them then stands on.
fn slipped(mut text: String, pairs: &[String]) -> Result<(String, Vec<RangeInclusive<u64>>)> {
    let mut slips = Vec::new();
    for pair in pairs.chunks_exact(2) {
        ensure!(text.matches(&pair[0]).count() == 1, "{:?} must occur once", pair[0]);
        slips.extend(text.find(&pair[0]).map(|at| (at, pair)));
    }
    slips.sort_unstable();
    let (mut lines, mut growth) = (Vec::new(), 0);
    for (at, pair) in slips {
        let at = at.wrapping_add_signed(growth);
        text.replace_range(at..at + pair[0].len(), &pair[1]);
        growth += pair[1].len() as isize - pair[0].len() as isize;
        let line = |byte: usize| text[..byte].matches('\n').count() as u64 + 1;
        lines.push(line(at)..=line(at + pair[1].len()));
    }
    Ok((text, lines))
}
