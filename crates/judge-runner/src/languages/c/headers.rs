//! `<bits/stdc++.h>`, compiled once for a whole class. It takes most of the time of each build.
//!
//! GCC uses a compiled header only where that changes nothing, and else reads the ordinary one.

use std::path::PathBuf;
use std::thread;

use super::compiler::Compiler;
use crate::error::Result;
use crate::languages::order::{Flavour, Site};
use crate::languages::{Language, Project, SourceFile, tools};
use crate::supervisor::Scratch;
use crate::{files, pattern, text};

const HEADER: &str = "include/bits/stdc++.h";
/// Making the headers takes about as long as so many builds, in each of two flavours.
const COST_IN_BUILDS: usize = 4;

/// A folder with the compiled headers, which is removed when dropped.
pub struct Headers(Scratch);

impl Headers {
    /// Whether enough of the `projects` would gain, with so many `jobs` building at once.
    pub fn would_pay<'a>(projects: impl Iterator<Item = &'a Project>, jobs: usize) -> bool {
        let includes = |project: &&Project| {
            project.language() == Language::Cpp
                && pattern!(r"#\s*include\s*<bits/stdc\+\+\.h>")
                    .is_match(&text::decode(&project.main().bytes))
        };
        projects.filter(includes).count() > COST_IN_BUILDS * jobs
    }

    /// `None` with clang, which would not look for them.
    pub fn make(site: Site) -> Result<Option<Self>> {
        let scratch = &site.scratch;
        // Every compiler can read this folder, so the project is an empty one and no student's.
        let empty = SourceFile::new("empty.cpp".into(), "empty.cpp".into(), Vec::new());
        let compiler = Compiler::new(&Project::new(vec![empty]), &site)?;
        if compiler.is_clang(scratch)? {
            return Ok(None);
        }
        files::write(&scratch.path().join(HEADER), "#include_next <bits/stdc++.h>\n")?;
        files::write(&scratch.path().join("all.h"), "#include <bits/stdc++.h>\n")?;
        std::fs::create_dir(scratch.path().join(format!("{HEADER}.gch")))?;
        let compile = |flavour: Flavour| -> Result<String> {
            let made = format!("{HEADER}.gch/{}", flavour as u8);
            let mut arguments = compiler.options(compiler.standards[0], flavour, scratch)?;
            arguments.extend(["-xc++-header".into(), "all.h".into(), "-o".into(), made]);
            tools::compile(scratch, &compiler.path, &arguments)
        };
        thread::scope(|scope| {
            // Where there are no sanitizers this one fails, and the builds do without it.
            scope.spawn(|| compile(Flavour::Sanitized));
            compile(Flavour::Judge)
        })?;
        Ok(Some(Self(site.scratch)))
    }

    /// The folder that a compiler is to search, and must be able to read.
    pub fn folder(&self) -> PathBuf {
        self.0.path().join("include")
    }
}
