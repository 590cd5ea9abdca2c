//! C and C++. All candidates share one translation unit: those in C++ each have a namespace, and
//! those in C their own names for all that they declare at file scope.

use std::collections::BTreeSet;

use crate::Result;

use super::Builder;
use crate::syntax::{Fit, Grammar, Role, Source, Splice, TokenKind, spliced};
use judge_runner::files;
use judge_runner::languages::c::{self, Compiler, Dialect, Help};
use judge_runner::languages::tools;
use judge_runner::pattern;
use judge_runner::{Ending, Launch, MIB, Scratch};
use judge_runner::{Flavour, Language, Project};

pub static CPP: Grammar = Grammar {
    comment_or_literal: || {
        pattern!(
            r#"//[^\n]*|(?s:/\*.*?\*/)|(?m:^[ \t]*#[ \t]*[eipu][^\n]*)|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')"#
        )
    },
    is_indented: false,
    keywords: "auto bool break case char class const constexpr continue default define do double else enum \
        extern false float for if inline int long namespace new operator private public register return short \
        signed sizeof static struct switch template this true typedef typename union unsigned using void while",
    confusions: &[
        "break continue return",
        "true false",
        "if while",
        "min max",
        "bool char int",
        "puts printf",
        "front back",
    ],
    terminator: ";",
    truths: ["false", "true"],
    not: "!",
    idioms: &[
        (Fit::Alone, "getchar()"),
        (Fit::Number, "$++"),
        (Fit::Number, "$--"),
        (Fit::Number, "if ($ == 0) break"),
        (Fit::Number, "if ($ < 0) return"),
        (Fit::Number, "if ($ < 0) return 0"),
        (Fit::Flag, "if ($) return"),
        (Fit::Array, "memset($, 0, sizeof($))"),
        (Fit::Array, "memset($, -1, sizeof($))"),
        (Fit::Object, "$.clear()"),
        (Fit::Object, "$.pop()"),
    ],
};

pub static C: Grammar = Grammar {
    keywords: "bool break case char const continue default define do double else enum extern false float for if \
        inline int long register return short signed sizeof static struct switch true typedef union unsigned void while",
    ..CPP
};

pub struct SharedUnit {
    language: Language,
    compiler: Compiler,
    dialect: Dialect,
    /// Holds the shims, and the source's headers with the driver, precompiled.
    home: Scratch,
    options: Vec<String>,
}

impl SharedUnit {
    pub fn new(project: &Project, source: &Source, home: Scratch) -> Result<Self> {
        let dialect = Dialect::new(project, &source.text, Help::ToBuild);
        let (language, compiler) = (project.language(), Compiler::new(project, &dialect, &home)?);
        let mended = dialect.mended(&source.text);
        let headers =
            pattern!(r"(?m)^[ \t]*#[ \t]*include.*").find_iter(&mended).map(|line| line.as_str());
        let prelude: Vec<_> = headers.chain([include_str!("../../drivers/driver.h")]).collect();
        // The forced shims come first, so they are part of what is precompiled.
        let forced = dialect.forced.iter().map(|shim| format!("#include <{shim}>\n"));
        files::write(
            &home.path().join("prelude.h"),
            forced.collect::<String>() + &prelude.join("\n"),
        )?;

        let is_clang = tools::run(&home, &compiler.path, &["--version"])?.output.contains("clang");
        let own = if is_clang {
            "-ferror-limit=0 -fno-strict-return"
        } else {
            "-fpermissive --param=cxx-max-namespaces-for-diagnostic-help=0"
        };
        let needs_gets =
            language == Language::Cpp && pattern!(r"\bgets\s*\(").is_match(&source.text);
        // C++14 has dropped `gets`.
        let has_gets =
            compiler.standards.iter().position(|&(standard, _)| standard.ends_with("++11"));
        let standards = &compiler.standards[if needs_gets { has_gets.unwrap_or(0) } else { 0 }..];
        let mut unit = Self { language, compiler, dialect, home, options: Vec::new() };
        for &(standard, _) in standards {
            unit.options = standard.split(' ').chain(own.split(' ')).map(Into::into).collect();
            let header = if language == Language::C { "-xc-header" } else { "-xc++-header" };
            if !c::lacks_standard(
                &unit.compile(Flavour::Unoptimized, &[header, "prelude.h"])?.unwrap_or_default(),
            ) {
                break;
            }
        }
        Ok(unit)
    }

    /// Returns the compiler's messages if it fails.
    fn compile(&self, flavour: Flavour, more: &[&str]) -> Result<Option<String>> {
        let options = self.options.iter().chain(&self.compiler.options).map(String::as_str);
        let arguments: Vec<_> = options
            .chain(self.compiler.flavour_options(flavour, &self.home)?.split(' '))
            .chain(more.iter().copied())
            .collect();
        let run = tools::run(&self.home, &self.compiler.path, &arguments)?;
        Ok((run.measured.ending != Ending::Exit(0)).then_some(run.errors))
    }

