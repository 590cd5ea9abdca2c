//! C and C++, as today's compilers take them, or else as Visual C++ and Dev-C++ did.

use std::borrow::Cow;
use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use grid_messages::tr;

use crate::error::{Result, RunError};

use super::build::{Built, Recipe};
use super::{Language, Project, advice, lints, missing_imports, tools};
use crate::files;
use crate::pattern;
use crate::program::{Flavour, Note, NoteKind};
use crate::supervisor::{Launch, MIB, Scratch};

macro_rules! shim {
    ($name:literal) => {
        include_str!(concat!("../../shims/", $name))
    };
}

/// Each header under all its names. They are looked for last, so a real one wins.
const SHIMS: [(&[&str], &str); 13] = [
    (&["stdafx.h", "StdAfx.h", "Stdafx.h", "pch.h"], shim!("stdafx.h")),
    (&["tchar.h"], shim!("tchar.h")),
    (&["conio.h"], shim!("conio.h")),
    (&["windows.h", "Windows.h"], shim!("windows.h")),
    (&["iostream.h", "fstream.h", "iomanip.h"], shim!("iostream.h")),
    (&["SDKDDKVer.h", "targetver.h", "process.h"], ""),
    (&["bits/stdc++.h"], shim!("stdc++.h")),
    (&["no_dialog.c"], shim!("no_dialog.h")),
    (&["tmpfile.c"], shim!("tmpfile.h")),
    (&["checks.c"], shim!("checks.h")),
    (&["int64.h"], shim!("int64.h")),
    (&["secure_crt.h"], shim!("secure_crt.h")),
    (&["void_main.h"], shim!("void_main.h")),
];

pub(super) const C_COMPILERS: [&str; 3] = ["gcc", "cc", "clang"];
pub(super) const CPP_COMPILERS: [&str; 3] = ["g++", "c++", "clang++"];

/// The options of each attempt, and whether they are older than judges now use.
pub type Standards = &'static [(&'static str, bool)];

const C: Standards = &[("-std=gnu11", false), ("-std=gnu89", true), ("-std=gnu2x", false)];
const CPP: Standards = &[
    ("-std=gnu++17", false),
    ("-std=gnu++11", true),
    ("-std=gnu++98", true),
    ("-std=gnu++20", false),
    // Old compilers' headers brought in these others.
    (
        "-std=gnu++98 -fpermissive -include cstdio -include cstdlib -include cstring -include algorithm",
        true,
    ),
];

/// Since gcc 14 and clang 16 these are errors in C, which judges' compilers let pass.
const OLD_C: &str = "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-error=return-type";

/// A compiler, and how it is to take one source.
pub struct Compiler {
    /// Where it is installed.
    pub path: PathBuf,
    /// All but the standard, the flavour, the forced shims and the files.
    pub options: Vec<String>,
    /// The shims that the source needs and does not include.
    pub forced: Vec<&'static str>,
    /// In the order in which they are tried.
    pub standards: Standards,
}

