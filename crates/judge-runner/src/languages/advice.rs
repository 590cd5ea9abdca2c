//! The cause and the cure, for the messages that old code gets from a new compiler.

use crate::pattern;

pub fn on(messages: &str, source: &str) -> Option<String> {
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
    if let Some(name) = name(clash) {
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
