//! The `grade` command: from a class's export to its marks and feedback.
//!
//! | Module | Job |
//! | --- | --- |
//! | `marking`, `mark` | judge one program, and the rule for its mark |
//! | `seat` | lets a program that nearly met the time limit run alone |
//! | `row` | the program that counts for a student |
//! | `outputs` | the files that are asked for, written by `sheet`, `gradebook` and `feedback` |
//! | `table` | the results at a terminal |

mod feedback;
mod gradebook;
mod mark;
mod marking;
mod outputs;
mod row;
mod seat;
mod sheet;
mod table;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::Serialize;

use self::mark::Mark;
use self::marking::{Graded, Marker};
use self::outputs::Outputs;
use self::row::Row;
use self::table::Table;
use super::checks::Checks;
use crate::class::{Class, Student};
use crate::console::{self, Console, inert};
use crate::exam::{Choice, StressArgs};
use crate::host::Host;
use crate::interrupt;
use crate::program::build::toolchains;
use crate::program::{self, Code, LimitArgs};
use crate::report::Report;
use crate::supervisor::{self, Sandbox};

#[derive(clap::Args)]
pub struct Grade {
    #[arg(value_parser = Choice::parse, help = Choice::HELP)]
    problem: Choice,
    /// A folder or a zip: an export from Moodle, Canvas, Gradescope or Chaoxing, or one entry a student
    class: PathBuf,
    #[command(flatten)]
    outputs: Outputs,
    /// Look for a fix to each failing program, and show it in the feedback
    #[arg(long, requires = "feedback")]
    fixes: bool,
    /// How long to look for each fix
    #[arg(long, value_name = "S", default_value = "30", value_parser = program::seconds, requires = "fixes")]
    seconds: Duration,
    /// Run the programs with your own rights
    #[arg(long)]
    no_sandbox: bool,
    /// Judge up to N programs at once [default: one for each core, which is also the most]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    sources: StressArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    console: Console,
}

/// A program's line of `--json`.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    student: &'a str,
    id: &'a str,
    mark: Option<u32>,
}

impl Grade {
    pub(super) fn run(mut self, host: &Host) -> Result<Checks> {
        let Class { platform, students } = Class::read(&self.class, &self.outputs.paths())?;
        let gradebook = self.outputs.prepare(&self.class, &students)?;
        let exam = self.problem.open(host, &self.sources, &mut self.limits)?;
        let marker = Marker::new(&*exam, self.limits, self.sandbox())?;
        self.console.say(format_args!("{} student(s) in {platform}.\n", students.len()))?;
        for student in students.iter().filter(|student| student.programs.is_empty()) {
            console::tell(
                "note",
                format_args!("there is no source file in {}", inert(&student.name)),
            );
        }

        let mut rows = self.grade_all(&marker, &students)?;
        if self.fixes {
            self.find_fixes(&marker, &mut rows)?;
        }
        let done: Vec<_> = rows.iter().filter(|row| row.is_done()).collect();
        self.console.say(table::students(&done))?;
        self.console.say(table::summary(&done))?;
        if interrupt::check().is_err() {
            console::tell(
                "note",
                format_args!("stopped with {} of {} students done", done.len(), rows.len()),
            );
        }
        // An earlier run's files are better than empty ones.
        if rows.iter().any(|row| row.programs().next().is_some()) {
            self.outputs.write(&*exam, &rows, gradebook.as_ref())?;
        }
        self.report_troubles(&rows)
    }

    /// Tells the user of whatever it does not confine.
    fn sandbox(&self) -> Option<Sandbox> {
        if self.no_sandbox {
            return None;
        }
        let (sandbox, temporary) = (Sandbox::new(&toolchains::installed()), std::env::temp_dir());
        let mut secrets = vec![self.class.as_path(), &temporary];
        secrets.extend(self.sources.reference.as_deref());
        if let Choice::Own(problem) = &self.problem {
            secrets.push(problem);
        }
        let all = "do all that you can: read and change your files, see your variables, use the network, \
            stop your processes and fill the disk. Only Linux has a sandbox, as in WSL 2 or a virtual machine";
        for gap in
            sandbox.as_ref().map_or_else(|| vec![all.into()], |sandbox| sandbox.gaps(&secrets))
        {
            console::tell(
                "warning",
                format_args!("not confined: a student's program can {}", inert(&gap)),
            );
        }
        sandbox
    }

