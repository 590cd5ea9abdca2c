//! The cause and the cure, for the messages that old code gets from a new compiler.

use super::Language;
use crate::pattern;

/// Each line that brings in part of a library, and the names that are often used without it.
const CPP_HEADERS: &[(&str, &str)] = &[
    ("#include <cstdio>", "scanf printf puts getchar putchar EOF stdin"),
    ("#include <cstring>", "memset memcpy strlen strcmp strcpy strchr"),
    ("#include <cstdlib>", "abs exit malloc atoi"),
    ("#include <cmath>", "fabs sqrt pow"),
    ("#include <climits>", "INT_MAX INT_MIN"),
    ("#include <algorithm>", "sort fill reverse"),
    ("#include <iostream>", "cin cout endl"),
    ("#include <vector>", "vector"),
    ("#include <queue>", "queue priority_queue"),
];
const C_HEADERS: &[(&str, &str)] = &[
    ("#include <stdio.h>", "EOF stdin stdout"),
    ("#include <stdbool.h>", "bool true false"),
    ("#include <limits.h>", "INT_MAX INT_MIN"),
];
const JAVA_IMPORTS: &[(&str, &str)] = &[
    ("import java.util.*;", "Scanner Arrays ArrayList List StringTokenizer"),
    ("import java.io.*;", "BufferedReader InputStreamReader IOException StreamTokenizer"),
];

/// The lines that `source` lacks, by the names that the compiler's `messages` do not know.
pub fn missing_imports(language: Language, source: &str, messages: &str) -> Vec<&'static str> {
    let unknown = pattern!(
        r"['‘](\w+)['’] (?:was not declared|undeclared|is not a member of|does not name a type)|(?:undeclared identifier|unknown type name|no template named) ['‘](\w+)|symbol: +\w+ (\w+)"
    );
    let unknown: Vec<_> = unknown
        .captures_iter(messages)
        .filter_map(|found| found.iter().skip(1).flatten().next())
        .collect();
    let table = match language {
        Language::C => C_HEADERS,
        Language::Cpp => CPP_HEADERS,
        Language::Java => JAVA_IMPORTS,
        _ => &[],
    };
    let tight = source.replace([' ', '\t'], "");
    let is_missing = |&&(line, names): &&(&str, &str)| {
        !tight.contains(&line.replace(' ', ""))
            && names.split(' ').any(|name| unknown.iter().any(|found| found.as_str() == name))
    };
    table.iter().filter(is_missing).map(|&(line, _)| line).collect()
}

pub fn on(language: Language, messages: &str, source: &str) -> Option<String> {
    // Later errors are often mere effects of the first.
    let first_error = messages.lines().find(|line| pattern!(r"(?i)error\b").is_match(line))?;
    let name = |pattern: &regex::Regex| {
        Some(pattern.captures(first_error)?.iter().skip(1).flatten().next()?.as_str())
    };
    let clash = pattern!(
        r"(?:(\w+)(?: ?\[\w*\])*['’] redeclared|redefinition of ['‘](\w+)['’]) as different kind|reference to ['‘](\w+)['’] is ambiguous"
    );
    let unknown =
        pattern!(r"['‘](\w+)['’] (?:was not declared|undeclared)|undeclared identifier '(\w+)'");
    let mut counters = pattern!(r"\bfor\s*\(\s*\w+\s+(\w+)\s*=").captures_iter(source);
    let imports = missing_imports(language, source, messages);
    if pattern!("&(lt|gt|amp);").is_match(&super::c::bare_code(source)) {
        Some("It was pasted from a web page, with `&lt;`, `&gt;` or `&amp;` for `<`, `>` or `&`. Put those back.".into())
    } else if !imports.is_empty() {
        Some(format!("It lacks `{}`.", imports.join("` and `")))
    } else if let Some(name) = name(clash) {
        Some(format!(
            "Your `{name}` has the name of something in this compiler's library, though another \
             compiler may leave it free. Rename it, for example to `my_{name}`."
        ))
    } else if let Some(name) = name(unknown).filter(|&name| counters.any(|found| &found[1] == name))
    {
        Some(format!(
            "`{name}` is declared in a `for` and used outside that loop. Visual C++ 6 let it live on, \
             but in standard C++ its scope ends with the loop. Declare `{name}` before the first loop."
        ))
    } else if first_error.contains("Missing parentheses in call to 'print'") {
        Some(PYTHON_2.into())
    } else {
        None
    }
}

/// For a source that fails as Python 2 does under Python 3.
pub const PYTHON_2: &str = "This is Python 2, and the judge runs Python 3. Write `print(x)`, `input()` \
    for `raw_input()`, `range` for `xrange`, and `//` to divide whole numbers; or give your own Python 2 \
    with `--command \"python2 FILE\"`.";

pub const PASCAL: &str = "The judge does not build Pascal. Compile it yourself, for example with \
    `fpc -O2 FILE`, and give the result with `--command`.";

#[test]
fn only_a_header_that_is_lacking_is_named() {
    let missing = |source| {
        missing_imports(Language::Cpp, source, "a.cpp:3:1: error: ‘memset’ was not declared")
    };
    assert_eq!(missing("#include <cstdio>"), ["#include <cstring>"]);
    assert!(missing("#include<cstring>").is_empty());
}
