//! Large cases, one process each, beside a general solver or our own with a method left out.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use grid_judge::Generator;

use super::process::{command, python};
use super::{large_cases, plot};
use crate::workspace;

/// Seconds for each case.
const LIMIT: f64 = 10.0;
const SIDES: [usize; 6] = [8, 12, 16, 24, 32, 64];

/// An answer and its seconds, unless the limit came first.
type Decision = Option<(String, f64)>;

/// What our solver is raced against.
pub struct Peer {
    name: &'static str,
    /// `None` if it is not installed.
    words: Option<Vec<OsString>>,
}

impl Peer {
    pub fn cp_sat() -> Self {
        let words = python("CP-SAT", "ortools", include_str!("cpsat.py"));
        let words = words.map(|words| [words, vec![LIMIT.to_string().into()]].concat());
        Self { name: "CP-SAT", words }
    }

    pub fn without(method: &str) -> Result<Self> {
        Ok(Self { name: "without", words: Some(ours(&workspace::solver_without(method)?)) })
    }
}

fn ours(solver: &Path) -> Vec<OsString> {
    vec![solver.into(), "--jobs=1".into(), format!("--time-limit={LIMIT}").into()]
}

/// Prints each case and a summary for each side. Returns whether the answers agree.
pub fn run(
    solver: &Path,
    peer: &Peer,
    seed: u64,
    scratch: &Path,
    plot_to: Option<&Path>,
) -> Result<bool> {
    let (input, peer_name) = (scratch.join("large.in"), peer.name);
    let (mut generator, mut results, mut agreed) = (Generator::new(seed), Vec::new(), true);
    for side in SIDES {
        for (name, case) in large_cases::of_side(&mut generator, side)? {
            workspace::write(&input, case)?;
            let our = decide(command(&ours(solver), &input)?)?;
            let their =
                peer.words.as_ref().map_or(Ok(None), |words| decide(command(words, &input)?))?;
            let differ =
                our.as_ref().zip(their.as_ref()).is_some_and(|(our, their)| our.0 != their.0);
            let shown = |decision: &Decision| {
                decision
                    .as_ref()
                    .map_or("-".into(), |(answer, time)| format!("{answer} {time:.4} s"))
            };
            println!(
                "{side:>3} {name:<18}{:>16}{:>16}{}",
                shown(&our),
                shown(&their),
                if differ { "  DIFFER" } else { "" }
            );
            agreed &= !differ;
            results.push((side, [our, their].map(|decision| decision.map(|(_, time)| time))));
        }
    }

    println!("\nside  cases   ours {peer_name:>8}  speed where both decide (geometric mean)");
    for side in SIDES.iter().map(Some).chain([None]) {
        let times: Vec<_> = results
            .iter()
            .filter(|result| side.is_none_or(|&side| side == result.0))
            .map(|result| result.1)
            .collect();
        let decided = |who: usize| times.iter().filter(|pair| pair[who].is_some()).count();
        let logs: Vec<_> = times
            .iter()
            .filter_map(|[our, their]| Some((their.as_ref()? / our.as_ref()?).ln()))
            .collect();
        let speed = if logs.is_empty() {
            "-".into()
        } else {
            format!("{:.2}×", (logs.iter().sum::<f64>() / logs.len() as f64).exp())
        };
        let side = side.map_or("all".into(), usize::to_string);
        println!("{side:>4}{:>7}{:>7}{:>9}  {speed}", times.len(), decided(0), decided(1));
    }
    if let Some(path) = plot_to {
        let curve = |who: usize| results.iter().filter_map(|result| result.1[who]).collect();
        let name = solver.file_stem().unwrap_or_default().to_string_lossy();
        workspace::write(
            path,
            plot::decided_against_time(
                results.len(),
                LIMIT,
                [(&name, curve(0)), (peer_name, curve(1))],
            ),
        )?;
    }
    Ok(agreed)
}

/// The time is the whole process's, unless it prints its own after the answer.
fn decide(mut command: Command) -> Result<Decision> {
    let began = Instant::now();
    let output = command.output()?;
    let whole = began.elapsed().as_secs_f64();
    let text = String::from_utf8_lossy(&output.stdout);
    let mut words = text.split_whitespace();
    let answer =
        words.next().with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    ensure!(output.status.success() || answer == "UNKNOWN", "a solver failed: {}", output.status);
    let time = words.next().map_or(Ok(whole), str::parse)?;
    Ok((answer != "UNKNOWN").then(|| (answer.into(), time)))
}