    /// The candidate's code, and the expression that runs it.
    fn isolated(&self, index: usize, source: &Source) -> (String, String) {
        let names = if self.language == Language::C { file_scope(source) } else { BTreeSet::new() };
        let is_main = |at| matches!(source.word(at), "main" | "_tmain");
        let renamed =
            (0..source.tokens.len()).filter(|&at| is_main(at) || names.contains(source.word(at)));
        let name = |at| {
            if is_main(at) {
                format!("main_{index}")
            } else {
                format!("{}_{index}", source.word(at))
            }
        };
        let mut splices: Vec<Splice> =
            renamed.map(|at| (source.span(at..at + 1), name(at))).collect();
        splices.extend(source.ticks("DRIVER_TICK;"));

        let main = source
            .statements
            .iter()
            .find(|one| one.role == Role::Function && one.head.clone().any(is_main));
        let is_void = main.is_some_and(|main| source.word(main.head.start) == "void");
        // Only `main` may end without a `return`.
        let end = main.filter(|_| !is_void).map(|main| source.tokens[main.end - 1].span.start);
        splices.extend(end.map(|end| (end..end, "return 0;".into())));
        let text = spliced(&source.text, &splices).unwrap_or_default();
        let mut text =
            pattern!(r"(?m)^[ \t]*#[ \t]*(include|pragma).*").replace_all(&text, "").into_owned();
        for found in pattern!(r"#\s*define\s+(\w+)").captures_iter(&source.text) {
            text = text + "\n#undef " + &found[1];
        }
        let (text, scope) = match self.language {
            Language::C => (text, String::new()),
            _ => (format!("namespace c{index} {{ \n{text}\n}}"), format!("c{index}::")),
        };
        let call = format!("((int (*)(int, char **)){scope}main_{index})(1, driver_words)");
        (text, if is_void { call + ", 0" } else { call })
    }
}

impl Builder for SharedUnit {
    fn can_rerun(&self) -> bool {
        false
    }

    fn build(
        &self,
        candidates: &[&Source],
        is_sanitized: bool,
        folder: &Scratch,
    ) -> Result<Result<Launch, String>> {
        let (mut unit, mut cases) = (Vec::new(), Vec::new());
        for (index, source) in candidates.iter().enumerate() {
            let (text, call) = self
                .isolated(index, &Source::new(source.grammar, self.dialect.mended(&source.text)));
            // The padding takes what a candidate writes past its arrays.
            unit.push(format!(
                "#line 1 \"c{index}\"\nchar driver_padding_{index}[4096] = {{0}};\n{text}\n"
            ));
            cases.push(format!("#line 1 \"c{index}\"\ncase {index}: return {call};\n"));
        }
        let unit = format!(
            "{}#line 1 \"driver\"\n#undef main\n\
             static char driver_name[] = \"solution\", *driver_words[] = {{driver_name, 0}};\n\
             static int driver_enter(int index) {{ switch (index) {{\n{}}} return 1; }}\n\
             int main(void) {{ return driver_run(driver_enter); }}\n",
            unit.concat(),
            cases.concat()
        );
        let [path, program] =
            [if self.language == Language::C { "all.c" } else { "all.cpp" }, "all"]
                .map(|name| folder.path().join(name));
        files::write(&path, unit)?;

        let (linking, names) =
            (c::link_options(8 * MIB), [&path, &program].map(|path| path.to_string_lossy()));
        // A precompiled header serves only the options that it was made with.
        let prelude = if is_sanitized { "plain.h" } else { "prelude.h" };
        if is_sanitized {
            files::write(
                &folder.path().join(prelude),
                files::read(&self.home.path().join("prelude.h"))?,
            )?;
        }
        let prelude = if is_sanitized { folder.path().join(prelude) } else { prelude.into() };
        let prelude = prelude.to_string_lossy();
        let mut arguments = vec!["-include", &prelude, &names[0], "-o", &names[1]];
        arguments.extend(&self.dialect.linking);
        arguments.extend(self.compiler.linking.iter().chain(&linking).map(String::as_str));
        let errors = self.compile(
            if is_sanitized { Flavour::Sanitized } else { Flavour::Unoptimized },
            &arguments,
        )?;
        // Once an error has ended a function early, those that follow are no one's own.
        let lost_its_place = pattern!(r"expected .\}. |extraneous closing brace");
        let trusted =
            |errors: String| Err(lost_its_place.split(&errors).next().unwrap_or_default().into());
        Ok(errors.map_or_else(|| Ok(Launch::of(&program, &[])), trusted))
    }
}

/// The names that a C source declares outside its functions, the constants of its enums included.
fn file_scope(source: &Source) -> BTreeSet<&str> {
    let outermost = || source.outermost(0..source.tokens.len());
    let is_declared = |&at: &usize| {
        matches!(source.word(at + 1), "(" | "[" | "=" | "," | ";" | "{" | "}")
            && source.before(at) != "="
    };
    let is_enum = |&at: &usize| {
        source.word(at) == "{"
            && [source.before(at), source.before(at.wrapping_sub(1))].contains(&"enum")
    };
    let constants = outermost().filter(is_enum).flat_map(|open| open..source.skip(open));
    let in_directive = |at: &usize| {
        source.statements.iter().any(|one| one.role == Role::Label && one.head.contains(at))
    };
    let names = outermost().filter(|at| !in_directive(at)).chain(constants).filter(is_declared);
    names.filter(|&at| source.is(at, TokenKind::Name)).map(|at| source.word(at)).collect()
}
