//! C and C++, as today's compilers take them, or else as Visual C++ and Dev-C++ did.

mod dialects;

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use grid_messages::tr;

pub(super) use self::dialects::bare_code;
pub use self::dialects::{Dialect, Help};
use super::build::{Built, Recipe};
use super::flags::Flag;
use super::{Language, Project, advice, lints, missing_imports, tools};
use crate::error::{Result, RunError};
use crate::program::{Flavour, Note, NoteKind};
use crate::supervisor::{Launch, MIB, Scratch};
use crate::{files, pattern};

pub(super) const C_COMPILERS: [&str; 3] = ["gcc", "cc", "clang"];
pub(super) const CPP_COMPILERS: [&str; 3] = ["g++", "c++", "clang++"];

/// The options of each attempt, and whether they are older than judges now use.
pub type Standards = &'static [(&'static str, bool)];

const C: Standards = &[("-std=gnu11", false), ("-std=gnu89", true), ("-std=gnu2x", false)];
const CPP: Standards = &[
    ("-std=gnu++17", false),
    ("-std=gnu++14", true),
    ("-std=gnu++11", true),
    ("-std=gnu++98", true),
    ("-std=gnu++20", false),
    ("-std=gnu++2b", false),
    // Old compilers' headers brought in these others.
    (
        "-std=gnu++98 -fpermissive -include cstdio -include cstdlib -include cstring -include algorithm",
        true,
    ),
];

/// Since gcc 14 and clang 16 these are errors in C, which judges' compilers let pass.
const OLD_C: &str = "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-error=return-type";

/// A compiler, and how it is to take one program.
pub struct Compiler {
    /// Where it is installed.
    pub path: PathBuf,
    /// All but the standard, the flavour, the dialect and the files. The user's come last.
    pub options: Vec<String>,
    /// The user's libraries and further sources.
    pub linking: Vec<String>,
    /// In the order in which they are tried.
    pub standards: Standards,
    /// If the user's flags make errors of warnings: those flags, with none of ours that bear on warnings.
    strict_options: Option<Vec<String>>,
}

impl Compiler {
    /// Finds the compiler, and writes the shims and a project's files into `scratch`, where it must be run.
    pub fn new(project: &Project, dialect: &Dialect, scratch: &Scratch) -> Result<Self> {
        let (names, standards, lenience) = match project.language() {
            Language::C => (C_COMPILERS, C, OLD_C),
            _ => (CPP_COMPILERS, CPP, ""),
        };
        dialects::lay_out_shims(scratch)?;
        let folders = project.lay_out(scratch.path(), &|text| dialect.mended(text))?;
        // On Arm, `char` is unsigned, and never equals `EOF`.
        let mut own =
            Vec::from(["-DONLINE_JUDGE", "-fsigned-char", "-idirafter", "shims"].map(String::from));
        own.extend(folders.iter().map(|folder| format!("-iquote{}", folder.display())));
        if let (Some(folder), None) = (&project.folder, scratch.sandbox()) {
            // It is searched for names in angle brackets too, as a checker's `<testlib.h>` may be.
            own.push(format!("-idirafter{}", folder.display()));
        }

        let flags = scratch.toolchains().flags.of(project.language());
        let words = |keep: fn(&Flag) -> bool| -> Vec<String> {
            flags.iter().filter(|flag| keep(flag)).flat_map(|flag| flag.words.clone()).collect()
        };
        let is_strict = flags.iter().any(|flag| flag.is_strict());
        let strict_options =
            is_strict.then(|| [own.clone(), words(|flag| !flag.is_for_linking)].concat());
        own.extend(lenience.split_whitespace().map(Into::into));
        own.extend(words(|flag| !flag.is_for_linking && !flag.is_strict()));
        let has_standard = flags.iter().any(|flag| flag.names_standard());
        Ok(Self {
            path: tools::find(&names)?,
            options: own,
            linking: words(|flag| flag.is_for_linking),
            standards: if has_standard { &standards[..1] } else { standards },
            strict_options,
        })
    }

