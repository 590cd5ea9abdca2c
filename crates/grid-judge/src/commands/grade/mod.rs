//! The `grade` command: from a class's export to its marks and feedback.

mod summary;
mod table;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use grid_messages::cli::{Label, tell};
use judge_runner::compare::Reader;
use judge_runner::text::inert;
use judge_runner::{Code, Headers, Secrets, Supervision, interrupt};
use serde::Serialize;

use self::table::Table;
use super::Checks;
use super::problem_args::StressArgs;
use crate::classroom::{
    Class, Credit, Graded, Marker, NoMark, OutputArgs, Platform, Row, Scale, Student, Variation,
};
use crate::console;
use crate::console::Console;
use crate::diagnosis::Report;
use crate::problem::{Kind, Problem, seconds};

#[derive(clap::Args)]
pub struct GradeCommand {
    #[command(flatten)]
    args: StressArgs,
    /// A folder or a zip: a learning platform's export, or one entry a student
    #[arg(index = 2)]
    class: PathBuf,
    /// Whose export it is [default: told from its names]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    platform: Option<Platform>,
    #[command(flatten)]
    outputs: OutputArgs,
    /// Let the feedback show the tests that count for the mark
    #[arg(long)]
    show_tests: bool,
    /// Look for a fix to each failing program, and show it in the feedback
    #[arg(long, requires = "feedback")]
    fixes: bool,
    /// How long to look for each fix
    #[arg(long, value_name = "S", default_value = "30", value_parser = seconds, requires = "fixes")]
    seconds: Duration,
    /// Run the programs with your own rights
    #[arg(long)]
    no_sandbox: bool,
    /// Judge up to N programs at once [default: one for each core, which is also the most]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    console: Console,
}

/// A program's line of `--json`.
#[derive(Serialize)]
struct GradeJson<'a> {
    #[serde(flatten)]
    report: &'a Report,
    student: &'a str,
    id: &'a str,
    mark: Option<serde_json::Number>,
    out_of: Option<serde_json::Number>,
    passed: Option<usize>,
    counted: Option<usize>,
    varies: Option<Variation>,
}

impl GradeCommand {
    pub(super) fn run(self) -> Result<Checks> {
        let class = Class::read(&self.class, self.platform, &self.outputs.sheets())?;
        let mut claims = self.args.claims();
        claims.read("a part of the class", [&self.class]);
        let outputs = self.outputs.check(&class, claims)?;
        let problem = self.args.open(Reader::Student)?;
        let mut supervision = self.supervision(&class, &problem)?;
        self.console.heading(heading(&problem, &class), &supervision.remarks())?;
        self.console.say("")?;
        for student in class.students.iter().filter(|student| student.programs.is_empty()) {
            tell(Label::Note, format_args!("there is no source file in {}", inert(&student.name)));
        }

        let programs = class.students.iter().flat_map(|one| &one.programs);
        supervision.headers = Headers::for_all(programs, self.jobs(), &supervision).map(Arc::new);
        let marker = Marker::new(&problem, self.args.problem.limits, supervision, self.show_tests)?;
        let mut rows = self.grade_all(&marker, &class.students, outputs.scale)?;
        let done: Vec<_> = rows.iter().filter(|row| row.is_done()).collect();
        let is_begun =
            done.len() == rows.len() || rows.iter().flat_map(Row::programs).next().is_some();
        let summary = summary::of(&problem, &done, outputs.scale, self.outputs.has_feedback());
        let shown = self
            .console
            .say(format_args!("{}\n\n{summary}", table::students(&done, outputs.scale)));
        if is_begun {
            outputs.write(&marker, &rows)?;
        }
        shown?;
        if interrupt::has_come() {
            tell(
                Label::Note,
                format_args!("stopped with {} of {} students done", done.len(), rows.len()),
            );
        } else if self.fixes {
            let searched = self.find_fixes(&marker, &mut rows);
            outputs.add_fixes(&marker, &rows)?;
            searched?;
        }
        report_failures(&rows)
    }

    /// More programs than cores would only wait for each other.
    fn jobs(&self) -> usize {
        self.jobs.map_or(usize::MAX, NonZeroUsize::get).min(judge_runner::cores())
    }

    fn supervision(&self, class: &Class, problem: &Problem) -> Result<Supervision> {
        let flags = self.args.problem.flags();
        if self.no_sandbox {
            return Ok(Supervision::unconfined(flags));
        }
        let programs = class.students.iter().flat_map(|student| &student.programs);
        let languages: Vec<_> = programs.filter_map(|program| program.main().language).collect();
        let mut private = self.args.problem.secrets(problem);
        private.push(self.class.clone());
        // A link at the top of the class leads to a student.
        private.extend(
            self.class.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()),
        );

