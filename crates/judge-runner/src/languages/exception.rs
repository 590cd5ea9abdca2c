//! What a language's runtime says as it ends a program. Only its exact forms count, so that a
//! debug line is never taken for one.

use regex::Regex;

use crate::pattern;
use crate::text::excerpt;

/// An exception or a panic that has ended a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception {
    /// Inert, and cut short.
    pub message: String,
    /// In the user's source.
    pub line: Option<u32>,
}

impl Exception {
    /// The one that ends `errors`, a failed program's standard error.
    pub(crate) fn ending(errors: &str) -> Option<Self> {
        let last = |pattern: &Regex, text| pattern.captures_iter(text).last();
        let (message, line) = if let Some((_, trace)) =
            errors.rsplit_once("Traceback (most recent call last):")
        {
            let frame =
                last(pattern!(r#"(?m)^  File "(?:.*[/\\])?solution\.py", line (\d+)"#), trace);
            (trace.lines().find(|line| line.starts_with(char::is_alphabetic))?.into(), frame)
        } else if let Some(java) =
            last(pattern!(r#"(?m)^Exception in thread "[^"]*" (?:java\.\w+\.)?(.*)"#), errors)
        {
            // The runtime's own frames are of its packages, and since Java 9 name a module too.
            let frames = &errors[java.get(0)?.end()..];
            let mut frames =
                pattern!(r"(?m)^\tat [^/\n(]*\(\S+\.java:(\d+)\)").captures_iter(frames);
            let is_runtime = pattern!(r"^\tat (javax?|sun|jdk)\.");
            (java[1].into(), frames.find(|frame| !is_runtime.is_match(&frame[0])))
        } else if let Some(rust) = last(pattern!(r"(?m)^thread '.*panicked at .*\n(.*)"), errors) {
            (rust[1].into(), last(pattern!(r"panicked at solution\.rs:(\d+)"), errors))
        } else {
            let cpp = pattern!(
                r"(?m)^(?:terminate called after throwing an instance of '(.*)'(?:\r?\n  what\(\): ( .*))?|libc\+\+abi: terminating .*of type (.*)|(memory allocation of \d+ bytes failed))"
            );
            let parts: Vec<_> =
                last(cpp, errors)?.iter().skip(1).flatten().map(|part| part.as_str()).collect();
            (parts.join(":"), None)
        };
        let message: String = message;
        Some(Self {
            message: excerpt(message.trim_end()),
            line: line.and_then(|frame| frame[1].parse().ok()),
        })
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        let names = ["MemoryError", "OutOfMemoryError", "std::bad_alloc", "memory allocation of"];
        names.iter().any(|name| self.message.starts_with(name))
    }
}

#[test]
fn each_runtime_gives_its_last_words_and_the_users_line() {
    let python = "dbg\nTraceback (most recent call last):\n  File \"/t/solution.py\", line 9, in <module>\n    f()\n  \
        File \"/t/solution.py\", line 4, in f\n    g()\n  File \"/lib/re.py\", line 70, in g\nIndexError: out of range\n";
    let java = "Exception in thread \"main\" java.util.NoSuchElementException\n\
        \tat java.base/java.util.Scanner.next(Scanner.java:1478)\n\
        \tat java.util.Scanner.throwFor(Scanner.java:864)\n\tat Main.main(Main.java:12)\n";
    let cpp = "terminate called after throwing an instance of 'std::out_of_range'\n  what():  at\n";
    for (errors, message, line) in [
        (python, "IndexError: out of range", Some(4)),
        (java, "NoSuchElementException", Some(12)),
        (
            "\nthread 'main' (7) panicked at solution.rs:3:5:\n\x1b[2J\toh\n",
            "\u{fffd}[2J oh",
            Some(3),
        ),
        (cpp, "std::out_of_range: at", None),
    ] {
        assert_eq!(Exception::ending(errors), Some(Exception { message: message.into(), line }));
    }
    assert_eq!(Exception::ending("no std::bad_alloc or MemoryError so far\n"), None);
}
