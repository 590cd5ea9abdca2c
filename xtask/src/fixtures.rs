//! `cargo xtask fixtures`: writes the suites that the problem modules describe.

use std::fs;

use anyhow::Result;

use crate::case::{Case, input_of};
use crate::problems::{self, Problem};
use crate::{Checks, say, workspace};

#[derive(clap::Args)]
pub struct Fixtures {
    /// Write nothing; fail if a file is stale
    #[arg(long)]
    check: bool,
}

impl Fixtures {
    pub fn run(self) -> Result<Checks> {
        let mut stale = false;
        for problem in problems::ALL {
            for (name, input, cases) in files(problem) {
                let path = problem.fixtures().join(name);
                for (extension, bytes) in [("in", input), ("out", problem.answers(&cases).into())] {
                    let path = path.with_extension(extension);
                    if fs::read(&path).is_ok_and(|old| old == bytes) {
                        continue;
                    }
                    stale = true;
                    say!("{} {}", if self.check { "stale" } else { "wrote" }, path.display());
                    if !self.check {
                        workspace::write(&path, bytes)?;
                    }
                }
            }
        }
        Ok(Checks::of(!(stale && self.check)))
    }
}

fn files(problem: &Problem) -> Vec<(String, Vec<u8>, Vec<Case>)> {
    let judge = (problem.judge_suite)();
    let sample = judge[0].1.clone();
    let forms = odd_forms(&input_of(&sample))
        .map(|(name, input)| (format!("extended/{name}"), input, sample.clone()));
    let suites = [("judge", judge), ("extended", (problem.extended_suite)())];
    let plain = suites.into_iter().flat_map(|(folder, suite)| {
        suite
            .into_iter()
            .map(move |(name, cases)| (format!("{folder}/{name}"), input_of(&cases).into(), cases))
    });
    plain.chain(forms).collect()
}

/// A clean input as people save and type it.
fn odd_forms(clean: &str) -> impl Iterator<Item = (&'static str, Vec<u8>)> + use<> {
    let cases = clean.trim_end_matches(crate::case::TERMINATOR);
    let spaced = |found: char| format!("{found}{}", if found.is_ascii_digit() { "" } else { " " });
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [
        ("crlf", clean.replace('\n', "\r\n")),
        ("cr", clean.replace('\n', "\r")),
        ("byte-order-mark", windows),
        ("trailing-space", clean.replace('\n', " \n")),
        ("blank-lines", clean.replace('\n', "\n\n")),
        ("spaced-cells", clean.chars().map(spaced).collect()),
        ("one-line", clean.replace('\n', "\u{a0}")),
        ("lower-case", clean.to_lowercase()),
        ("title", format!("Sample Input 1\n输入\n{clean}")),
        ("no-terminator", cases.trim_end().into()),
        ("two-zero-end", format!("{cases}0 0 \n \n")),
        ("ctrl-z", format!("{cases}\u{1a}")),
    ]
    .into_iter()
    .map(|(name, text)| (name, text.into_bytes()))
    .chain([("utf-16", utf16)])
}
