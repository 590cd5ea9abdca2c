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
pub use recipe::{Built, Flavour, Recipe};

use super::language::Language;
use super::project::{Project, SourceFile};
use crate::supervisor::{Job, Launch, Limits, MIB, Role, Scratch};

/// Bytes. A compiler that has run out of room has removed its files again.
const ROOM_TO_BUILD: usize = 16 << 20;

/// The `units` of the recipe are chosen here.
pub fn build(recipe: Recipe, language: Language) -> Result<Built> {
    let Recipe { project, text, flavour, scratch, .. } = recipe;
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
    let mut attempts = project.unit_sets().into_iter().map(|set| {
        let units: Vec<_> = set.iter().map(|unit| unit.place().display().to_string()).collect();
        follow(&Recipe { units: &units, ..recipe })
    });
    let first = attempts.next().context("there was nothing to build")?;
    let mut built = first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error)));
    if let Err(error) = &mut built
        && let Some(BuildError::Refused(messages)) = error.downcast_mut()
        && flavour == Flavour::Judge
    {
        // Before the program is blamed, the disk and the tool must show that they work.
        scratch.check_room(ROOM_TO_BUILD)?;
        let (scratch, bytes) = (&scratch.inner()?, empty.as_bytes());
        let project =
            &Project::new(vec![SourceFile::new(String::new(), "empty".into(), bytes.into())]);
        let control = Recipe { project, bytes, text: empty, scratch, ..recipe };
        if let Err(trouble) = follow(&control) {
            bail!(BuildError::broken(tool, &trouble, scratch));
        } else if let Some(advice) = advice::on(messages, text) {
            *messages = format!("{advice}\n{messages}");
        }
    }
    built
}

/// The peak memory of a program that does nothing, for a language with a runtime.
pub fn runtime_memory(language: Language, scratch: &Scratch) -> Result<u64> {
    let measure = || {
        let launch = match language {
            Language::Java => Launch::of(
                &java::tool("java")?,
                &["-XX:+UseSerialGC", "-XX:-UsePerfData", "-version"],
            ),
            Language::Python => Launch::of(&python::interpreter()?, &["-c", "pass"]),
            _ => return Ok(0),
        };
        let job = Job {
            launch,
            role: Role::Run,
            limits: Limits::GENEROUS,
            stack: None,
            most_output: MIB,
        };
        anyhow::Ok(scratch.run(&job, None, &[])?.succeeded("it")?.report.memory)
    };
    // A command may bring a runtime of its own, but one that the sandbox breaks is not the program's fault.
    measure().or_else(|trouble| match scratch.sandbox() {
        Some(_) => bail!(BuildError::broken("runtime", &trouble, scratch)),
        None => Ok(0),
    })
}
