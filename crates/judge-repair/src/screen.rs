//! Scores candidates on the probes, on all cores.

use std::path::PathBuf;
use std::{panic, thread};

use crate::Result;

use super::batch::Batch;
use super::languages::Builder;
use super::probes::{PERFECT, Scorer};
use super::syntax::{Grammar, Source};
use judge_runner::{Scratch, cores, files};

/// How many probes every candidate meets that passes its gate.
pub const FIRST_PROBES: usize = 3;

/// A score for each probe.
pub type Scores = Vec<u32>;

/// The probe that a candidate meets first, and the score that it needs there to meet the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Gate {
    pub probe: usize,
    pub least: u32,
}

impl Gate {
    /// Lets a candidate through to every probe.
    pub const OPEN: Self = Self { probe: 0, least: 0 };
}

/// Runs candidates on the probes.
pub trait Screen {
    /// The scores of each entrant that compiles and passes its gate.
    fn scores(
        &self,
        entrants: &[(&str, Gate)],
        probes: &[Scorer],
        is_sanitized: bool,
    ) -> Result<Vec<Option<Scores>>>;

    /// How many candidates are worth a first round.
    fn first_round(&self) -> usize;
}

/// Builds and runs them by the hundred.
pub struct BatchScreen {
    pub workspace: Scratch,
    pub builder: Box<dyn Builder + Send>,
    pub grammar: &'static Grammar,
}

impl Screen for BatchScreen {
    fn scores(
        &self,
        entrants: &[(&str, Gate)],
        probes: &[Scorer],
        is_sanitized: bool,
    ) -> Result<Vec<Option<Scores>>> {
        /// A smaller share is not worth a compiler's start.
        const FEWEST: usize = 20;
        let inputs: &Vec<_> = &(0..probes.len())
            .map(|index| self.workspace.path().join(format!("{index}.in")))
            .collect();
        for (path, scorer) in inputs.iter().zip(probes).filter(|(path, _)| !path.exists()) {
            files::write(path, &scorer.probe.input)?;
        }
        let shares = entrants.chunks(entrants.len().div_ceil(cores()).max(FEWEST));
        thread::scope(|scope| {
            let start =
                |share| scope.spawn(move || self.on_one_core(share, probes, inputs, is_sanitized));
            let threads: Vec<_> = shares.map(start).collect();
            let shares = threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|why| panic::resume_unwind(why)));
            Ok(shares.collect::<Result<Vec<_>>>()?.concat())
        })
    }

    fn first_round(&self) -> usize {
        self.builder.first_round()
    }
}

impl BatchScreen {
    fn on_one_core(
        &self,
        entrants: &[(&str, Gate)],
        probes: &[Scorer],
        inputs: &[PathBuf],
        is_sanitized: bool,
    ) -> Result<Vec<Option<Scores>>> {
        let sources: Vec<_> =
            entrants.iter().map(|entrant| Source::new(self.grammar, entrant.0.into())).collect();
        let members =
            (0..sources.len()).filter(|&member| sources[member].is_well_formed()).collect();
        let mut all = vec![None; entrants.len()];
        for batch in Batch::build(&*self.builder, &self.workspace, &sources, members, is_sanitized)?
        {
            let gate = |index: usize| entrants[batch.members[index]].1;
            // Each job is a candidate's index and a probe's.
            let scored = |jobs: &[(usize, usize)]| -> Result<Vec<u32>> {
                let runs: Vec<_> = jobs
                    .iter()
                    .map(|&(index, place)| (index, &probes[place].probe, &*inputs[place]))
                    .collect();
                jobs.iter()
                    .zip(batch.run(&runs)?)
                    .map(|(&(_, place), answers)| probes[place].score(&answers))
                    .collect()
            };
            let jobs: Vec<_> =
                (0..batch.members.len()).map(|index| (index, gate(index).probe)).collect();
            let first = scored(&jobs)?;
            let mut through: Vec<_> = (0..jobs.len())
                .filter(|&index| first[index] >= gate(index).least)
                .map(|index| (index, vec![0; probes.len()]))
                .collect();
            // The later probes take long, and would say little of one that is far from right.
            let early = FIRST_PROBES.min(probes.len());
            for (places, least) in [(0..early, 0), (early..probes.len(), 2 * PERFECT)] {
                let is_due = |&due: &usize| {
                    gate(through[due].0) == Gate::OPEN
                        || through[due].1.iter().sum::<u32>() >= least
                };
                let due: Vec<_> = (0..through.len()).filter(is_due).collect();
                let pairs: Vec<_> =
                    places.flat_map(|place| due.iter().map(move |&due| (due, place))).collect();
                let jobs: Vec<_> =
                    pairs.iter().map(|&(due, place)| (through[due].0, place)).collect();
                for ((due, place), score) in pairs.into_iter().zip(scored(&jobs)?) {
                    through[due].1[place] = score;
                }
            }
            through
                .into_iter()
                .for_each(|(index, scores)| all[batch.members[index]] = Some(scores));
        }
        Ok(all)
    }
}
