//! The compiler of C or C++, and the options that it is given.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::dialects::{self, Dialect};
use super::standards::{self, Standard};
use crate::error::Result;
use crate::files;
use crate::languages::flags::Flag;
use crate::languages::order::{Flavour, Order, Site};
use crate::languages::{Language, Project, tools};
use crate::supervisor::{MIB, Scratch};

pub const C_COMPILERS: [&str; 3] = ["gcc", "cc", "clang"];
pub const CPP_COMPILERS: [&str; 3] = ["g++", "c++", "clang++"];

/// Since gcc 14 and clang 16 these are errors in C, which judges' compilers let pass.
const OLD_C: &str = "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-error=return-type";

/// One way to read a source.
#[derive(Clone)]
pub struct Reading {
    pub(super) standard: Standard,
    pub(super) dialect: Dialect,
}

/// A compiler, and how it is to take one program.
pub struct Compiler {
    pub path: PathBuf,
    /// All options but those of the standard, the flavour and the dialect. The user's come last.
    options: Vec<String>,
    /// The user's libraries and further sources.
    linking: Vec<String>,
    /// In the order in which they are tried.
    pub standards: &'static [Standard],
    /// If the user's flags make errors of warnings: those flags, with none of ours that bear on warnings.
    pub strict_options: Option<Vec<String>>,
}

impl Compiler {
    /// Finds the compiler, and writes the shims and the project's files into the `site`, where it must be run.
    pub fn new(project: &Project, site: &Site) -> Result<Self> {
        let scratch = &site.scratch;
        let (names, standards, lenience) = match project.language() {
            Language::C => (C_COMPILERS, standards::C, OLD_C),
            _ => (CPP_COMPILERS, standards::CPP, ""),
        };
        dialects::lay_out_shims(scratch)?;
        let folders = project.lay_out(scratch.path(), &str::to_owned)?;
        // On Arm, `char` is unsigned, and never equals `EOF`.
        let mut own =
            Vec::from(["-DONLINE_JUDGE", "-fsigned-char", "-idirafter", "shims"].map(String::from));
        own.extend(folders.iter().map(|folder| format!("-iquote{}", folder.display())));
        if let (Some(folder), None) = (&project.folder, scratch.sandbox()) {
            // This folder serves names in angle brackets too, as a checker's `<testlib.h>` may be.
            own.push(format!("-idirafter{}", folder.display()));
        }

        let flags = site.toolchains.flags.of(project.language());
        let words = |keep: fn(&Flag) -> bool| -> Vec<String> {
            flags.iter().filter(|flag| keep(flag)).flat_map(|flag| flag.words.clone()).collect()
        };
        let mut strict_options = None;
        if flags.iter().any(|flag| flag.is_strict()) {
            strict_options = Some([own.clone(), words(|flag| !flag.is_for_linking)].concat());
        }
        own.extend(lenience.split_whitespace().map(Into::into));
        own.extend(words(|flag| !flag.is_for_linking && !flag.is_strict()));
        // The user's own `-std` overrides each of ours, so one attempt is enough.
        let has_standard = flags.iter().any(|flag| flag.names_standard());
        Ok(Self {
            path: tools::find(&names)?,
            options: own,
            linking: words(|flag| flag.is_for_linking),
            standards: if has_standard { &standards[..1] } else { standards },
            strict_options,
        })
    }

    pub fn is_clang(&self, scratch: &Scratch) -> Result<bool> {
        Ok(tools::run(scratch, &self.path, &["--version"])?.output.contains("clang"))
    }

    /// The options for a `standard` and a `flavour`, with the user's.
    pub fn options(
        &self,
        standard: Standard,
        flavour: Flavour,
        scratch: &Scratch,
    ) -> Result<Vec<String>> {
        let words = |options: &str| options.split(' ').map(String::from).collect::<Vec<_>>();
        let standard = words(standard.options);
        let own = self.options.clone();
        // The user's `-O0` overrides the judge's `-O2`, but their `-O2` must not undo an experiment.
        Ok(match flavour {
            Flavour::Judge | Flavour::AmpleMemory => [standard, words("-O2 -Wall -Wextra"), own],
            Flavour::Unoptimized => [standard, own, words("-O0 -w")],
            Flavour::Sanitized => [standard, own, words(self.sanitizer_options(scratch)?)],
        }
        .concat())
    }

    /// The best checks that this compiler has. They are tried only once.
    fn sanitizer_options(&self, scratch: &Scratch) -> Result<&'static str> {
        /// The first option spares each run the loading of a library. Only GCC has it.
        const SANITIZERS: &str = "-static-libubsan -O0 -w -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
        /// `-Wp` hides the checks from the linker, which would look for their library.
        const OWN_CHECKS: &str = "-O0 -w -Wp,-fsanitize=bounds -Wp,-fsanitize=return -D_GLIBCXX_ASSERTIONS shims/checks.c";
        static BEST: OnceLock<&str> = OnceLock::new();
        if let Some(&known) = BEST.get() {
            return Ok(known);
        }
        let folder = scratch.inner()?;
        files::write(&folder.path().join("empty.c"), "int main(void) { return 0; }")?;
        for options in [SANITIZERS, SANITIZERS.trim_start_matches("-static-libubsan ")] {
            let arguments: Vec<_> = options.split(' ').chain(["empty.c"]).collect();
            if tools::run(&folder, &self.path, &arguments)?.has_succeeded() {
                return Ok(BEST.get_or_init(|| options));
            }
        }
        Ok(BEST.get_or_init(|| OWN_CHECKS))
    }

    /// What follows the program's sources: the shims that it is linked with, the libraries, and the
    /// size of its stack.
    pub fn link_options(&self, order: &Order, dialect: &Dialect) -> Vec<String> {
        let mut options: Vec<String> = dialect.linking.iter().map(|&word| word.into()).collect();
        let sandbox = order.site.scratch.sandbox();
        if order.text.contains("tmpfile") && sandbox.is_some_and(|sandbox| !sandbox.has_own_root())
        {
            options.push("shims/tmpfile.c".into());
        }
        options.extend(self.linking.iter().cloned());
        if cfg!(any(windows, target_os = "macos")) {
            options.push(stack_option(order.memory));
        }
        if cfg!(windows) {
            // A static program cannot load the libraries of another MinGW on PATH.
            options.extend(["-static".into(), "shims/no_dialog.c".into()]);
        }
        options.push("-lm".into());
        options
    }
}

/// Writes the program's files as the `dialect` needs them. Returns the name of the main source, and
/// the options that force the dialect's shims on each source.
pub fn lay_out(order: &Order, dialect: &Dialect) -> Result<(String, Vec<String>)> {
    let folder = order.site.scratch.path();
    let name = if order.project.language() == Language::C { "solution.c" } else { "solution.cpp" };
    files::write(&folder.join(name), dialect.mended(order.text))?;
    order.project.lay_out(folder, &|text| dialect.mended(text))?;
    let forced = dialect.forced.iter().flat_map(|&shim| ["-include".into(), shim.into()]);
    Ok((name.into(), forced.collect()))
}

/// For Windows and macOS, where the linker sets the size of the stack.
pub fn stack_option(bytes: u64) -> String {
    /// A Mac refuses more, and a 32-bit program on Windows has no room for much more.
    const MOST: u64 = 512 * MIB;
    let bytes = bytes.min(MOST).next_multiple_of(MIB);
    if cfg!(windows) {
        format!("-Wl,--stack,{bytes}")
    } else {
        format!("-Wl,-stack_size,{bytes:#x}")
    }
}
