//! Quick builds of programs that stand in for a user's, such as hundreds of its variants joined as one.
//!
//! A *draft* has the user's standard, flags and neighbouring files. It is not optimised, its
//! compiler is lenient and reports every error, and no verdict rests on it.

use std::path::{Path, PathBuf};

use super::build::Choices;
use super::order::{Checks, Flavour, Order, Site};
use super::{Language, Project, SourceFile, c, java, python};
use crate::error::Result;
use crate::files;
use crate::sandbox::Stage;
use crate::supervisor::{Execution, Job, Launch, Limits, MIB, Scratch};

/// A small stack ends a runaway recursion soon.
const STACK: u64 = 8 * MIB;
const MOST_OUTPUT: u64 = 64 * MIB;

/// Builds the drafts for one project, any number of them at once.
pub struct Workshop {
    project: Project,
    units: Vec<SourceFile>,
    site: Site,
    /// For C and C++.
    prelude: Option<c::Prelude>,
}

/// A built draft, whose files are removed when it is dropped.
pub struct Draft {
    launch: Launch,
    folder: Scratch,
}

impl Workshop {
    /// For drafts that are made of variants of `text`, with the `known` choices of the project's build,
    /// or else with the likeliest. In C and C++ they begin with the headers of `text` and then `header`.
    pub(crate) fn new(
        project: &Project,
        known: Option<&Choices>,
        text: &str,
        header: &str,
        site: Site,
    ) -> Result<Self> {
        let units = match known {
            Some(choices) => choices.units.clone(),
            None => project.unit_sets().into_iter().next().unwrap_or_default(),
        };
        let mut prelude = None;
        match project.language() {
            Language::C | Language::Cpp => {
                let flavour = Flavour::Unoptimized;
                let order =
                    Order { project, text, units: &units, flavour, memory: STACK, site: &site };
                let reading = known.and_then(|choices| choices.reading.as_ref());
                prelude = Some(c::Prelude::new(&order, reading, header)?);
            }
            Language::Python => python::lay_out_modules(project, site.scratch.path())?,
            _ => {}
        }
        Ok(Self { project: project.clone(), units, site, prelude })
    }

    /// A folder that every draft can read.
    pub fn folder(&self) -> &Path {
        self.site.scratch.path()
    }

    /// The other sources that the program is compiled with. A draft in C or C++ is linked with them.
    /// One in Java must bring them among its files, as they may have to change packages.
    pub fn units(&self) -> &[SourceFile] {
        &self.units
    }

    /// A variant's `text`, rewritten as the real program's is for the compiler.
    pub fn adapted(&self, text: &str) -> String {
        self.prelude.as_ref().map_or_else(|| text.into(), |prelude| prelude.adapted(text))
    }

    /// Builds a program of `files`, each a name and a text. It starts in the first, and in Java in the
    /// class of that file's path. A refusal has all the compiler's messages as it gave them.
    pub fn build(&self, files: &[(String, String)], checks: Checks) -> Result<Draft> {
        let folder = self.site.scratch.inner()?;
        for (name, text) in files {
            files::write(&folder.path().join(name), text)?;
        }
        let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
        let entry: PathBuf = folder.path().join(names.first().unwrap_or(&""));
        let launch = match (&self.prelude, self.project.language()) {
            (Some(prelude), _) => prelude.build(&entry, checks, &self.site.scratch)?,
            (None, Language::Java) => java::build_draft(&names, &folder, &self.site.toolchains)?,
            (None, _) => python::launch(&self.project, &entry, self.folder())?,
        };
        Ok(Draft { launch, folder })
    }
}

impl Draft {
    /// Runs the draft, confined wherever the real program is.
    pub fn run(&self, arguments: &[String], input: &[u8], limits: Limits) -> Result<Execution> {
        let job = Job {
            launch: self.launch.with(arguments),
            stage: Stage::Run,
            limits,
            stack: Some(STACK),
            most_output: MOST_OUTPUT,
        };
        self.folder.run(&job, None, input)
    }
}
