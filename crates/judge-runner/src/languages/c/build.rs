//! Builds a source with the first standard, and the least help, that the compiler takes it with.

use grid_messages::tr;

use super::compiler::{self, Compiler, Reading};
use super::dialects::{Dialect, Help};
use super::standards::{self, Standard};
use crate::error::{Result, RunError};
use crate::languages::note::{Note, NoteKind};
use crate::languages::order::{Built, Flavour, Order};
use crate::languages::{Language, advice, lints, tools};
use crate::supervisor::Launch;

/// A standard's refusal of a source, even with all help.
struct Refusal {
    standard: Standard,
    messages: String,
}

/// Builds with the `known` reading, or else finds one.
pub fn build(order: &Order, known: Option<&Reading>) -> Result<(Built, Reading)> {
    let compiler = Compiler::new(order.project, order.site)?;
    if let (Some(strict), Flavour::Judge) = (&compiler.strict_options, order.flavour) {
        // Whether it builds is for the course's own command to say. Our `-O2` and `-Wall` would add
        // warnings to that, and our lenience would hide some.
        compile(&compiler, order, &Dialect::default(), strict.clone())?;
    }
    let Some(reading) = known else { return search(&compiler, order) };
    let warnings = attempt_quickly(&compiler, order, reading)?;
    Ok((built(order, None, &warnings), reading.clone()))
}

fn search(compiler: &Compiler, order: &Order) -> Result<(Built, Reading)> {
    let most_helped = Dialect::new(order.project, order.text, Help::ToBuild);
    let mut dialects = vec![Dialect::new(order.project, order.text, Help::ToRun)];
    for dialect in [most_helped.clone(), Dialect::default()] {
        if !dialects.contains(&dialect) {
            dialects.push(dialect);
        }
    }
    let readings = compiler.standards.iter().flat_map(|&standard| {
        dialects.iter().map(move |dialect| Reading { standard, dialect: dialect.clone() })
    });

    let mut first_refusal = None;
    let mut on_unknown_standard = String::new();
    for (index, reading) in readings.enumerate() {
        // The precompiled headers serve only the first standard.
        let attempt = if index == 0 { attempt_quickly } else { attempt };
        match attempt(compiler, order, &reading) {
            Ok(warnings) => {
                let remark = remark_on(&reading, order.text, first_refusal);
                return Ok((built(order, remark, &warnings), reading));
            }
            Err(RunError::Refused(messages)) if standards::is_unknown(&messages) => {
                on_unknown_standard = messages;
            }
            // The refusal to show is of nothing that we would forgive.
            Err(RunError::Refused(messages)) if reading.dialect == most_helped => {
                first_refusal.get_or_insert(Refusal { standard: reading.standard, messages });
            }
            Err(RunError::Refused(_)) => {}
            Err(other) => return Err(other),
        }
    }
    Err(RunError::Refused(first_refusal.map_or(on_unknown_standard, |refusal| refusal.messages)))
}

fn built(order: &Order, remark: Option<String>, warnings: &str) -> Built {
    let mut notes = Vec::new();
    if let Some(text) = remark {
        notes.push(Note::new(NoteKind::Dialect, text));
    }
    notes.extend(lints::of(order.text, warnings));
    notes.extend(lints::kinds(warnings));
    let launch = Launch::of(&order.site.scratch.path().join("solution"), &[]);
    Built { notes, ..launch.into() }
}

/// An [`attempt`] that first tries the precompiled headers. A refusal never rests on those, nor
/// does it name them.
fn attempt_quickly(compiler: &Compiler, order: &Order, reading: &Reading) -> Result<String> {
    if let Some(headers) = &order.site.headers
        && order.text.contains("bits/stdc++.h")
    {
        let mut options = vec![format!("-isystem{}", headers.display())];
        options.extend(compiler.options(reading.standard, order.flavour, &order.site.scratch)?);
        if let Ok(warnings) = compile(compiler, order, &reading.dialect, options) {
            return Ok(warnings);
        }
    }
    attempt(compiler, order, reading)
}

/// Builds with one `reading`, and returns the compiler's warnings.
fn attempt(compiler: &Compiler, order: &Order, reading: &Reading) -> Result<String> {
    let options = compiler.options(reading.standard, order.flavour, &order.site.scratch)?;
    compile(compiler, order, &reading.dialect, options)
}

fn compile(
    compiler: &Compiler,
    order: &Order,
    dialect: &Dialect,
    options: Vec<String>,
) -> Result<String> {
    let (source, forced) = compiler::lay_out(order, dialect)?;
    let mut arguments = options;
    arguments.extend([source, "-o".into(), "solution".into()]);
    arguments.extend(order.unit_paths());
    arguments.extend(forced);
    arguments.extend(compiler.link_options(order, dialect));
    tools::compile(&order.site.scratch, &compiler.path, &arguments)
}

/// What the user should know of the `reading` that has built their `text`, after a `refusal` by
/// another standard.
fn remark_on(reading: &Reading, text: &str, refusal: Option<Refusal>) -> Option<String> {
    if reading.dialect.has_void_main() {
        return Some(tr!("void-main"));
    }
    let refusal = refusal?;
    let standard = reading.standard;
    if !standard.is_old {
        return None;
    }
    let imports = advice::missing_imports(Language::Cpp, text, &refusal.messages);
    if standard.options.contains("-include") && !imports.is_empty() {
        return Some(tr!("lacks-imports-today", lines = advice::quoted(&imports)));
    }
    Some(tr!("old-standard", standard = standard.options, newer = refusal.standard.options))
}
