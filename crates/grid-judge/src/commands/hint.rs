//! Commands for the user to copy, quoted for the platform's shell.

use std::borrow::Cow;

use judge_runner::text::inert;

/// The line that runs `command` on `problem` with these `options`, or `None` if some value cannot be
/// quoted. An option with no name is a plain argument, and one with no value is a flag.
pub fn command_line(command: &str, problem: &str, options: &[(&str, String)]) -> Option<String> {
    let mut words = vec![format!("grid-judge {command} {}", quoted(problem)?)];
    for (name, value) in options {
        words.push(if value.is_empty() {
            format!("--{name}")
        } else if name.is_empty() {
            quoted(value)?.into_owned()
        } else if value.starts_with('-') {
            format!("--{name}={}", quoted(value)?)
        } else {
            format!("--{name} {}", quoted(value)?)
        });
    }
    Some(words.join(" "))
}

/// `word` as the shell must be given it. `None` if it has characters that are not safe to print.
fn quoted(word: &str) -> Option<Cow<'_, str>> {
    if inert(word) != word {
        None
    } else if cfg!(windows) {
        for_windows(word)
    } else {
        shlex::try_quote(word).ok()
    }
}

/// `word` in a form that `cmd` and PowerShell both take as text. There is no such form for a word
/// with a character that either shell expands within quotes.
fn for_windows(word: &str) -> Option<Cow<'_, str>> {
    let is_plain = |found: char| found.is_alphanumeric() || "+-./_:\\".contains(found);
    if !word.is_empty() && word.chars().all(is_plain) {
        return Some(word.into());
    }
    let is_safe = !word.contains(['%', '!', '$', '`', '“', '”', '„'])
        && !word.contains("\\\"")
        && !word.ends_with('\\');
    if !is_safe {
        return None;
    }
    Some(format!("\"{}\"", word.replace('"', "\"\"")).into())
}

#[test]
fn windows_words_stay_text() {
    let quoted = |word| for_windows(word).map(Cow::into_owned);
    assert_eq!(quoted(r"C:\李\a.cpp").unwrap(), r"C:\李\a.cpp");
    assert_eq!(quoted("a&b c.cpp").unwrap(), r#""a&b c.cpp""#);
    assert_eq!(quoted(r#"py "my dog.py""#).unwrap(), r#""py ""my dog.py""""#);
    assert_eq!([quoted("%PATH%.c"), quoted("$(x).c")], [None, None]);
}
