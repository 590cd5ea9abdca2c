//! Builds a source file in a scratch folder, under a fixed name, forgiving what old judges did.

pub mod advice;
pub mod c;
mod error;
pub mod java;
pub mod python;
mod recipe;
mod rust;
pub mod toolchains;
pub mod tools;

use anyhow::{Context, Result, bail};
pub use error::BuildError;
pub use recipe::{Built, Flavour, Origin, Recipe};

use super::language::Language;
use crate::supervisor::Scratch;

/// The `units` of the recipe are chosen here.
pub fn build(recipe: Recipe, language: Language) -> Result<Built> {
    let Recipe { origin, text, flavour, scratch, .. } = recipe;
    let (follow, tool, empty): (fn(&Recipe) -> _, _, _) = match language {
        Language::C => {
            (|recipe| c::build(recipe, Language::C), "C compiler", "int main(void) { return 0; }")
        }
        Language::Cpp => (
            |recipe| c::build(recipe, Language::Cpp),
            "C++ compiler",
            "#include <cstdio>\nint main() {}",
        ),
        Language::Java => {
            (java::build, "JDK", "class Main { public static void main(String[] x) {} }")
        }
        Language::Python => (python::build, "Python", ""),
        Language::Pascal => bail!(BuildError::Refused(advice::PASCAL.into())),
        Language::Rust | Language::Unknown => (rust::build, "rustc", "fn main() {}"),
    };
    let sets = match origin {
        Origin::Disk(_) => vec![Vec::new()],
        Origin::Project(project) => project.unit_sets(),
    };
    let mut attempts = sets.into_iter().map(|set| {
        let units: Vec<_> = set.iter().map(|unit| unit.place().display().to_string()).collect();
        follow(&Recipe { units: &units, ..recipe })
    });
    let first = attempts.next().context("there was nothing to build")?;
    let mut built = first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error)));
    if let Err(error) = &mut built
        && let Some(BuildError::Refused(messages)) = error.downcast_mut()
        && flavour == Flavour::Judge
    {
        // Before the program is blamed, the tool must show that it works.
        let (scratch, bytes) = (&scratch.inner()?, empty.as_bytes());
        let origin = Origin::Disk(&scratch.path().join("empty"));
        let control = Recipe { origin, bytes, text: empty, scratch, ..recipe };
        if let Err(trouble) = follow(&control) {
            bail!(BuildError::BrokenTool(tool, trouble.to_string()));
        } else if let Some(advice) = advice::on(messages, text) {
            *messages = format!("{advice}\n{messages}");
        }
    }
    built
}

/// The peak memory of a program that does nothing, for a language with a runtime.
pub fn runtime_memory(language: Language, scratch: &Scratch) -> u64 {
    let run = match language {
        Language::Java => java::tool("java").and_then(|java| {
            tools::run(scratch, &java, &["-XX:+UseSerialGC", "-XX:-UsePerfData", "-version"])
        }),
        Language::Python => {
            python::interpreter().and_then(|python| tools::run(scratch, &python, &["-c", "pass"]))
        }
        _ => return 0,
    };
    run.map_or(0, |run| run.report.memory)
}