impl Compiler {
    /// Finds the compiler, and writes the shims and a project's files into `scratch`, where it must be run.
    pub fn new(project: &Project, text: &str, scratch: &Scratch) -> Result<Self> {
        let (names, standards, lenience) = match project.language() {
            Language::C => (C_COMPILERS, C, OLD_C),
            _ => (CPP_COMPILERS, CPP, ""),
        };
        for (names, text) in SHIMS {
            names.iter().try_for_each(|name| {
                files::write(&scratch.path().join("shims").join(name), text)
            })?;
        }
        let folders = project.lay_out(scratch.path(), modernised)?;
        let beside = folders.iter().map(|folder| format!("-iquote{}", folder.display()));
        // It is searched for names in angle brackets too, as a checker's `<testlib.h>` may be.
        let own = project.folder.iter().filter(|_| scratch.sandbox().is_none());
        let beside = beside.chain(own.map(|folder| format!("-idirafter{}", folder.display())));
        // On Arm, `char` is unsigned, and never equals `EOF`.
        let words = ["-DONLINE_JUDGE", "-fsigned-char", "-idirafter", "shims"]
            .into_iter()
            .chain(lenience.split_whitespace());
        let options = words.map(Into::into).chain(beside);
        Ok(Self {
            path: tools::find(&names)?,
            options: options.collect(),
            forced: forced_shims(text),
            standards,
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

/// The source, less what no header can mend. Its lines stay where they are.
pub fn modernised(text: &str) -> String {
    let text =
        pattern!(r#"\bsystem[ \t]*\([ \t]*"(?i:pause)"[ \t]*\)"#).replace_all(text, "(void)0");
    let untyped_main =
        pattern!(r"(?m)(\A|[;}>]\s*^|^//.*\s*^|\*/\s*^)([ \t]*main[ \t]*\([^;{}]*\{)");
    untyped_main
        .replace(&text, "${1}int $2")
        .replace("%I64", "%ll")
        .replace("std::(void)0", "(void)0")
}

pub(super) fn build(recipe: &Recipe) -> Result<Built> {
    let Recipe { project, units, text, scratch, .. } = *recipe;
    let name = if project.language() == Language::C { "solution.c" } else { "solution.cpp" };
    fs::write(scratch.path().join(name), modernised(text))?;
    let (compiler, linking) = (Compiler::new(project, text, scratch)?, link_options(recipe.memory));
    let mut common: Vec<_> =
        compiler.flavour_options(recipe.flavour, scratch)?.split(' ').collect();
    common.extend(compiler.options.iter().map(String::as_str).chain([name, "-o", "solution"]));
    common.extend(units.iter().map(String::as_str));
    if text.contains("tmpfile") && scratch.sandbox().is_some_and(|sandbox| !sandbox.has_own_root())
    {
        common.push("shims/tmpfile.c");
    }
    common.extend(compiler.forced.iter().flat_map(|shim| ["-include", shim]));
    common.extend(linking.iter().map(String::as_str));

    // The first refusal of the source itself, and the last of a standard that the compiler lacks.
    let (mut refused, mut unsupported) = (None, String::new());
    let headers = scratch.headers.as_ref().filter(|_| text.contains("bits/stdc++.h"));
    let mut headers = headers.map(|headers| format!("-isystem{}", headers.folder().display()));
    for &(standard, is_old) in compiler.standards {
        let compile = |more: Option<&str>| {
            let arguments = standard.split(' ').chain(more).chain(common.iter().copied());
            tools::compile(scratch, &compiler.path, &arguments.collect::<Vec<_>>())
        };
        // A refusal never rests on the compiled headers, nor does it name them.
        let quick = headers.take().and_then(|option| compile(Some(&option)).ok());
        match quick.map_or_else(|| compile(None), Ok) {
            Ok(warnings) => {
                let newer = refused.filter(|_| is_old);
                let dialect =
                    dialect(text, standard, newer).map(|text| Note::new(NoteKind::Dialect, text));
                let notes = dialect
                    .into_iter()
                    .chain(lints::of(text, &warnings))
                    .chain(lints::kinds(&warnings))
                    .collect();
                return Ok(Built {
                    notes,
                    ..Launch::of(&scratch.path().join("solution"), &[]).into()
                });
            }
            Err(RunError::Refused(messages)) if lacks_standard(&messages) => unsupported = messages,
            Err(RunError::Refused(messages)) => refused = refused.or(Some((standard, messages))),
            Err(other) => return Err(other),
        }
    }
    Err(RunError::Refused(refused.map_or(unsupported, |(_, messages)| messages)))
}

/// Whether the compiler's `messages` are about its `-std` option.
pub fn lacks_standard(messages: &str) -> bool {
    pattern!(r"(unrecognized|invalid value).*-std=").is_match(messages)
}

/// `newer` is the standard that refused a source which an old `standard` took, and its messages.
fn dialect(text: &str, standard: &str, newer: Option<(&str, String)>) -> Option<String> {
    if forced_shims(text).contains(&"void_main.h") {
        return Some(tr!("void-main"));
    }
    let (newer, messages) = newer?;
    let imports = missing_imports(Language::Cpp, text, &messages);
    if standard.contains("-include") && !imports.is_empty() {
        return Some(tr!("lacks-imports-today", lines = advice::quoted(&imports)));
    }
    Some(tr!("old-standard", standard, newer))
}

/// With a blank for each comment and each literal.
pub(super) fn bare_code(text: &str) -> Cow<'_, str> {
    pattern!(r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#)
        .replace_all(text, " ")
}

/// The shims for what the source uses with no `#include`, and does not define itself.
fn forced_shims(text: &str) -> Vec<&'static str> {
    let code = bare_code(text);
    let uses_int64 = pattern!(r"\b__?int64\b").is_match(&code);
    [
        ("int64.h", uses_int64 && !pattern!(r"\b__?int64\s*[;=]").is_match(&code)),
        ("secure_crt.h", pattern!(r"\b([fs]?scanf|printf|gets|strcpy)_s\b").is_match(&code)),
        ("void_main.h", pattern!(r"\bvoid\s+(_t)?main\s*\(").is_match(&code)),
    ]
    .into_iter()
    .filter_map(|(shim, is_needed)| is_needed.then_some(shim))
    .collect()
}
