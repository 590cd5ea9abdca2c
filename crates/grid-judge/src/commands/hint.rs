//! Commands for the user to copy, quoted for the platform's shell.

use std::borrow::Cow;

use judge_runner::text::inert;

/// The `command`, the `problem` and each option, unless one of the values cannot be quoted. An
/// option with no name is a plain argument.
pub fn command_line(command: &str, problem: &str, options: &[(&str, String)]) -> Option<String> {
    options.iter().try_fold(
        format!("grid-judge {command} {}", quoted(problem)?),
        |line, (name, value)| {
            if value.is_empty() {
                return Some(format!("{line} --{name}"));
            } else if name.is_empty() {
                return Some(format!("{line} {}", quoted(value)?));
            }
            Some(format!(
                "{line} --{name}{}{}",
                if value.starts_with('-') { '=' } else { ' ' },
                quoted(value)?
            ))
        },
    )
}

fn quoted(word: &str) -> Option<Cow<'_, str>> {
    let word = Some(word).filter(|&word| inert(word) == word)?;
    if cfg!(windows) { for_windows(word) } else { shlex::try_quote(word).ok() }
}

/// A form that `cmd` and PowerShell both take as text. There is none for their variables' marks.
fn for_windows(word: &str) -> Option<Cow<'_, str>> {
    let is_plain = |found: char| found.is_alphanumeric() || "+-./_:\\".contains(found);
    if !word.is_empty() && word.chars().all(is_plain) {
        return Some(word.into());
    }
    let is_safe = !word.contains(['%', '!', '$', '`', '“', '”', '„'])
        && !word.contains("\\\"")
        && !word.ends_with('\\');
    is_safe.then(|| format!("\"{}\"", word.replace('"', "\"\"")).into())
}

#[test]
fn windows_words_stay_text() {
    let quoted = |word| for_windows(word).map(Cow::into_owned);
    assert_eq!(quoted(r"C:\李\a.cpp").unwrap(), r"C:\李\a.cpp");
    assert_eq!(quoted("a&b c.cpp").unwrap(), r#""a&b c.cpp""#);
    assert_eq!(quoted(r#"py "my dog.py""#).unwrap(), r#""py ""my dog.py""""#);
    assert_eq!([quoted("%PATH%.c"), quoted("$(x).c")], [None, None]);
}
