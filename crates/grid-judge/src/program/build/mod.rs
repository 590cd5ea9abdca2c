//! Builds a source file in a scratch folder, under a fixed name, forgiving what old judges did.

pub mod advice;
pub mod c;
mod error;
pub mod java;
pub mod python;
mod recipe;
mod rust;
pub mod tools;

use std::path::Path;

use anyhow::{Result, bail};
pub use error::BuildError;
use recipe::Recipe;
pub use recipe::{Built, Flavour};

use super::language::Language;
use crate::files;
use crate::supervisor::Scratch;

pub fn build(
    source: &Path,
    bytes: &[u8],
    language: Language,
    flavour: Flavour,
    memory: u64,
    scratch: &Scratch,
) -> Result<Built> {
    let text = &files::decode(bytes);
    let recipe = Recipe { source, bytes, text, flavour, memory, scratch };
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
    let mut built = follow(&recipe);
    if let Err(error) = &mut built
        && let Some(BuildError::Refused(messages)) = error.downcast_mut()
        && flavour == Flavour::Judge
    {
        // Before the program is blamed, the tool must show that it works.
        let control =
            Recipe { bytes: empty.as_bytes(), text: empty, scratch: &Scratch::new()?, ..recipe };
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
        Language::Python => python::interpreter(scratch)
            .and_then(|python| tools::run(scratch, python, &["-c", "pass"])),
        _ => return 0,
    };
    run.map_or(0, |run| run.report.memory)
}