    /// Its options for a `flavour`, parted by blanks.
    pub fn flavour_options(&self, flavour: Flavour, scratch: &Scratch) -> Result<&'static str> {
        const SANITIZERS: &str = "-static-libubsan -O0 -w -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
        /// `-Wp` hides them from the linker, which would look for their library.
        const OWN_CHECKS: &str = "-O0 -w -Wp,-fsanitize=bounds -Wp,-fsanitize=return -D_GLIBCXX_ASSERTIONS shims/checks.c";
        static CHECKS: OnceLock<&str> = OnceLock::new();
        let checks = || -> Result<&str> {
            if let Some(&known) = CHECKS.get() {
                return Ok(known);
            }
            let folder = scratch.inner()?;
            files::write(&folder.path().join("empty.c"), "int main(void) { return 0; }")?;
            // The first option spares each run the loading of a library. Only GCC has it.
            for options in [SANITIZERS, SANITIZERS.trim_start_matches("-static-libubsan ")] {
                let arguments: Vec<_> = options.split(' ').chain(["empty.c"]).collect();
                if tools::run(&folder, &self.path, &arguments)?.has_succeeded() {
                    return Ok(CHECKS.get_or_init(|| options));
                }
            }
            Ok(CHECKS.get_or_init(|| OWN_CHECKS))
        };
        Ok(match flavour {
            Flavour::Judge | Flavour::AmpleMemory => "-O2 -Wall -Wextra",
            Flavour::Unoptimized => "-O0 -w",
            Flavour::Sanitized => checks()?,
        })
    }
}

/// What a program needs in order to be linked, with `stack` bytes of stack.
pub fn link_options(stack: u64) -> Vec<String> {
    let own = if cfg!(windows) {
        // A static program cannot load the libraries of another MinGW on PATH.
        vec![stack_option(stack), "-static".into(), "shims/no_dialog.c".into()]
    } else {
        Vec::from_iter(cfg!(target_os = "macos").then(|| stack_option(stack)))
    };
    [own, vec!["-lm".into()]].concat()
}

/// For Windows and macOS, where the linker sets the size of the stack.
pub(super) fn stack_option(bytes: u64) -> String {
    /// A Mac refuses more, and a 32-bit program on Windows has no room for much more.
    const MOST: u64 = 512 * MIB;
    let bytes = bytes.min(MOST).next_multiple_of(MIB);
    if cfg!(windows) {
        format!("-Wl,--stack,{bytes}")
    } else {
        format!("-Wl,-stack_size,{bytes:#x}")
    }
}

