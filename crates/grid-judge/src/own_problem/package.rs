//! An ICPC problem package, in the legacy format or that of 2025-09.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use grid_messages::cli::{Label, tell};
use judge_runner::compare::{Checker, Reader, WordRules};
use judge_runner::text::{inert, shown};
use judge_runner::{Language, Program, SourceFile, pattern, text};

use super::package_yaml::{LimitsYaml, ProblemYaml, TestYaml, ValidatorArgs};
use super::test_files::TestFiles;
use super::test_folder::{is_note, refuse_strays};
use super::trusted;
use crate::console;
use crate::storage::Folder;

/// What a package's `problem.yaml` says. Its other files are read from the folder that is passed in.
pub struct Package {
    settings: ProblemYaml,
    is_legacy: bool,
}

impl Package {
    /// `None` if `files` are no package. A package that needs what this judge lacks is refused.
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
        refuse_unsupported_settings(&settings)?;
        drop_invalid_names(files);
        refuse_unsupported_folders(files)?;
        Ok(Some(Self { settings, is_legacy }))
    }

    /// Whether the package is in the legacy format.
    pub fn is_legacy(&self) -> bool {
        self.is_legacy
    }

    /// The problem's name, or its English name if it has several.
    pub fn title(&self) -> Option<String> {
        let name = &self.settings.name;
        name.as_str().or(name["en"].as_str()).map(inert)
    }

    /// The limits as `problem.yaml` has them.
    pub fn stated_limits(&self) -> LimitsYaml {
        self.settings.limits.clone().unwrap_or_default()
    }

    /// The samples and the secret tests. A file among them that belongs to no test is an error.
    pub fn tests(&self, files: &Folder) -> Result<Vec<TestFiles>> {
        /// These folders test the package's own validators and tools.
        const NOT_TESTS: &str = "^data/(invalid_|valid_output|bad/|fuzz/|testing_tool_test/)";
        const RULE: &str =
            "In a package a test is NAME.in with NAME.ans, in data/sample or data/secret";
        let mut others: BTreeSet<_> = files.visible().collect();
        others.retain(|path| {
            path.starts_with("data") && !pattern!(NOT_TESTS).is_match(&text::portable_name(path))
        });
        let is_input = |path: &&Path| is_judged(path) && path.extension() == Some("in".as_ref());
        let mut tests = Vec::new();
        for input in files.visible().filter(is_input) {
            let answer = input.with_extension("ans");
            if !others.remove(&*answer) {
                continue;
            }
            others.remove(input);
            // A `.out` file is only for the statement.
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

    /// The output validator's arguments in one `yaml` file of settings, if it has any.
    fn flags_in(&self, files: &Folder, yaml: &str) -> Result<Option<Vec<String>>> {
        let settings: Option<TestYaml> =
            serde_norway::from_str(&self.settings.with_constants(yaml))?;
        let TestYaml { args, grading, grader_flags, output_validator_args } =
            settings.unwrap_or_default();
        ensure!(args.0.is_empty(), "`args` is not supported");
        let changes_verdict =
            ["custom", "always_accept", "accept_if_any_accepted", "ignore_sample"];
        for word in grading.0.iter().chain(&grader_flags.0) {
            ensure!(
                !changes_verdict.contains(&word.as_str()),
                "`{word}` grading is not supported: a program must pass every test"
            );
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

    /// The package's own output validators, or else the format's default one.
    pub fn checker(&self, files: &Folder, tests: &[TestFiles], reader: Reader) -> Result<Checker> {
        let is_custom = self.settings.validation.0.contains(&"custom".into());
        let programs = self.validators(files)?;
        if programs.is_empty() {
            ensure!(!is_custom, "the validation is custom, but there is no output validator");
            for test in tests {
                WordRules::of_flags(&test.flags)?;
            }
            return Ok(Checker::DefaultValidator);
        }
        ensure!(
            is_custom || !self.is_legacy,
            "its output validator would be ignored. Put `validation: custom` or its `problem_format_version` in \
             problem.yaml, or give --compare to do without it"
        );
        let built = programs.into_iter().map(|program| {
            trusted::build_packaged(program).context("the output validator does not build")
        });
        Ok(Checker::Validators(built.collect::<Result<_>>()?, reader))
    }

    /// The sources of each output validator.
    fn validators(&self, files: &Folder) -> Result<Vec<Vec<SourceFile>>> {
        let several = self.programs(files, "output_validators")?;
        let one = self.files_in(files, "output_validator")?;
        ensure!(
            several.is_empty() || one.is_empty(),
            "it has both output_validator and output_validators; remove one"
        );
        Ok(if one.is_empty() { several } else { vec![one] })
    }

    /// The accepted submissions that can be built here, with their names. The quickest languages come first.
    pub fn accepted(&self, files: &Folder) -> impl Iterator<Item = (String, Program)> + use<> {
        let mut programs = self.programs(files, "submissions/accepted").unwrap_or_default();
        programs.sort_by_key(|program| {
            program.iter().any(|file| file.language.is_some_and(Language::has_runtime))
        });
        programs.into_iter().filter_map(|sources| {
            let name = sources.first()?.name.clone();
            Some((name, trusted::build_packaged(sources).ok()?))
        })
    }

    /// The sources of each program in `folder`, where each file or folder is one program.
    pub fn programs(&self, files: &Folder, folder: &str) -> Result<Vec<Vec<SourceFile>>> {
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

    /// The sources below `folder`, with the package's constants filled in.
    fn files_in(&self, files: &Folder, folder: &str) -> Result<Vec<SourceFile>> {
        let mut found = Vec::new();
        for path in files.visible().filter(|path| path.starts_with(folder) && !is_note(path)) {
            let name = text::portable_name(path);
            let below = text::portable_name(path.strip_prefix(folder)?);
            let source = self.settings.with_constants(&text::verbatim(files.read(path)?));
            found.push(SourceFile::new(name, below, text::bytes_of(&source)));
        }
        Ok(found)
    }
}

fn refuse_unsupported_settings(settings: &ProblemYaml) -> Result<()> {
    for kind in settings.r#type.0.iter().chain(&settings.validation.0) {
        let kind = match kind.as_str() {
            "pass-fail" | "default" | "custom" => continue,
            "score" => "scoring",
            other => other,
        };
        bail!("{} problems are not supported, only pass-fail ones", inert(kind));
    }
    ensure!(
        settings.languages.0.iter().all(|language| language == "all"),
        "`languages` in problem.yaml is not supported"
    );
    Ok(())
}

fn refuse_unsupported_folders(files: &Folder) -> Result<()> {
    for path in files.visible() {
        let is_in_files_folder =
            is_judged(path) && path.iter().any(|part| part.to_string_lossy().ends_with(".files"));
        ensure!(!is_in_files_folder, "a test's `.files` folder is not supported");
        for folder in ["include", "static_validator"] {
            ensure!(
                !path.starts_with(folder) || is_note(path),
                "the `{folder}` folder is not supported"
            );
        }
    }
    Ok(())
}

/// Leaves out each file whose name the format does not allow, and warns of any that would have mattered.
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

/// Whether `path` lies among the tests that a program is judged on.
fn is_judged(path: &Path) -> bool {
    path.starts_with("data/sample") || path.starts_with("data/secret")
}
