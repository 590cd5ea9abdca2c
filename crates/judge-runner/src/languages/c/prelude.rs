//! What all the drafts of one program share: its headers and its other sources, compiled once.

use std::path::Path;

use super::compiler::{self, Compiler, Reading};
use super::dialects::{Dialect, Help};
use super::standards;
use crate::error::Result;
use crate::languages::order::{Checks, Flavour, Order};
use crate::languages::{Language, tools};
use crate::supervisor::{Launch, Scratch};
use crate::{files, pattern, text};

/// The headers, under two names. Precompiled headers serve only the options that they were made with,
/// and clang fails on others, so a sanitized draft takes the copy that has none.
const PRECOMPILED: &str = "prelude.h";
const PLAIN: &str = "plain.h";

/// Options that let as many variants through as can be, and report each error of the others.
const LENIENT_CLANG: [&str; 2] = ["-ferror-limit=0", "-fno-strict-return"];
const LENIENT_GCC: [&str; 2] = ["-fpermissive", "--param=cxx-max-namespaces-for-diagnostic-help=0"];

pub struct Prelude {
    compiler: Compiler,
    reading: Reading,
    lenience: [&'static str; 2],
    /// The objects of the other sources, and all else that a draft is linked with.
    linking: Vec<String>,
}

impl Prelude {
    /// Compiles the headers of the order's text, followed by `header`. If that fails, each draft's
    /// build says why.
    pub fn new(order: &Order, known: Option<&Reading>, header: &str) -> Result<Self> {
        let scratch = &order.site.scratch;
        let compiler = Compiler::new(order.project, order.site)?;
        let reading = match known {
            Some(reading) => reading.clone(),
            None => closest_reading(&compiler, order)?,
        };
        let lenience = if compiler.is_clang(scratch)? { LENIENT_CLANG } else { LENIENT_GCC };
        let linking = compiler.link_options(order, &reading.dialect);
        let mut prelude = Self { compiler, reading, lenience, linking };

        let (_, forced) = compiler::lay_out(order, &prelude.reading.dialect)?;
        let text = prelude.headers_of(order.text) + header;
        files::write(&scratch.path().join(PRECOMPILED), &text)?;
        files::write(&scratch.path().join(PLAIN), &text)?;
        let is_c = order.project.language() == Language::C;
        let kind = if is_c { "-xc-header" } else { "-xc++-header" };
        let options = prelude.options(Flavour::Unoptimized, scratch)?;
        let compile = |more: Vec<String>| {
            tools::run(scratch, &prelude.compiler.path, &[options.clone(), more].concat())
        };
        compile(vec![kind.into(), PRECOMPILED.into()])?;

        let mut objects = Vec::new();
        for (index, unit) in order.unit_paths().into_iter().enumerate() {
            let object = format!("unit{index}.o");
            compile(
                [forced.clone(), vec!["-c".into(), unit, "-o".into(), object.clone()]].concat(),
            )?;
            objects.push(object);
        }
        prelude.linking.splice(..0, objects);
        Ok(prelude)
    }

    /// The `#include` lines of the dialect's shims, and then those of `text`.
    fn headers_of(&self, text: &str) -> String {
        let shims = self.reading.dialect.forced.iter().map(|shim| format!("#include <{shim}>\n"));
        let text = self.adapted(text);
        let own = pattern!(r"(?m)^[ \t]*#[ \t]*include.*").find_iter(&text);
        shims.chain(own.map(|line| format!("{}\n", line.as_str()))).collect()
    }

    pub fn adapted(&self, text: &str) -> String {
        self.reading.dialect.mended(text)
    }

    fn options(&self, flavour: Flavour, scratch: &Scratch) -> Result<Vec<String>> {
        let mut options = self.compiler.options(self.reading.standard, flavour, scratch)?;
        options.extend(self.lenience.map(String::from));
        Ok(options)
    }

    /// Builds the `source` of a draft into a program beside it. `scratch` is where the prelude was made.
    pub fn build(&self, source: &Path, checks: Checks, scratch: &Scratch) -> Result<Launch> {
        let (flavour, headers) = match checks {
            Checks::None => (Flavour::Unoptimized, PRECOMPILED),
            Checks::Sanitizers => (Flavour::Sanitized, PLAIN),
        };
        let program = source.with_extension("");
        let mut arguments = self.options(flavour, scratch)?;
        arguments.extend(["-include".into(), headers.into(), source.display().to_string()]);
        arguments.extend(["-o".into(), program.display().to_string()]);
        arguments.extend(self.linking.iter().cloned());
        tools::compile_draft(scratch, &self.compiler.path, &arguments)?;
        Ok(Launch::of(&program, &[]))
    }
}

/// For a source that does not build: all help, and the likeliest standard that finds the fewest errors.
fn closest_reading(compiler: &Compiler, order: &Order) -> Result<Reading> {
    let scratch = &order.site.scratch;
    let dialect = Dialect::new(order.project, order.text, Help::ToBuild);
    let (source, forced) = compiler::lay_out(order, &dialect)?;
    // Every standard has refused the project's own text, so there one error cannot be bettered.
    let is_own_text = order.text.lines().eq(text::decode(&order.project.main().bytes).lines());
    let fewest_possible = usize::from(is_own_text);
    let mut closest = compiler.standards[0];
    let mut fewest = usize::MAX;
    for standard in standards::likeliest_first(compiler.standards, order.text) {
        let options = compiler.options(standard, Flavour::Unoptimized, scratch)?;
        let arguments = [options, forced.clone(), vec!["-fsyntax-only".into(), source.clone()]];
        let messages = tools::run(scratch, &compiler.path, &arguments.concat())?.errors;
        let errors = messages.matches("error: ").count();
        if errors < fewest && !standards::is_unknown(&messages) {
            closest = standard;
            fewest = errors;
        }
        if fewest <= fewest_possible {
            break;
        }
    }
    Ok(Reading { standard: closest, dialect })
}