        let (temporary, answers) = (std::env::temp_dir(), self.args.problem.choice.path());
        let mut hidden = vec![self.class.as_path(), &temporary];
        let folders = self.outputs.folders();
        hidden.extend(
            self.args.programs().chain(answers).chain(folders.iter().map(PathBuf::as_path)),
        );
        let confined =
            Supervision::confined(&languages, flags, &Secrets::new(private)).and_then(|confined| {
                confined
                    .sandbox()
                    .map_or(Ok(()), |sandbox| sandbox.check_hidden(&hidden, answers))?;
                Ok(confined)
            });
        confined.map_err(|gap| {
            anyhow!(
                "the programs cannot be confined: {}, so {}. Or give --no-sandbox to run them with your own rights",
                inert(&gap.to_string()),
                gap.cure()
            )
        })
    }

    /// Shows each program's result, in order. After Ctrl-C, it returns those that are done.
    fn grade_all<'a>(
        &self,
        marker: &Marker,
        students: &'a [Student],
        scale: Scale,
    ) -> Result<Vec<Row<'a>>> {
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
            let Some(graded) = &all[place] else { return Ok(()) };
            self.console.say(table.row(graded))?;
            if !self.console.is_json() {
                return Ok(());
            }
            let failure = graded.restored_failure(marker.problem)?;
            let input = failure.as_ref().map(|failure| failure.test.input.clone());
            // A whole number has no fraction in JSON.
            let number = |points: f64| points.to_string().parse().ok();
            let score = graded.score.as_ref().ok();
            self.console.emit(&GradeJson {
                report: &graded.report.with_input(input),
                student: &student.name,
                id: &student.id,
                mark: graded.percent().and_then(|percent| number(scale.of(percent))),
                out_of: number(scale.0),
                passed: score.map(|score| score.count(Credit::Passed)),
                counted: score.map(|score| score.counted.len()),
                varies: graded.variation,
            })
        };

        let progress = console::progress("[{bar:30}] {pos} of {len} graded", places.len() as u64)?;
        progress.tick();
        let (queue, mut unshown) = (Mutex::new(places.iter().copied()), places.iter().peekable());
        let next = || queue.lock().ok()?.next().filter(|_| !interrupt::has_come());
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sender in vec![sender; self.jobs()] {
                scope.spawn(move || {
                    // A result that Ctrl-C has cut into cannot be trusted.
                    while let Some(place) = next()
                        && let graded = marker.grade(project(place))
                        && !interrupt::has_come()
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
            |graded: &Graded| graded.score.is_ok() && graded.report.verdict != Code::Accepted;
        let due: Vec<_> = rows
            .iter_mut()
            .filter(|row| row.counted().is_some_and(|(_, graded)| needs_fix(graded)))
            .collect();
        let progress =
            console::progress("[{bar:30}] {pos} of {len} searched for a fix", due.len() as u64)?;
        let mut result = Ok(());
        for row in progress.wrap_iter(due.into_iter()).take_while(|_| !interrupt::has_come()) {
            if let Some(place) = row.best()
                && let Some(graded) = &mut row.all[place]
            {
                match marker.fix(&row.student.programs[place], graded, self.seconds) {
                    Ok(fix) => graded.fix = fix,
                    Err(error) => {
                        let name = inert(&row.student.name);
                        result = result.and(Err(error).context(format!(
                            "the marks are written, but no fix could be sought for {name}"
                        )));
                    }
                }
            }
        }
        result
    }
}

fn heading(problem: &Problem, class: &Class) -> String {
    let (tests, samples) = problem.counts();
    let on_samples = match problem.kind {
        Kind::BuiltIn { .. } => format!(": {tests} tests, {samples} sample"),
        Kind::Own { .. } if samples == tests => {
            "; samples count, as there are no other tests".into()
        }
        Kind::Own { .. } => String::new(),
    };
    format!(
        "{}{on_samples}. {} student(s) in {}",
        problem.summary(),
        class.students.len(),
        class.platform
    )
}

fn report_failures(rows: &[Row]) -> Result<Checks> {
    let mut failures = BTreeMap::<_, usize>::new();
    for graded in rows.iter().flat_map(Row::programs) {
        if let (Err(NoMark::OurFailure), Some(why)) = (&graded.score, &graded.report.error) {
            *failures.entry(inert(&why.replace('\n', " "))).or_default() += 1;
        }
    }
    if failures.is_empty() {
        return Ok(Checks::Passed);
    }
    let list: Vec<_> = failures.iter().map(|(why, count)| format!("\n  {count}: {why}")).collect();
    bail!(
        "some programs could not be judged, through no fault of their own, and have no mark:{}",
        list.concat()
    )
}
