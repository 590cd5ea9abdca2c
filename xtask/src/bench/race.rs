//! Times programs in turns, so that all meet the same noise.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// A name, and how to start it once more.
pub type Runner<'a> = (&'a str, Box<dyn Fn() -> Result<Command> + 'a>);

/// The median seconds of each.
pub fn medians(runners: &[Runner], runs: u16) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); runners.len()];
    for _ in 0..runs {
        for ((name, command), times) in runners.iter().zip(&mut times) {
            let (mut command, began) = (command()?, Instant::now());
            let status = command.stdout(Stdio::null()).status()?;
            times.push(began.elapsed());
            ensure!(status.success(), "{name} has failed");
        }
    }
    let median = |mut times: Vec<Duration>| {
        times.sort_unstable();
        times[times.len() / 2].as_secs_f64()
    };
    Ok(times.into_iter().map(median).collect())
}

/// Prints how many times as long the second takes as the first.
pub fn compare(title: &str, runners: &[Runner; 2], runs: u16) -> Result<()> {
    let times = medians(runners, runs)?;
    println!("{title}");
    for ((name, _), time) in runners.iter().zip(&times) {
        println!("  {name:<24}{:>10.1} ms{:>9.2} times as long", time * 1e3, time / times[0]);
    }
    Ok(())
}
