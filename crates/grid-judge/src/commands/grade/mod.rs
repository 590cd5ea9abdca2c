//! The `grade` command: from a class's export to its marks and feedback.

mod jobs;
mod json;
mod summary;
mod table;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use grid_messages::cli::{Label, tell};
use judge_runner::compare::Reader;
use judge_runner::text::inert;
use judge_runner::{Code, Secrets, Supervision, Unconfinable, interrupt};

use self::json::GradeJson;
use self::table::Table;
use super::checks::Checks;
use super::problem_args::StressArgs;
use crate::classroom::{
    Class, Marker, NoMark, OutputArgs, Platform, Row, Scale, Student, is_output,
};
use crate::console::{self, Console};
use crate::problem::{Kind, Problem, seconds};

/// The arguments of `grade`.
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

impl GradeCommand {
    pub(super) fn run(self) -> Result<Checks> {
        let class = Class::read(&self.class, self.platform, &self.outputs.sheets(), is_output)?;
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
        supervision.precompile_headers(programs, self.jobs());
        let marker = Marker::new(&problem, self.args.problem.limits, supervision, self.show_tests)?;
        let mut rows = self.grade_all(&marker, &class.students, outputs.scale)?;
        let done: Vec<_> = rows.iter().filter(|row| row.is_done()).collect();
        let has_results =
            done.len() == rows.len() || rows.iter().flat_map(Row::programs).next().is_some();
        let summary = summary::of(&problem, &done, outputs.scale, self.outputs.has_feedback());
        let shown = self
            .console
            .say(format_args!("{}\n\n{summary}", table::students(&done, outputs.scale)));
        // The files are written even if the summary could not be shown.
        if has_results {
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

    /// How many programs are judged at once. More programs than cores would only wait for each other.
    fn jobs(&self) -> usize {
        self.jobs.map_or(usize::MAX, NonZeroUsize::get).min(judge_runner::cores())
    }

    fn supervision(&self, class: &Class, problem: &Problem) -> Result<Supervision> {
        if self.no_sandbox {
            return Ok(Supervision::unconfined(self.args.problem.flags()));
        }
        self.confinement(class, problem).map_err(|gap| {
            anyhow!(
                "the programs cannot be confined: {}, so {}. Or give --no-sandbox to run them with your own rights",
                inert(&gap.to_string()),
                gap.cure()
            )
        })
    }

    /// A sandbox in which no program can see the answers, another student's work or the outputs.
    fn confinement(&self, class: &Class, problem: &Problem) -> Result<Supervision, Unconfinable> {
        let programs = class.students.iter().flat_map(|student| &student.programs);
        let languages: Vec<_> = programs.filter_map(|program| program.main().language).collect();
        let mut secrets = self.args.problem.secrets(problem);
        secrets.push(self.class.clone());
        // A link at the top of the class leads to a student.
        if let Ok(entries) = self.class.read_dir() {
            secrets.extend(entries.flatten().map(|entry| entry.path()));
        }
        let flags = self.args.problem.flags();
        let supervision = Supervision::confined(&languages, flags, &Secrets::new(secrets))?;

        let temporary = std::env::temp_dir();
        let answers = self.args.problem.choice.path();
        let output_folders = self.outputs.folders();
        let mut hidden = vec![self.class.as_path(), &temporary];
        hidden.extend(self.args.programs());
        hidden.extend(answers);
        hidden.extend(output_folders.iter().map(PathBuf::as_path));
        if let Some(sandbox) = supervision.sandbox() {
            sandbox.check_hidden(&hidden, answers)?;
        }
        Ok(supervision)
    }

    /// Grades each program, and prints its line of the table or its JSON.
    fn grade_all<'a>(
        &self,
        marker: &Marker,
        students: &'a [Student],
        scale: Scale,
    ) -> Result<Vec<Row<'a>>> {
        let console = self.console;
        let programs = students.iter().flat_map(|student| &student.programs);
        let table = Table::new(programs.map(|program| program.main().name.as_str()));
        console.say(table.heading())?;
        jobs::grade_all(marker, students, self.jobs(), |student, graded| {
            if console.is_json() {
                console.emit(&GradeJson::new(marker.problem, student, graded, scale)?)
            } else {
                console.say(table.row(graded))
            }
        })
    }

    /// Looks for a fix to each failing program that counts, one at a time, since each search takes all
    /// the cores. It goes on after an error, and returns the first.
    fn find_fixes(&self, marker: &Marker, rows: &mut [Row]) -> Result<()> {
        let mut due = Vec::new();
        for row in rows {
            let student = row.student;
            if let Some(best) = row.best()
                && let Some(graded) = &mut row.all[best]
                && graded.score.is_ok()
                && graded.report.verdict != Code::Accepted
            {
                due.push((&student.name, graded));
            }
        }
        let progress =
            console::progress("[{bar:30}] {pos} of {len} searched for a fix", due.len() as u64)?;
        let mut outcome = Ok(());
        for (name, graded) in progress.wrap_iter(due.into_iter()) {
            if interrupt::has_come() {
                break;
            }
            match marker.fix(graded, self.seconds) {
                Ok(fix) => graded.fix = fix,
                Err(error) if outcome.is_ok() => {
                    let name = inert(name);
                    outcome = Err(error).context(format!(
                        "the marks are written, but no fix could be sought for {name}"
                    ));
                }
                Err(_) => {}
            }
        }
        outcome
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

/// Fails if any program could not be judged, and lists the reasons.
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
