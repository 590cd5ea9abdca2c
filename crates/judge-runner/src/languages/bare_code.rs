//! A source in a language with braces, less what only looks like code.

use std::borrow::Cow;

use crate::pattern;

/// `text` with a blank for each comment and each literal.
pub fn bare_code(text: &str) -> Cow<'_, str> {
    pattern!(r#"(?s)//[^\n]*|/\*.*?\*/|\bR"\w*\(.*?\)\w*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#)
        .replace_all(text, " ")
}
