//! `<bits/stdc++.h>`, compiled once for a whole class. It takes most of the time of each build.
//!
//! GCC uses a compiled header only where that changes nothing, and else reads the ordinary one.

use std::path::PathBuf;
use std::thread;

use super::c::{Compiler, Dialect};
use super::{Language, Project, tools};
use crate::error::Result;
use crate::program::Flavour;
use crate::supervisor::{Scratch, Supervision};
use crate::{files, pattern, text};

const HEADER: &str = "include/bits/stdc++.h";
/// Making them takes about as long as so many builds, in each of two flavours.
const COST: usize = 4;

/// A folder with the compiled headers, which is removed when dropped.
pub struct Headers(Scratch);

impl Headers {
    /// `None` if too few of the `projects` would gain, with so many `jobs` at once, or if they cannot be made.
    pub fn for_all<'a>(
        projects: impl Iterator<Item = &'a Project>,
        jobs: usize,
        supervision: &Supervision,
    ) -> Option<Self> {
        let includes = |project: &&Project| {
            project.language() == Language::Cpp
                && pattern!(r"#\s*include\s*<bits/stdc\+\+\.h>")
                    .is_match(&text::decode(&project.main().bytes))
        };
        Self::make(projects.filter(includes).nth(COST * jobs)?, supervision).ok().flatten()
    }

    fn make(project: &Project, supervision: &Supervision) -> Result<Option<Self>> {
        let scratch = Scratch::new(supervision)?;
        // No student's file may lie where all can read.
        let main = super::SourceFile { bytes: Vec::new(), ..project.main().clone() };
        let compiler = Compiler::new(&Project::new(vec![main]), &Dialect::default(), &scratch)?;
        // Clang would not look for them.
        if tools::run(&scratch, &compiler.path, &["--version"])?.output.contains("clang") {
            return Ok(None);
        }
        files::write(&scratch.path().join(HEADER), "#include_next <bits/stdc++.h>\n")?;
        files::write(&scratch.path().join("all.h"), "#include <bits/stdc++.h>\n")?;
        std::fs::create_dir(scratch.path().join(format!("{HEADER}.gch")))?;
        let compile = |flavour: Flavour| -> Result<()> {
            let made = format!("{HEADER}.gch/{}", flavour as u8);
            let options = compiler.flavour_options(flavour, &scratch)?.split(' ');
            let options = options.chain(compiler.options.iter().map(String::as_str));
            let own = ["-xc++-header", "all.h", "-o", &made];
            let arguments = [compiler.standards[0].0].into_iter().chain(options).chain(own);
            tools::compile(&scratch, &compiler.path, &arguments.collect::<Vec<_>>()).map(drop)
        };
        thread::scope(|scope| {
            // With no sanitizers there is no such header, and the builds do without.
            scope.spawn(|| compile(Flavour::Sanitized));
            compile(Flavour::Judge)
        })?;
        Ok(Some(Self(scratch)))
    }

    /// What a confined compiler must be able to read.
    pub(crate) fn folder(&self) -> PathBuf {
        self.0.path().join("include")
    }
}
