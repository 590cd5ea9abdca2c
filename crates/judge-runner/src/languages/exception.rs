//! Reads the uncaught exception or panic that a runtime reports as it ends a program. Only each
//! runtime's exact form counts, so that a debug line is never taken for such a report.

use regex::{Captures, Regex};

use crate::pattern;
use crate::text::excerpt;

/// An exception or a panic that has ended a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception {
    /// The runtime's message, made safe to print and cut short.
    pub message: String,
    /// The line of the user's source at which it was raised, if the runtime says.
    pub line: Option<u32>,
}

impl Exception {
    /// The last exception in `errors`, a failed program's standard error.
    pub(crate) fn ending(errors: &str) -> Option<Self> {
        match errors.rsplit_once("Traceback (most recent call last):") {
            Some((_, traceback)) => Self::of_python(traceback),
            None => Self::of_java(errors)
                .or_else(|| Self::of_rust(errors))
                .or_else(|| Self::of_abort(errors)),
        }
    }

    fn of_python(traceback: &str) -> Option<Self> {
        let own_frame = pattern!(r#"(?m)^  File "(?:.*[/\\])?solution\.py", line (\d+)"#);
        let message = traceback.lines().find(|line| line.starts_with(char::is_alphabetic))?;
        Some(Self::new(message, last_match(own_frame, traceback)))
    }

    fn of_java(errors: &str) -> Option<Self> {
        let heading = pattern!(r#"(?m)^Exception in thread "[^"]*" (?:java\.\w+\.)?(.*)"#);
        let found = last_match(heading, errors)?;
        let trace = &errors[found.get(0)?.end()..];
        // The runtime's own frames are skipped. Since Java 9 they name a module before a `/`, and
        // before that only their packages tell them apart.
        let mut frames = pattern!(r"(?m)^\tat [^/\n(]*\(\S+\.java:(\d+)\)").captures_iter(trace);
        let is_runtime = pattern!(r"^\tat (javax?|sun|jdk)\.");
        Some(Self::new(&found[1], frames.find(|frame| !is_runtime.is_match(&frame[0]))))
    }

    fn of_rust(errors: &str) -> Option<Self> {
        let found = last_match(pattern!(r"(?m)^thread '.*panicked at .*\n(.*)"), errors)?;
        let frame = last_match(pattern!(r"panicked at solution\.rs:(\d+)"), errors);
        Some(Self::new(&found[1], frame))
    }

    /// An uncaught C++ exception, or a failed allocation in Rust. Neither names a line.
    fn of_abort(errors: &str) -> Option<Self> {
        let report = pattern!(
            r"(?m)^(?:terminate called after throwing an instance of '(.*)'(?:\r?\n  what\(\): ( .*))?|libc\+\+abi: terminating .*of type (.*)|(memory allocation of \d+ bytes failed))"
        );
        let found = last_match(report, errors)?;
        let parts: Vec<_> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
        Some(Self::new(&parts.join(":"), None))
    }

    /// The first group of `frame` is the line's number.
    fn new(message: &str, frame: Option<Captures>) -> Self {
        let line = frame.and_then(|frame| frame[1].parse().ok());
        Self { message: excerpt(message.trim_end()), line }
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        let names = ["MemoryError", "OutOfMemoryError", "std::bad_alloc", "memory allocation of"];
        names.iter().any(|name| self.message.starts_with(name))
    }
}

fn last_match<'a>(pattern: &Regex, text: &'a str) -> Option<Captures<'a>> {
    pattern.captures_iter(text).last()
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
