//! The `grade` command: a class's folder, judged on all cores.

mod marking;
mod sheet;
mod submissions;
mod table;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, bail};

use self::marking::{Mark, Marker};
use self::sheet::Sheet;
use self::submissions::Submission;
use self::table::Table;
use super::checks::Checks;
use crate::console::{self, Console};
use crate::host::Host;
use crate::problem::Problem;
use crate::program::LimitArgs;
use crate::{interrupt, problems};

#[derive(clap::Args)]
pub struct Grade {
    #[arg(value_parser = problems::parser())]
    problem: &'static Problem,
    /// Every source file in it is judged, at any depth
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Also write the results as a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Judge up to N programs at once [default: one for each core, which is also the most]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    console: Console,
}

impl Grade {
    pub(super) fn run(self, host: &Host) -> Result<Checks> {
        let submissions = submissions::under(&self.folder)?;
        let sheet = self.csv.as_deref().map(Sheet::open).transpose()?;
        let marker =
            Marker { problem: self.problem, suite: host.suite(self.problem)?, limits: self.limits };
        let table = Table::new(submissions.iter().map(|submission| submission.name.as_str()));
        self.console.say(table.heading())?;

        let mut reports = Vec::new();
        let mut troubles = BTreeMap::<_, usize>::new();
        self.mark_in_order(&marker, &submissions, |Mark { report, trouble }| {
            self.console.say(table.row(&report))?;
            self.console.emit(&report)?;
            reports.push(report);
            trouble.into_iter().for_each(|trouble| *troubles.entry(trouble).or_default() += 1);
            Ok(())
        })?;
        self.console.say(table::summary(&reports))?;
        sheet.map_or(Ok(()), |sheet| sheet.write(&reports))?;
        if !troubles.is_empty() {
            let list =
                troubles.iter().map(|(why, count)| format!("\n  {count}: {}", console::inert(why)));
            bail!("some CE rows are no fault of the program:{}", list.collect::<Vec<_>>().concat());
        }
        Ok(Checks::Passed)
    }

    fn mark_in_order(
        &self,
        marker: &Marker,
        submissions: &[Submission],
        mut take: impl FnMut(Mark) -> Result<()>,
    ) -> Result<()> {
        // More programs than cores would only wait for each other.
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let jobs = self.jobs.unwrap_or(cores).min(cores).get();
        let progress =
            console::progress("[{bar:30}] {pos} of {len} graded", submissions.len() as u64)?;
        progress.tick();
        let queue = Mutex::new(submissions.iter().enumerate());
        let next = || queue.lock().ok()?.next().filter(|_| interrupt::check().is_ok());
        thread::scope(|scope| {
            let (sender, marks) = mpsc::channel();
            for sender in vec![sender; jobs] {
                scope.spawn(move || {
                    while let Some((index, submission)) = next()
                        && sender.send((index, marker.mark(submission))).is_ok()
                    {
                    }
                });
            }
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (index, mark) in marks {
                interrupt::check()?;
                progress.inc(1);
                early.insert(index, mark);
                while let Some(mark) = early.remove(&due) {
                    progress.suspend(|| take(mark))?;
                    due += 1;
                }
            }
            Ok(interrupt::check()?)
        })
    }
}
