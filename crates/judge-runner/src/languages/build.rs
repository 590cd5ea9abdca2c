//! Builds a source in any language, under a fixed name, and explains a refusal.

use grid_messages::{phrase, tr};

use super::order::{Built, Flavour, Order, Site, first_that_builds};
use super::{Language, Project, SourceFile, advice, c, java, python, rust};
use crate::error::{Result, RunError};
use crate::sandbox::Stage;
use crate::supervisor::{Job, Launch, Limits, MIB, Scratch};
use crate::{pattern, text};

/// A refusal counts only if so many bytes can still be written. A compiler that has run out of room
/// has removed its files again, so the disk need not look full.
const ROOM_TO_BUILD: usize = 16 << 20;

/// What a build has found out about its source by trying.
#[derive(Clone)]
pub struct Choices {
    /// The other sources that are compiled with it.
    pub(super) units: Vec<SourceFile>,
    /// For C and C++: the standard, and the help with its dialect.
    pub(super) reading: Option<c::Reading>,
}

/// Builds `project` with the `known` choices of an earlier build, or else with the first that work.
pub fn build(
    project: &Project,
    known: Option<&Choices>,
    flavour: Flavour,
    memory: u64,
    site: &Site,
) -> Result<(Built, Choices)> {
    let text = &text::decode(&project.main().bytes);
    let unit_sets = match known {
        Some(choices) => vec![choices.units.clone()],
        None => project.unit_sets(),
    };
    let built = first_that_builds(unit_sets, |units| {
        let order = Order { project, text, units: &units, flavour, memory, site };
        let (built, reading) = follow(&order, known.and_then(|choices| choices.reading.as_ref()))?;
        Ok((built, Choices { units, reading }))
    });
    match built {
        Err(RunError::Refused(messages)) if flavour == Flavour::Judge => {
            site.scratch.check_room(ROOM_TO_BUILD)?;
            Err(RunError::Refused(explained(&messages, project, text)))
        }
        // A compiler that has run past its limits would only do so again with other choices.
        Err(error @ RunError::Failed(..)) => Err(RunError::Refused(error.to_string())),
        built => built,
    }
}

fn follow(order: &Order, known: Option<&c::Reading>) -> Result<(Built, Option<c::Reading>)> {
    match order.project.language() {
        Language::C | Language::Cpp => {
            let (built, reading) = c::build(order, known)?;
            Ok((built, Some(reading)))
        }
        Language::Java => Ok((java::build(order)?, None)),
        Language::Python => Ok((python::build(order)?, None)),
        Language::Rust | Language::Unknown => Ok((rust::build(order)?, None)),
        Language::Pascal => Err(RunError::Refused(tr!("pascal"))),
    }
}

/// A compiler's `messages` on the `text` of a project's main source, after any advice on them.
fn explained(messages: &str, project: &Project, text: &str) -> String {
    let mut lines = Vec::new();
    lines.extend(advice::on(project.language(), messages, text));
    // A compiler quotes the lines that it refuses.
    let refuses_foreign_text = messages.lines().skip(1).any(|line| {
        let code = line.split_once(" | ").map_or(line, |(_, code)| code);
        !code.is_ascii() && text.contains(code.trim())
    });
    if refuses_foreign_text && let Some(encoding) = project.guessed_encoding() {
        lines.push(tr!("read-as", encoding = encoding.name()));
    }
    lines.push(with_own_names(messages, project.main()));
    lines.join("\n")
}

/// A compiler's `messages`, with the names that the user knows for those in the scratch folder.
fn with_own_names(messages: &str, main: &SourceFile) -> String {
    let name = text::inert(main.path.rsplit('/').next().unwrap_or_default());
    let fixed = pattern!(r#"(?m)^[\w$]+\.java\b|(^|[ "(])solution\.(?:c|cpp|py|rs)\b"#);
    let renamed = fixed.replace_all(messages, |found: &regex::Captures| {
        format!("{}{name}", found.get(1).map_or("", |before| before.as_str()))
    });
    pattern!(r"(?m)(^|from )parts[/\\]").replace_all(&renamed, "$1").into()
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
            stage: Stage::Run,
            limits: Limits::GENEROUS,
            stack: None,
            most_output: MIB,
        };
        Ok(scratch.run(&job, None, &[])?.succeeded(phrase!("runtime"))?.measured.memory)
    };
    match measure() {
        // A command may bring a runtime of its own.
        Err(_) if scratch.sandbox().is_none() => Ok(0),
        measured => measured,
    }
}
