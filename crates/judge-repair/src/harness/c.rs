//! C and C++. All candidates share one translation unit: those in C++ each have a namespace, and
//! those in C their own names for all that they declare at file scope.

use std::collections::BTreeSet;

use judge_runner::{Language, pattern};

use super::{Joined, ticks};
use crate::syntax::{Role, Source, Span, Token, spliced};

/// The driver is compiled once, after the source's own headers.
pub const DRIVER: &str = include_str!("../../drivers/driver.h");
/// The program's own `main`.
const ENTRY: &str = include_str!("../../drivers/entry.h");
const MAINS: [&str; 2] = ["main", "_tmain"];
/// The bytes between two candidates' variables, which take what one writes past its arrays.
const PADDING: usize = 4096;

pub fn joined(candidates: &[&Source], language: Language) -> Joined {
    let mut definitions = Vec::new();
    let mut cases = Vec::new();
    for (index, source) in candidates.iter().enumerate() {
        let place = format!("#line 1 \"c{index}\"");
        let code = isolated(source, index);
        definitions
            .push(format!("{place}\nchar driver_padding_{index}[{PADDING}] = {{0}};\n{code}\n"));
        cases.push(format!("{place}\ncase {index}: return {};\n", call_of_main(source, index)));
    }
    let text = format!(
        "{}#line 1 \"driver\"\nstatic int driver_enter(int index) {{ switch (index) {{\n{}}} return 1; }}\n\
         #line 1 \"driver\"\n{ENTRY}",
        definitions.concat(),
        cases.concat()
    );
    let name = if language == Language::C { "all.c" } else { "all.cpp" };
    Joined { files: vec![(name.into(), text)], arguments: Vec::new() }
}

/// The code of the candidate at `index`, which takes fuel and clashes with no other.
fn isolated(source: &Source, index: usize) -> String {
    let is_c = source.grammar.language == Language::C;
    let own_names = if is_c { file_scope(source) } else { BTreeSet::new() };
    let mut splices = Vec::new();
    for token in source.tokens() {
        if token.is_any(&MAINS) {
            splices.push(token.replaced(format!("main_{index}")));
        } else if own_names.contains(token.text()) {
            splices.push(token.replaced(format!("{}_{index}", token.text())));
        }
    }
    splices.extend(ticks(source, "DRIVER_TICK;"));
    // Only a function that is really called `main` may end without a `return`.
    if let Some(main) = source.function_named_any(&MAINS).filter(|main| main.keyword() != "void") {
        splices.push(main.span().last().span().prefixed("return 0;"));
    }

    let text = spliced(&source.text, &splices).unwrap_or_default();
    let mut text =
        pattern!(r"(?m)^[ \t]*#[ \t]*(include|pragma).*").replace_all(&text, "").into_owned();
    for name in source.tokens().filter(|name| name.previous().is("define")) {
        text += "\n#undef ";
        text += name.text();
    }
    if is_c { text } else { format!("namespace c{index} {{ \n{text}\n}}") }
}

/// The expression that runs the candidate at `index`, and has its exit code.
fn call_of_main(source: &Source, index: usize) -> String {
    let is_c = source.grammar.language == Language::C;
    let main = if is_c { format!("main_{index}") } else { format!("c{index}::main_{index}") };
    let call = format!("((int (*)(int, char **)){main})(1, driver_words)");
    let is_void = source.function_named_any(&MAINS).is_some_and(|main| main.keyword() == "void");
    if is_void { format!("{call}, 0") } else { call }
}

/// The names that a C source declares outside its functions, the constants of its enums included.
fn file_scope(source: &Source) -> BTreeSet<&str> {
    let is_in_directive =
        |token: &Token| token.statement().is_some_and(|own| own.role() == Role::Label);
    let opens_enum = |brace: &Token| {
        brace.is("{") && (brace.previous().is("enum") || brace.previous().previous().is("enum"))
    };
    let is_declared = |name: &Token| {
        name.is_name()
            && name.next().is_any(&["(", "[", "=", ",", ";", "{", "}"])
            && !name.previous().is("=")
    };
    let outermost = source.span().outermost();
    let enums = outermost.clone().filter(opens_enum).filter_map(Token::inside);
    let names =
        outermost.filter(|token| !is_in_directive(token)).chain(enums.flat_map(Span::tokens));
    names.filter(is_declared).map(Token::text).collect()
}
