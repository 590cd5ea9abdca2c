//! Builds a source in a scratch folder, under a fixed name, forgiving what old judges did.

use grid_messages::{phrase, tr};

use super::{Language, Project, SourceFile, advice, c, java, python, rust};
use crate::error::{Result, RunError};
use crate::program::{Flavour, Note};
use crate::sandbox::Stage;
use crate::supervisor::{Job, Launch, Limits, MIB, Scratch};
use crate::{pattern, text};

/// Bytes. A compiler that has run out of room has removed its files again.
const ROOM_TO_BUILD: usize = 16 << 20;

/// What to build, and how.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub project: &'a Project,
    /// The other sources to compile with it, by their paths in the scratch folder.
    pub units: &'a [String],
    pub text: &'a str,
    pub flavour: Flavour,
    /// The limit in bytes. As on real judges, the stack may take all of it.
    pub memory: u64,
    pub scratch: &'a Scratch,
}

pub struct Built {
    pub launch: Launch,
    pub notes: Vec<Note>,
    /// Bytes over the limit that are allowed for a runtime which enforces the limit itself.
    pub headroom: u64,
}

impl From<Launch> for Built {
    fn from(launch: Launch) -> Self {
        Self { launch, notes: Vec::new(), headroom: 0 }
    }
}

pub fn build(project: &Project, flavour: Flavour, memory: u64, scratch: &Scratch) -> Result<Built> {
    let follow: fn(&Recipe) -> _ = match project.language() {
        Language::C | Language::Cpp => c::build,
        Language::Java => java::build,
        Language::Python => python::build,
        Language::Pascal => return Err(RunError::Refused(tr!("pascal"))),
        Language::Rust | Language::Unknown => rust::build,
    };
    let text = &text::decode(&project.main().bytes);
    let recipe = Recipe { project, units: &[], text, flavour, memory, scratch };
    let messages = match first_that_builds(project.unit_sets(), |set| {
        let units: Vec<_> = set.iter().map(|unit| unit.place().display().to_string()).collect();
        follow(&Recipe { units: &units, ..recipe })
    }) {
        Err(RunError::Refused(messages)) if flavour == Flavour::Judge => messages,
        // One that ran away would only do so again in another way.
        Err(error @ RunError::Failed(..)) => return Err(RunError::Refused(error.to_string())),
        built => return built,
    };

    scratch.check_room(ROOM_TO_BUILD)?;
    let advice = advice::on(project.language(), &messages, text);
    // A compiler quotes the lines that it refuses.
    let quotes_guess = messages.lines().skip(1).any(|line| {
        let code = line.split_once(" | ").map_or(line, |(_, code)| code);
        !code.is_ascii() && text.contains(code.trim())
    });
    let guess = match project.guessed_encoding() {
        Some(encoding) if quotes_guess => Some(tr!("read-as", encoding = encoding.name())),
        _ => None,
    };
    let lines = advice.into_iter().chain(guess).chain([with_own_names(&messages, project.main())]);
    Err(RunError::Refused(lines.collect::<Vec<_>>().join("\n")))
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

/// Tries each of the `ways` until one is not refused. If all are, the refusal is the first one's.
pub fn first_that_builds<W, T>(
    ways: impl IntoIterator<Item = W>,
    attempt: impl Fn(W) -> Result<T>,
) -> Result<T> {
    let mut first = None;
    for way in ways {
        match attempt(way) {
            Err(RunError::Refused(messages)) => first = first.or(Some(messages)),
            built => return built,
        }
    }
    Err(RunError::Refused(first.unwrap_or_default()))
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
