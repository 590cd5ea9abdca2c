//! An ICPC problem package, in the legacy format or that of 2025-09.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use grid_messages::cli::{Label, tell};
use judge_runner::compare::{Checker, Reader, WordRules};
use judge_runner::text::{inert, shown};
use judge_runner::{
    Language, Limits, MIB, Program, Project, Runnable, SourceFile, Verdict, pattern, text,
};

use super::package_yaml::{LimitsYaml, ProblemYaml, TestYaml, ValidatorArgs};
use super::requirements::Requirements;
use super::test_folder::{is_note, refuse_strays};
use super::{TestFiles, trusted};
use crate::console;
use crate::problem::{DefaultLimits, Problem, seconds, test_runs};
use crate::storage::Folder;

/// The format's "typical system defaults".
const MEMORY_MIB: f64 = 2048.0;
const OUTPUT_MIB: f64 = 8.0;

pub struct Package {
    settings: ProblemYaml,
    is_legacy: bool,
}

impl Package {
    /// `None` if `files` are no package. One that needs what this judge lacks is refused.
    pub fn read(files: &mut Folder) -> Result<Option<Self>> {
        let Some(text) = files.text(Path::new("problem.yaml"))? else { return Ok(None) };
        let settings: Option<ProblemYaml> =
            serde_norway::from_str(&text).context("problem.yaml")?;
        let settings = settings.unwrap_or_default();
        let is_legacy = match settings.problem_format_version.0.concat().as_str() {
            "" | "legacy" | "legacy-icpc" => true,
            "2025-09" | "2023-07" | "2023-07-draft" => false,
            other => {
                bail!("format version {} is not supported, only legacy and 2025-09", inert(other))
            }
        };
        let mut kinds = settings.r#type.0.iter().chain(&settings.validation.0);
        if let Some(kind) =
            kinds.find(|kind| !["pass-fail", "default", "custom"].contains(&kind.as_str()))
        {
            let kind = if kind == "score" { "scoring" } else { kind };
            bail!("{} problems are not supported, only pass-fail ones", inert(kind));
        }
        ensure!(
            settings.languages.0.iter().all(|language| language == "all"),
            "`languages` in problem.yaml is not supported"
        );
        drop_invalid_names(files);
        for path in files.visible() {
            let has_files = is_judged(path)
                && path.iter().any(|part| part.to_string_lossy().ends_with(".files"));
            ensure!(!has_files, "a test's `.files` folder is not supported");
            for folder in ["include", "static_validator"] {
                ensure!(
                    !path.starts_with(folder) || is_note(path),
                    "the `{folder}` folder is not supported"
                );
            }
        }
        Ok(Some(Self { settings, is_legacy }))
    }

    pub fn title(&self) -> Option<String> {
        let name = &self.settings.name;
        name.as_str().or(name["en"].as_str()).map(inert)
    }

    pub fn tests(&self, files: &Folder) -> Result<Vec<TestFiles>> {
        /// These test the package's own validators and tools.
        const NOT_TESTS: &str = "^data/(invalid_|valid_output|bad/|fuzz/|testing_tool_test/)";
        const RULE: &str =
            "In a package a test is NAME.in with NAME.ans, in data/sample or data/secret";
        let (mut tests, mut others) = (Vec::new(), files.visible().collect::<BTreeSet<_>>());
        others.retain(|path| {
            path.starts_with("data") && !pattern!(NOT_TESTS).is_match(&text::portable_name(path))
        });
        for input in files
            .visible()
            .filter(|path| is_judged(path) && path.extension() == Some("in".as_ref()))
        {
            let answer = input.with_extension("ans");
            if others.remove(&*answer) {
                others.remove(input);
                // It is only for the statement.
                others.remove(&*input.with_extension("out"));
                tests.push(TestFiles {
                    name: text::portable_name(&input.strip_prefix("data")?.with_extension("")),
                    is_sample: input.starts_with("data/sample"),
                    flags: self.flags(files, input)?,
                    input: input.into(),
                    answer,
                    in_use: Mutex::default(),
                });
            }
        }
        refuse_strays(files, others.into_iter(), &BTreeSet::new(), RULE)?;
        ensure!(
            tests.iter().any(|test| !test.is_sample),
            "it has a problem.yaml, but data/secret has no tests, and samples alone prove little. Add or generate the \
             tests, or give the folder that holds those you want to run"
        );
        Ok(tests)
    }

    /// The output validator's arguments for the test at `input`. The nearest settings that have any win.
    pub fn flags(&self, files: &Folder, input: &Path) -> Result<Vec<String>> {
        let groups = input
            .ancestors()
            .skip(1)
            .flat_map(|group| ["test_group.yaml", "testdata.yaml"].map(|name| group.join(name)));
        let mut nearest = None;
        for path in [input.with_extension("yaml")].into_iter().chain(groups) {
            let Some(text) = files.text(&path)? else { continue };
            nearest = nearest.or(self.flags_in(files, &text).with_context(|| shown(&path))?);
        }
        Ok([self.settings.validator_flags.0.clone(), nearest.unwrap_or_default()].concat())
    }

