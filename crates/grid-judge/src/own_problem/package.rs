//! An ICPC problem package, in the legacy format or that of 2025-09.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use judge_runner::text::inert;
use judge_runner::{Language, Limits, MIB, Program, Project, SourceFile, Verdict, pattern, text};
use serde_norway::Value;

use super::checker::Comparison;
use super::default_validator::Flags;
use super::trusted;
use crate::console;
use crate::problem::{DefaultLimits, Problem, Test, seconds};
use crate::storage::Folder;

/// The format's "typical system defaults".
const MEMORY_MIB: f64 = 2048.0;
const OUTPUT_MIB: f64 = 8.0;

pub struct Package {
    /// All of `problem.yaml`.
    settings: Value,
    is_legacy: bool,
}

impl Package {
    /// `None` if `files` are no package. One that needs what this judge lacks is refused.
    pub fn read(files: &Folder) -> Result<Option<Self>> {
        let Some(text) = files.text(Path::new("problem.yaml"))? else { return Ok(None) };
        let settings: Value = serde_norway::from_str(&text).context("problem.yaml")?;
        let is_legacy = match words(&settings["problem_format_version"]).concat().as_str() {
            "" | "legacy" | "legacy-icpc" => true,
            "2025-09" | "2023-07" | "2023-07-draft" => false,
            other => {
                bail!("format version {} is not supported, only legacy and 2025-09", inert(other))
            }
        };
        let kinds = [words(&settings["type"]), words(&settings["validation"])].concat();
        if let Some(kind) =
            kinds.iter().find(|kind| !["pass-fail", "default", "custom"].contains(&kind.as_str()))
        {
            bail!("{} problems are not supported, only pass-fail ones", inert(kind));
        }
        ensure!(
            words(&settings["languages"]).iter().all(|language| language == "all"),
            "`languages` in problem.yaml is not supported"
        );
        for path in files.paths() {
            let has_files = is_judged(path)
                && path.iter().any(|part| part.to_string_lossy().ends_with(".files"));
            ensure!(!has_files, "a test's `.files` folder is not supported");
            for folder in ["include", "static_validator"] {
                ensure!(!path.starts_with(folder), "the `{folder}` folder is not supported");
            }
        }
        ensure!(files.inputs().any(is_judged), "there is no NAME.in in data/sample or data/secret");
        Ok(Some(Self { settings, is_legacy }))
    }

    pub fn title(&self) -> Option<String> {
        let name = &self.settings["name"];
        name.as_str().or(name["en"].as_str()).map(inert)
    }

