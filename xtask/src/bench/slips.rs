//! Sees how often `grid-judge fix` mends a set of failing programs, and which families of edits win.
//!
//! A set has a folder of programs for each problem. If it has no `slips.tsv`, the programs fail as
//! they are. If it has, they are right, and each row there names one and then one or more pairs: a
//! text in it, and the slip that replaces that. `⏎` stands for a line end and `⇥` for a tab.

use std::collections::BTreeMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::workspace;

/// A failing program.
struct Faulty {
    /// Its row in `slips.tsv`, or its place among the programs.
    number: usize,
    problem: String,
    name: String,
    source: Vec<u8>,
    /// The lines that each slip stands on.
    slips: Vec<RangeInclusive<u64>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Missed,
    /// A stress with another seed has broken the fix.
    False,
    Mended,
    /// The fix leaves a slip's own lines as they are.
    MendedElsewhere,
}

/// How one family of edits has done.
#[derive(Default)]
struct Record {
    tried: u64,
    /// The true fixes that have an edit of the family.
    wins: usize,
}

/// Prints each program's outcome, each family's wins and a summary. Returns whether no fix was false.
pub fn run(judge: &Path, set: &Path, problems: &[&str], scratch: &Path) -> Result<bool> {
    let mut programs = match fs::read_to_string(set.join("slips.tsv")) {
        Ok(table) => with_slips(set, &table)?,
        Err(_) => as_they_are(set, problems)?,
    };
    programs.retain(|program| problems.contains(&program.problem.as_str()));
    ensure!(!programs.is_empty(), "{} has no programs", set.display());

    let mut outcomes = Vec::new();
    let mut times = Vec::new();
    let mut records = BTreeMap::<String, Record>::new();
    for program in &programs {
        let (report, outcome, seconds) = fix(judge, program, scratch)?;
        for (family, tried) in report["tried"].as_object().into_iter().flatten() {
            let record = records.entry(family.clone()).or_default();
            record.tried += tried.as_u64().unwrap_or(0);
            if matches!(outcome, Outcome::Mended | Outcome::MendedElsewhere)
                && families_of(&report).contains(&family.as_str())
            {
                record.wins += 1;
            }
        }
        let word = match outcome {
            Outcome::Missed => "missed",
            Outcome::False => "FALSE",
            Outcome::Mended => "mended",
            Outcome::MendedElsewhere => "mended elsewhere",
        };
        let name = format!("{}/{}", program.problem, program.name);
        let families = families_of(&report).join(", ");
        println!("{:>3} {name:<36}{seconds:>6.1} s  {word:<18}{families}", program.number);
        outcomes.push(outcome);
        times.push(seconds);
    }

    println!("\n{:<20}{:>6}{:>9}", "family", "wins", "tried");
    for (family, Record { tried, wins }) in &records {
        println!("{family:<20}{wins:>6}{tried:>9}");
    }
    let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
    let in_place = count(Outcome::Mended);
    let mended = in_place + count(Outcome::MendedElsewhere);
    let falsely = count(Outcome::False);
    times.sort_by(f64::total_cmp);
    println!(
        "\n{mended} of {} mended, {in_place} at the slips' own lines, {falsely} falsely; median {:.1} s",
        programs.len(),
        times[times.len() / 2]
    );
    Ok(falsely == 0)
}

/// Runs `fix` on one program. Returns its report, the outcome, and the seconds that it took.
fn fix(judge: &Path, program: &Faulty, scratch: &Path) -> Result<(Value, Outcome, f64)> {
    let [faulty, mended] =
        ["faulty", "mended"].map(|folder| scratch.join(folder).join(&program.name));
    workspace::write(&faulty, &program.source)?;
    let command = |word: &str, source: &Path| {
        let mut command = Command::new(judge);
        command.args([word, &program.problem, "--json"]).arg(source).current_dir(scratch);
        command
    };

    let began = Instant::now();
    let output = command("fix", &faulty).arg("--write").arg(&mended).output()?;
    let seconds = began.elapsed().as_secs_f64();
    let report: Value = serde_json::from_slice(&output.stdout)
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;

    let edits = report["fix"]["edits"].as_array().into_iter().flatten();
    let edited: Vec<_> = edits.filter_map(|edit| edit["line"].as_u64()).collect();
    let mut stress = command("stress", &mended);
    stress.args(["--seed", "1010", "--seconds", "2"]);
    let outcome = if report["fix"]["verdict"] != "AC" {
        Outcome::Missed
    } else if !stress.output()?.status.success() {
        Outcome::False
    } else if program.slips.iter().all(|slip| edited.iter().any(|line| slip.contains(line))) {
        Outcome::Mended
    } else {
        Outcome::MendedElsewhere
    };
    Ok((report, outcome, seconds))
}

fn families_of(report: &Value) -> Vec<&str> {
    report["fix"]["families"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

/// The programs in the set's folders.
fn as_they_are(set: &Path, problems: &[&str]) -> Result<Vec<Faulty>> {
    let mut programs = Vec::new();
    for &problem in problems {
        let entries = fs::read_dir(set.join(problem)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        for path in paths {
            programs.push(Faulty {
                number: programs.len() + 1,
                problem: problem.into(),
                name: path.file_name().unwrap_or_default().to_string_lossy().into(),
                source: fs::read(&path)?,
                slips: Vec::new(),
            });
        }
    }
    Ok(programs)
}

/// A program for each row of the `table` below its heading.
fn with_slips(set: &Path, table: &str) -> Result<Vec<Faulty>> {
    let mut programs = Vec::new();
    for (row, number) in table.lines().zip(1..).skip(1) {
        let fields = row.split('\t').map(|field| field.replace('⏎', "\n").replace('⇥', "\t"));
        let fields: Vec<_> = fields.collect();
        let (problem, name) =
            fields[0].split_once('/').with_context(|| format!("row {number} names no program"))?;
        let (text, slips) = slipped(fs::read_to_string(set.join(&fields[0]))?, &fields[1..])?;
        programs.push(Faulty {
            number,
            problem: problem.into(),
            name: name.into(),
            source: text.into(),
            slips,
        });
    }
    Ok(programs)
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