    fn flags_in(&self, files: &Folder, yaml: &str) -> Result<Option<Vec<String>>> {
        let settings: Option<TestYaml> =
            serde_norway::from_str(&self.settings.with_constants(yaml))?;
        let TestYaml { args, grading, grader_flags, output_validator_args } =
            settings.unwrap_or_default();
        ensure!(args.0.is_empty(), "`args` is not supported");
        let changes_verdict =
            ["custom", "always_accept", "accept_if_any_accepted", "ignore_sample"];
        if let Some(word) = grading
            .0
            .iter()
            .chain(&grader_flags.0)
            .find(|word| changes_verdict.contains(&word.as_str()))
        {
            bail!("`{word}` grading is not supported: a program must pass every test");
        }
        Ok(match output_validator_args {
            Some(ValidatorArgs::Named { name: Some(_), .. })
                if self.validators(files)?.len() > 1 =>
            {
                bail!("a `name` that picks one of several output validators is not supported")
            }
            Some(ValidatorArgs::Plain(flags) | ValidatorArgs::Named { flags, .. }) => Some(flags.0),
            None => None,
        })
    }

    pub fn checker(&self, files: &Folder, tests: &[TestFiles], reader: Reader) -> Result<Checker> {
        let is_custom = self.settings.validation.0.contains(&"custom".into());
        let programs = self.validators(files)?;
        if programs.is_empty() {
            ensure!(!is_custom, "the validation is custom, but there is no output validator");
            tests.iter().try_for_each(|test| WordRules::of_flags(&test.flags).map(drop))?;
            return Ok(Checker::DefaultValidator);
        }
        ensure!(
            is_custom || !self.is_legacy,
            "its output validator would be ignored. Put `validation: custom` or its `problem_format_version` in \
             problem.yaml, or give --compare to do without it"
        );
        let built = programs
            .into_iter()
            .map(|program| build(program).context("the output validator does not build"));
        Ok(Checker::Validators(built.collect::<Result<_>>()?, reader))
    }

    fn validators(&self, files: &Folder) -> Result<Vec<Vec<SourceFile>>> {
        let (several, one) =
            (self.programs(files, "output_validators")?, self.files_in(files, "output_validator")?);
        ensure!(
            several.is_empty() || one.is_empty(),
            "it has both output_validator and output_validators; remove one"
        );
        Ok(if one.is_empty() { several } else { vec![one] })
    }

    /// Those that can be built here, with their names. The quickest languages come first.
    pub fn accepted(&self, files: &Folder) -> impl Iterator<Item = (String, Program)> + use<> {
        let mut programs = self.programs(files, "submissions/accepted").unwrap_or_default();
        programs.sort_by_key(|program| {
            program.iter().any(|file| file.language.is_some_and(Language::has_runtime))
        });
        programs
            .into_iter()
            .filter_map(|program| Some((program.first()?.name.clone(), build(program).ok()?)))
    }