    /// Shows each program's result, in order. After Ctrl-C, it returns those that are done.
    fn grade_all<'a>(&self, marker: &Marker, students: &'a [Student]) -> Result<Vec<Row<'a>>> {
        let mut rows: Vec<_> = students.iter().map(Row::new).collect();
        let places = students
            .iter()
            .enumerate()
            .flat_map(|(row, one)| (0..one.programs.len()).map(move |place| (row, place)));
        let places: Vec<_> = places.collect();
        let project = |(row, place): (usize, usize)| &students[row].programs[place];
        let table = Table::new(places.iter().map(|&place| project(place).main().name.as_str()));
        self.console.say(table.heading())?;
        let show = |Row { student, all }: &Row, place: usize| {
            let Some(Graded { report, mark, .. }) = &all[place] else { return Ok(()) };
            self.console.say(table.row(report))?;
            self.console.emit(&Json {
                report,
                student: &student.name,
                id: &student.id,
                mark: mark.as_ref().map(Mark::total),
            })
        };

        let progress = console::progress("[{bar:30}] {pos} of {len} graded", places.len() as u64)?;
        progress.tick();
        let (queue, mut unshown) = (Mutex::new(places.iter().copied()), places.iter().peekable());
        let next = || queue.lock().ok()?.next().filter(|_| interrupt::check().is_ok());
        // More programs than cores would only wait for each other.
        let jobs = self.jobs.map_or(usize::MAX, NonZeroUsize::get).min(supervisor::cores());
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sender in vec![sender; jobs] {
                scope.spawn(move || {
                    // A result that Ctrl-C has cut into cannot be trusted.
                    while let Some(place) = next()
                        && let graded = marker.grade(project(place))
                        && interrupt::check().is_ok()
                        && sender.send((place, graded)).is_ok()
                    {}
                });
            }
            for ((row, place), graded) in results {
                progress.inc(1);
                rows[row].all[place] = Some(graded);
                while let Some(&(row, place)) =
                    unshown.next_if(|&&(row, place)| rows[row].all[place].is_some())
                {
                    progress.suspend(|| show(&rows[row], place))?;
                }
            }
            anyhow::Ok(())
        })?;
        drop(progress);
        unshown.try_for_each(|&(row, place)| show(&rows[row], place))?;
        Ok(rows)
    }

    /// One at a time, since each search takes all the cores.
    fn find_fixes(&self, marker: &Marker, rows: &mut [Row]) -> Result<()> {
        let needs_fix =
            |graded: &Graded| graded.mark.is_some() && graded.report.verdict != Code::Accepted;
        let due: Vec<_> = rows
            .iter_mut()
            .filter(|row| row.counted().is_some_and(|(_, graded)| needs_fix(graded)))
            .collect();
        let progress =
            console::progress("[{bar:30}] {pos} of {len} searched for a fix", due.len() as u64)?;
        for row in progress.wrap_iter(due.into_iter()).take_while(|_| interrupt::check().is_ok()) {
            if let Some(place) = row.best()
                && let Some(graded) = &mut row.all[place]
            {
                graded.fix = marker.fix(&row.student.programs[place], graded, self.seconds);
            }
        }
        Ok(())
    }

    fn report_troubles(&self, rows: &[Row]) -> Result<Checks> {
        let mut troubles = BTreeMap::<_, usize>::new();
        for graded in rows.iter().flat_map(Row::programs).filter(|graded| graded.mark.is_none()) {
            *troubles
                .entry(inert(&graded.report.error.clone().unwrap_or_default().replace('\n', " ")))
                .or_default() += 1;
        }
        if troubles.is_empty() {
            return Ok(Checks::Passed);
        }
        let list: Vec<_> =
            troubles.iter().map(|(why, count)| format!("\n  {count}: {why}")).collect();
        let may_be_sandbox = !self.no_sandbox
            && troubles.keys().any(|why| why.contains("this machine's") || why.contains("sandbox"));
        let hint = if may_be_sandbox {
            "\nIf `verify` can build them, the sandbox hides a part of the toolchain; see --no-sandbox."
        } else {
            ""
        };
        bail!("some CE rows are no fault of the program, and have no mark:{}{hint}", list.concat())
    }
}
