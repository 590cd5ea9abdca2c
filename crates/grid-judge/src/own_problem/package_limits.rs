//! The limits of an ICPC package. If it states no time limit, one is derived from its submissions.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use grid_messages::cli::{Label, tell};
use judge_runner::{Language, Limits, MIB, Program, Runnable, Verdict, pattern};

use super::package::Package;
use super::package_yaml::LimitsYaml;
use super::requirements::Requirements;
use super::trusted;
use crate::problem::{DefaultLimits, Problem, seconds, test_runs};
use crate::storage::Folder;

/// The format's "typical system defaults".
const MEMORY_MIB: f64 = 2048.0;
const OUTPUT_MIB: f64 = 8.0;
/// The sizes that a package may state.
const MIB_RANGE: Range<f64> = 1.0..1e6;
/// The format's defaults for how many times the slowest submission's time the limit is.
const LEGACY_MULTIPLIER: f64 = 5.0;
const MULTIPLIER: f64 = 2.0;
/// The format's default for the seconds to a multiple of which a derived limit is rounded up.
const RESOLUTION: f64 = 1.0;

/// The limits of `package`. If it states no time limit, one that is `given` spares the timing.
pub fn read(
    package: &Package,
    files: &Folder,
    problem: &Problem,
    given: Option<Duration>,
) -> Result<DefaultLimits> {
    let stated = package.stated_limits();
    let time = match stated_time(files, &stated)?.or(given) {
        Some(time) => time,
        None => derived_time(package, files, problem, &stated)?,
    };
    let memory = bytes("memory", stated.memory.unwrap_or(MEMORY_MIB))?;
    let output = bytes("output", stated.output.unwrap_or(OUTPUT_MIB))?;
    Ok(DefaultLimits::Fixed(Limits { time, memory }, output))
}

/// The bytes in `mib`, which is the value of `key` among the limits.
fn bytes(key: &str, mib: f64) -> Result<u64> {
    ensure!(MIB_RANGE.contains(&mib), "limits.{key} is no number of MiB");
    Ok(mib as u64 * MIB)
}

/// The time limit in `problem.yaml`, or else in one of the files that judges keep it in.
fn stated_time(files: &Folder, stated: &LimitsYaml) -> Result<Option<Duration>> {
    let ini = files.text(Path::new("domjudge-problem.ini"))?.unwrap_or_default();
    let in_ini = pattern!(r#"(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)"#).captures(&ini);
    let in_ini = in_ini.map(|found| found[1].into());
    let in_own_file = files.text(Path::new(".timelimit"))?;
    match stated.time_limit.0.last().cloned().or(in_ini).or(in_own_file) {
        Some(text) => Ok(Some(seconds(text.trim()).context("the time limit")?)),
        None => Ok(None),
    }
}

/// A multiple of the time of the slowest submission that may not time out, as the format derives it.
fn derived_time(
    package: &Package,
    files: &Folder,
    problem: &Problem,
    stated: &LimitsYaml,
) -> Result<Duration> {
    tell(
        Label::Note,
        "the package states no time limit, so its submissions are timed; --time-limit spares that",
    );
    let slowest = slowest_run(package, files, problem)?
        .context(
            "it has no time limit, and no accepted solution that runs here; give --time-limit",
        )?
        .as_secs_f64();
    let multiplier = if package.is_legacy() {
        stated.time_multiplier.unwrap_or(LEGACY_MULTIPLIER)
    } else {
        let multipliers = stated.time_multipliers.as_ref();
        multipliers.and_then(|all| all.get("ac_to_time_limit").copied()).unwrap_or(MULTIPLIER)
    };
    let step = stated.time_resolution.unwrap_or(RESOLUTION);
    let limit = (slowest * multiplier / step).ceil().max(1.0) * step;
    let limit = seconds(&limit.to_string()).context("the time limit")?;
    let seconds = limit.as_secs_f64();
    tell(
        Label::Note,
        format_args!("the slowest takes {slowest:.2} s, so the limit is {seconds} s"),
    );
    Ok(limit)
}

/// The longest run that the time limit must leave room for.
fn slowest_run(package: &Package, files: &Folder, problem: &Problem) -> Result<Option<Duration>> {
    const YAML: &str = "submissions/submissions.yaml";
    let yaml = if package.is_legacy() { None } else { files.text(Path::new(YAML))? };
    let requirements = Requirements::parse(&yaml.unwrap_or_default()).context(YAML)?;
    let below = files.visible().filter_map(|path| path.strip_prefix("submissions").ok());
    let mut folders: BTreeSet<_> =
        below.filter_map(|path| path.parent()?.iter().next()?.to_str()).collect();
    if package.is_legacy() {
        folders.retain(|&folder| folder == "accepted");
    }

    let tests = problem.test_set.list(Language::Unknown);
    let mut slowest = None;
    for folder in folders {
        for sources in package.programs(files, &format!("submissions/{folder}"))? {
            let name =
                sources.first().map_or("", |file| file.name.trim_start_matches("submissions/"));
            let places: Vec<_> = (0..tests.len())
                .filter(|&place| requirements.bounds_limit(name, &tests[place].name))
                .collect();
            if !places.is_empty()
                && let Ok(program) = trusted::build_packaged(sources)
            {
                let must_pass = folder == "accepted";
                slowest = slowest.max(longest_run(problem, &program, places, must_pass)?);
            }
        }
    }
    Ok(slowest)
}

/// The longest time that a submission takes on the tests at `places`. It is timed up to the first
/// test where it times out or, if it `must_pass`, fails in any way.
fn longest_run(
    problem: &Problem,
    program: &Program,
    places: Vec<usize>,
    must_pass: bool,
) -> Result<Option<Duration>> {
    let mut longest = None;
    for result in test_runs::measured(program, problem.test_set.tests_at(places)) {
        let (test, run) = result?;
        if run.has_timed_out() || (must_pass && problem.verdict(&test, &run)? != Verdict::Accepted)
        {
            break;
        }
        if Some(run.time) > longest {
            // A busy machine can only add to a time, so the shorter of two runs is nearer the truth.
            let again = test.measure(program, program.time_limit())?;
            longest = longest.max(Some(run.time.min(again.time)));
        }
    }
    Ok(longest)
}