    pub fn limits(
        &self,
        files: &Folder,
        problem: &Problem,
        given: Option<Duration>,
    ) -> Result<DefaultLimits> {
        let limits = self.settings.limits.clone().unwrap_or_default();
        let [memory, output] =
            [("memory", limits.memory, MEMORY_MIB), ("output", limits.output, OUTPUT_MIB)].map(
                |(key, stated, usual)| {
                    let mib = Some(stated.unwrap_or(usual)).filter(|mib| (1.0..1e6).contains(mib));
                    mib.map(|mib| mib as u64 * MIB)
                        .with_context(|| format!("limits.{key} is no number of MiB"))
                },
            );
        let ini = files.text(Path::new("domjudge-problem.ini"))?.unwrap_or_default();
        let ini = pattern!(r#"(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)"#)
            .captures(&ini)
            .map(|found| found[1].into());
        let stated =
            limits.time_limit.0.last().cloned().or(ini).or(files.text(Path::new(".timelimit"))?);
        let time = match stated {
            Some(text) => seconds(text.trim()).context("the time limit")?,
            None => given.map_or_else(|| self.inferred_time(files, problem, &limits), Ok)?,
        };
        Ok(DefaultLimits::Fixed(Limits { time, memory: memory? }, output?))
    }

    /// A multiple of the time of the slowest submission that may not time out, as the format derives it.
    fn inferred_time(
        &self,
        files: &Folder,
        problem: &Problem,
        limits: &LimitsYaml,
    ) -> Result<Duration> {
        tell(
            Label::Note,
            "the package states no time limit, so its submissions are timed; --time-limit spares that",
        );
        let slowest = self.slowest_run(files, problem)?.context(
            "it has no time limit, and no accepted solution that runs here; give --time-limit",
        )?;
        let multiplier = if self.is_legacy {
            limits.time_multiplier.unwrap_or(5.0)
        } else {
            limits
                .time_multipliers
                .as_ref()
                .and_then(|all| all.get("ac_to_time_limit").copied())
                .unwrap_or(2.0)
        };
        let step = limits.time_resolution.unwrap_or(1.0);
        let limit = (slowest.as_secs_f64() * multiplier / step).ceil().max(1.0) * step;
        let limit = seconds(&limit.to_string()).context("the time limit")?;
        let (seconds, slowest) = (limit.as_secs_f64(), slowest.as_secs_f64());
        tell(
            Label::Note,
            format_args!("the slowest takes {slowest:.2} s, so the limit is {seconds} s"),
        );
        Ok(limit)
    }

    /// The longest run that the time limit must leave room for.
    fn slowest_run(&self, files: &Folder, problem: &Problem) -> Result<Option<Duration>> {
        const YAML: &str = "submissions/submissions.yaml";
        let yaml = if self.is_legacy { None } else { files.text(Path::new(YAML))? };
        let requirements = Requirements::parse(&yaml.unwrap_or_default()).context(YAML)?;
        let below = files.visible().filter_map(|path| path.strip_prefix("submissions").ok());
        let mut folders: BTreeSet<_> =
            below.filter_map(|path| path.parent()?.iter().next()?.to_str()).collect();
        folders.retain(|&folder| folder == "accepted" || !self.is_legacy);

        let (tests, mut slowest) = (problem.test_set.list(Language::Unknown), None);
        for folder in folders {
            for sources in self.programs(files, &format!("submissions/{folder}"))? {
                let name =
                    sources.first().map_or("", |file| file.name.trim_start_matches("submissions/"));
                let places: Vec<_> = (0..tests.len())
                    .filter(|&place| requirements.bounds_limit(name, &tests[place].name))
                    .collect();
                if !places.is_empty()
                    && let Ok(program) = build(sources)
                {
                    slowest =
                        slowest.max(longest_run(problem, &program, places, folder == "accepted")?);
                }
            }
        }
        Ok(slowest)
    }

    /// Each file or folder in `folder` is a program.
    fn programs(&self, files: &Folder, folder: &str) -> Result<Vec<Vec<SourceFile>>> {
        let mut programs = BTreeMap::<String, Vec<_>>::new();
        for file in self.files_in(files, folder)? {
            let (program, path) = file.path.split_once('/').unwrap_or((&file.path, &file.path));
            programs
                .entry(program.into())
                .or_default()
                .push(SourceFile { path: path.into(), ..file });
        }
        Ok(programs.into_values().collect())
    }

    fn files_in(&self, files: &Folder, folder: &str) -> Result<Vec<SourceFile>> {
        let mut found = Vec::new();
        for path in files.visible().filter(|path| path.starts_with(folder) && !is_note(path)) {
            let (name, bytes) = (text::portable_name(path), files.read(path)?);
            let bytes = text::bytes_of(&self.settings.with_constants(&text::verbatim(bytes)));
            found.push(SourceFile::new(
                name,
                text::portable_name(path.strip_prefix(folder)?),
                bytes,
            ));
        }
        Ok(found)
    }
}

/// By the format, a file with such a name is not there.
fn drop_invalid_names(files: &mut Folder) {
    let is_valid = |path: &Path| {
        path.iter()
            .all(|part| pattern!(r"^(?-u:\w[\w.-]{0,254})$").is_match(&part.to_string_lossy()))
    };
    let ignored: BTreeSet<_> =
        files.visible().filter(|path| !is_valid(path)).map(Path::to_owned).collect();
    let missed = ignored.iter().filter(|path| is_judged(path) || path.starts_with("submissions"));
    let missed: Vec<_> = missed.map(|path| shown(path)).collect();
    if !missed.is_empty() {
        tell(
            Label::Warning,
            format_args!(
                "ignored, as a name in a package may have only A-Z, a-z, 0-9, `_`, `.` and `-`: {}",
                console::first_few(&missed, 1)
            ),
        );
    }
    files.retain(|path| !ignored.contains(path));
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

fn is_judged(path: &Path) -> bool {
    path.starts_with("data/sample") || path.starts_with("data/secret")
}

fn build(files: Vec<SourceFile>) -> Result<Program> {
    if files.iter().any(|file| ["build", "run"].contains(&file.path.as_str())) {
        return Ok(Program::of_scripts(&files)?);
    }
    let mut projects = Project::all_in(files);
    projects.sort_by_key(|project| !project.main().path.ends_with("__main__.py"));
    let project = projects
        .into_iter()
        .next()
        .with_context(|| format!("it has no {} file", Language::EXTENSIONS))?;
    trusted(project)
}
