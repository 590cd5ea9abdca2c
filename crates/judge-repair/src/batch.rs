//! Builds many candidates as one program, and runs them in one process under the supervisor.
//!
//! Each language has a driver in `drivers/`. It reads *jobs* from standard input, one to a line:
//!
//! ```text
//! CANDIDATE FUEL MOST_BYTES INPUT_FILE
//! ```
//!
//! Before a job's output it prints byte 0x1e, and after it 0x1f, then `0` if the candidate ended
//! well or else `1`. Each round of a loop and each call takes one unit of *fuel*, so a candidate
//! that would never end is stopped at once, and in the same place on any machine. If a candidate
//! ends the process, the driver is started again with the jobs that are left.
//!
//! All this only screens candidates. The verdict on one is the oracle's.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use crate::Result;

use super::languages::Builder;
use super::probes::Answers;
use super::syntax::Source;
use crate::oracle::Probe;
use judge_runner::pattern;
use judge_runner::{Ending, Job, Launch, Limits, MIB, Scratch, Stage};

/// What the driver's table of jobs holds.
const MOST_JOBS: usize = 8192;
/// For one run of a driver. Only a candidate that hangs where no fuel is taken meets the time.
const LIMITS: Limits = Limits { time: Duration::from_secs(2), memory: 512 * MIB };

pub struct Batch {
    launch: Launch,
    /// For each candidate in it, its place among those that were offered.
    pub members: Vec<usize>,
    can_rerun: bool,
    folder: Scratch,
}

impl Batch {
    /// Batches of all those `members` of `candidates` that compile.
    pub fn build(
        builder: &dyn Builder,
        workspace: &Scratch,
        candidates: &[Source],
        mut members: Vec<usize>,
        is_sanitized: bool,
    ) -> Result<Vec<Self>> {
        /// Fewer than this are not worth halving again.
        const FEWEST: usize = 4;
        while !members.is_empty() {
            let (sources, folder): (Vec<_>, _) =
                (members.iter().map(|&member| &candidates[member]).collect(), workspace.inner()?);
            let errors = match builder.build(&sources, is_sanitized, &folder)? {
                Ok(launch) => {
                    return Ok(vec![Self {
                        launch,
                        members,
                        can_rerun: builder.can_rerun(),
                        folder,
                    }]);
                }
                Err(errors) => errors,
            };
            let places =
                pattern!(r"(?m)^c(\d+)(?:\.\w+)?:[\d:]+ +(?:error|compiler\.err|required from)")
                    .captures_iter(&errors);
            let refused: BTreeSet<usize> =
                places.filter_map(|place| place[1].parse().ok()).collect();
            let kept = members.iter().enumerate().filter(|(index, _)| !refused.contains(index));
            let kept: Vec<_> = kept.map(|(_, &member)| member).collect();
            if kept.len() == members.len() {
                // The errors name no candidate, as a linker's do not.
                let halves =
                    members.chunks(members.len().div_ceil(2)).filter(|_| members.len() >= FEWEST);
                let batches = halves.map(|half| {
                    Self::build(builder, workspace, candidates, half.into(), is_sanitized)
                });
                return Ok(batches.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect());
            }
            members = kept;
        }
        Ok(Vec::new())
    }

    /// Runs each job: a candidate's index in this batch, a probe, and the file with its input.
    pub fn run(&self, jobs: &[(usize, &Probe, &Path)]) -> Result<Vec<Answers>> {
        let mut all = Vec::with_capacity(jobs.len());
        while all.len() < jobs.len() {
            let (mut met, mut lines) = (BTreeSet::new(), String::new());
            let left = jobs[all.len()..].iter().take(MOST_JOBS);
            let left: Vec<_> = left.take_while(|job| self.can_rerun || met.insert(job.0)).collect();
            for (index, Probe { fuel, expected, .. }, input) in &left {
                let most_bytes = 4 * expected.len() + 2000;
                lines = lines + &format!("{index} {fuel} {most_bytes} {}", input.display()) + "\n";
            }
            let job = Job {
                launch: self.launch.clone(),
                stage: Stage::Run,
                limits: LIMITS,
                stack: Some(8 * MIB),
                most_output: 64 * MIB,
            };
            let run = self.folder.run(&job, None, lines.as_bytes())?;
            let outputs: Vec<_> = run.output.split('\x1e').skip(1).take(left.len()).collect();
            for &output in &outputs {
                match output.rsplit_once('\x1f') {
                    Some((text, code)) => {
                        all.push(Answers { text: text.into(), has_ended: code == "0" });
                    }
                    // The limits are on the whole run, so this one gets a run of its own.
                    None if run.measured.stopped.is_some() && outputs.len() > 1 => break,
                    None => all.push(Answers {
                        text: output.into(),
                        has_ended: run.measured.ending == Ending::Exit(0),
                    }),
                }
            }
            if outputs.is_empty() {
                all.resize_with(jobs.len(), Answers::default);
            }
        }
        Ok(all)
    }
}