pub(super) fn build(recipe: &Recipe) -> Result<Built> {
    let Recipe { project, text, scratch, .. } = *recipe;
    let compiler = Compiler::new(project, &Dialect::default(), scratch)?;
    if let (Some(options), Flavour::Judge) = (&compiler.strict_options, recipe.flavour) {
        // Whether it builds is for the course's own command to say. Our `-O2` and `-Wall` would add
        // warnings to it, and our lenience would hide some.
        let options: Vec<_> = options.iter().map(String::as_str).collect();
        compile(&compiler, recipe, &Dialect::default(), &options)?;
    }

    let flavour = compiler.flavour_options(recipe.flavour, scratch)?.split(' ');
    let own = compiler.options.iter().map(String::as_str);
    let options: Vec<_> = match recipe.flavour {
        Flavour::Judge | Flavour::AmpleMemory => flavour.chain(own).collect(),
        // An experiment must not be undone by the user's `-O2`.
        Flavour::Unoptimized | Flavour::Sanitized => own.chain(flavour).collect(),
    };
    // Its refusal is the one to show, as it is of nothing that we would forgive.
    let most_helped = Dialect::new(project, text, Help::ToBuild);
    let mut dialects = vec![Dialect::new(project, text, Help::ToRun)];
    for dialect in [most_helped.clone(), Dialect::default()] {
        if !dialects.contains(&dialect) {
            dialects.push(dialect);
        }
    }
    let headers = scratch.headers().filter(|_| text.contains("bits/stdc++.h"));
    let mut headers = headers.map(|headers| format!("-isystem{}", headers.folder().display()));

    // The first refusal of the source itself, and the last of a standard that the compiler lacks.
    let (mut refused, mut unsupported) = (None, String::new());
    for &(standard, is_old) in compiler.standards {
        for dialect in &dialects {
            let attempt = |more: Option<&str>| {
                let all: Vec<_> =
                    standard.split(' ').chain(more).chain(options.iter().copied()).collect();
                compile(&compiler, recipe, dialect, &all)
            };
            // A refusal never rests on the compiled headers, nor does it name them.
            let quick = headers.take().and_then(|option| attempt(Some(&option)).ok());
            match quick.map_or_else(|| attempt(None), Ok) {
                Ok(warnings) => {
                    let newer = if is_old { refused } else { None };
                    let remark = remark_on(dialect, text, standard, newer);
                    let mut notes =
                        Vec::from_iter(remark.map(|text| Note::new(NoteKind::Dialect, text)));
                    notes.extend(lints::of(text, &warnings));
                    notes.extend(lints::kinds(&warnings));
                    return Ok(Built {
                        notes,
                        ..Launch::of(&scratch.path().join("solution"), &[]).into()
                    });
                }
                Err(RunError::Refused(messages)) if lacks_standard(&messages) => {
                    unsupported = messages;
                }
                Err(RunError::Refused(messages)) if *dialect == most_helped => {
                    refused.get_or_insert((standard, messages));
                }
                Err(RunError::Refused(_)) => {}
                Err(other) => return Err(other),
            }
        }
    }
    Err(RunError::Refused(refused.map_or(unsupported, |(_, messages)| messages)))
}

/// One attempt, which returns the compiler's warnings.
fn compile(
    compiler: &Compiler,
    recipe: &Recipe,
    dialect: &Dialect,
    options: &[&str],
) -> Result<String> {
    let Recipe { project, units, text, scratch, .. } = *recipe;
    let name = if project.language() == Language::C { "solution.c" } else { "solution.cpp" };
    fs::write(scratch.path().join(name), dialect.mended(text))?;
    project.lay_out(scratch.path(), &|text| dialect.mended(text))?;

    let mut arguments = [options, &[name, "-o", "solution"]].concat();
    arguments.extend(units.iter().map(String::as_str));
    arguments.extend(dialect.forced.iter().flat_map(|shim| ["-include", shim]));
    arguments.extend(&dialect.linking);
    if text.contains("tmpfile") && scratch.sandbox().is_some_and(|sandbox| !sandbox.has_own_root())
    {
        arguments.push("shims/tmpfile.c");
    }
    let linking = link_options(recipe.memory);
    arguments.extend(compiler.linking.iter().chain(&linking).map(String::as_str));
    tools::compile(scratch, &compiler.path, &arguments)
}

/// Whether the compiler's `messages` are about its `-std` option.
pub fn lacks_standard(messages: &str) -> bool {
    pattern!(r"(unrecognized|invalid value).*-std=").is_match(messages)
}

/// `newer` is the standard that refused a source which an old `standard` took, and its messages.
fn remark_on(
    dialect: &Dialect,
    text: &str,
    standard: &str,
    newer: Option<(&str, String)>,
) -> Option<String> {
    if dialect.has_void_main() {
        return Some(tr!("void-main"));
    }
    let (newer, messages) = newer?;
    let imports = missing_imports(Language::Cpp, text, &messages);
    if standard.contains("-include") && !imports.is_empty() {
        return Some(tr!("lacks-imports-today", lines = advice::quoted(&imports)));
    }
    Some(tr!("old-standard", standard, newer))
}