    pub fn tests<'a>(&'a self, files: &'a Folder) -> impl Iterator<Item = Result<Test>> + 'a {
        files.inputs().filter(|input| is_judged(input)).map(|input| {
            let test = files.test(input, &["ans"])?;
            let name = test.name.trim_start_matches("data/").into();
            Ok(Test { name, flags: self.flags(files, input)?, ..test })
        })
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
            let place = || inert(&text::portable_name(&path));
            let settings: Value =
                serde_norway::from_str(&self.with_constants(&text)).with_context(place)?;
            ensure!(words(&settings["args"]).is_empty(), "`args` in {} is not supported", place());
            let own = ["output_validator_args", "output_validator_flags"]
                .into_iter()
                .find_map(|key| settings.get(key));
            nearest = nearest.or(own.map(words));
        }
        Ok([words(&self.settings["validator_flags"]), nearest.unwrap_or_default()].concat())
    }

    pub fn checker(&self, files: &Folder) -> Result<Comparison> {
        let is_custom = words(&self.settings["validation"]).contains(&"custom".into());
        let mut programs = self.programs(files, "output_validators")?;
        programs.retain(|_| is_custom || !self.is_legacy);
        let own = self.files_in(files, "output_validator")?;
        programs.extend(
            (!own.is_empty() && programs.is_empty() && (is_custom || !self.is_legacy))
                .then_some(own),
        );
        ensure!(
            !is_custom || !programs.is_empty(),
            "the validation is custom, but there is no output validator"
        );
        for input in files.inputs().filter(|input| is_judged(input)) {
            let flags = self.flags(files, input)?;
            programs.is_empty().then(|| Flags::parse(&flags)).transpose()?;
        }
        if programs.is_empty() {
            return Ok(Comparison::Tokens);
        }
        let built = programs
            .into_iter()
            .map(|program| build(program).context("the output validator does not build"));
        Ok(Comparison::Validators(built.collect::<Result<_>>()?))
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
        let limits = &self.settings["limits"];
        let [memory, output] =
            [("memory", MEMORY_MIB), ("output", OUTPUT_MIB)].map(|(key, usual)| {
                let mib = if limits[key].is_null() { Some(usual) } else { limits[key].as_f64() };
                let mib = mib.filter(|mib| (1.0..1e6).contains(mib));
                mib.map(|mib| mib as u64 * MIB)
                    .with_context(|| format!("limits.{key} is no number of MiB"))
            });
        let ini = files.text(Path::new("domjudge-problem.ini"))?.unwrap_or_default();
        let ini = pattern!(r#"(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)"#)
            .captures(&ini)
            .map(|found| found[1].into());
        let stated =
            words(&limits["time_limit"]).pop().or(ini).or(files.text(Path::new(".timelimit"))?);
        let time = match stated {
            Some(text) => seconds(text.trim()).context("the time limit")?,
            None => given.map_or_else(|| self.inferred_time(files, problem), Ok)?,
        };
        Ok(DefaultLimits::Fixed(Limits { time, memory: memory? }, output?))
    }

    /// A multiple of the time of the slowest accepted solution, as the format derives it.
    fn inferred_time(&self, files: &Folder, problem: &Problem) -> Result<Duration> {
        console::tell(
            "note",
            "the package states no time limit, so its accepted solutions are timed; --time-limit spares that",
        );
        let mut slowest = None;
        for (_, program) in self.accepted(files) {
            for result in problem.runs(&program) {
                let run = result?.run;
                if run.verdict != Verdict::Accepted {
                    break;
                }
                slowest = slowest.max(Some(run.time));
            }
        }
        let slowest = slowest.context(
            "it has no time limit, and no accepted solution that runs here; give --time-limit",
        )?;
        let limits = &self.settings["limits"];
        let multiplier = if self.is_legacy {
            limits["time_multiplier"].as_f64().unwrap_or(5.0)
        } else {
            limits["time_multipliers"]["ac_to_time_limit"].as_f64().unwrap_or(2.0)
        };
        let step = limits["time_resolution"].as_f64().unwrap_or(1.0);
        let limit = (slowest.as_secs_f64() * multiplier / step).ceil().max(1.0) * step;
        seconds(&limit.to_string()).context("the time limit")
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
        for path in files.paths() {
            let name = text::portable_name(path);
            if let Some(below) =
                name.strip_prefix(&format!("{folder}/")).filter(|_| !name.contains("/."))
            {
                let bytes = files.read(path)?;
                let bytes = str::from_utf8(&bytes)
                    .map_or_else(|_| bytes.clone(), |text| self.with_constants(text).into());
                found.push(SourceFile::new(name.clone(), below.into(), bytes));
            }
        }
        Ok(found)
    }

    fn with_constants(&self, text: &str) -> String {
        let value = |found: &regex::Captures| {
            let constant = self.settings["constants"].get(&found[1]);
            constant.map_or_else(|| found[0].to_owned(), |value| words(value).join(" "))
        };
        pattern!(r"\{\{(\w+)\}\}").replace_all(text, value).into()
    }
}

fn is_judged(path: &Path) -> bool {
    path.starts_with("data/sample") || path.starts_with("data/secret")
}

/// A list's items, or the words of a string.
fn words(value: &Value) -> Vec<String> {
    let item = |value: &Value| value.as_str().map_or_else(|| words(value).concat(), Into::into);
    match value {
        Value::Sequence(items) => items.iter().map(item).collect(),
        Value::String(text) => text.split_whitespace().map(Into::into).collect(),
        Value::Number(number) => vec![number.to_string()],
        _ => Vec::new(),
    }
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
