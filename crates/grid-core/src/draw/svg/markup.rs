use std::fmt::{self, Display, Write};

/// SVG elements, one a line. Words enter only through [`Markup::text`], which escapes them.
#[derive(Default)]
pub(super) struct Markup(String);

impl Markup {
    pub fn open(&mut self, tag: impl Display) {
        self.line(format_args!("<{tag}>"));
    }

    pub fn close(&mut self, name: &str) {
        self.line(format_args!("</{name}>"));
    }

    pub fn element(&mut self, tag: impl Display) {
        self.line(format_args!("<{tag}/>"));
    }

    /// Writes nothing for an empty `outline`.
    pub fn path(&mut self, class: &str, outline: &str) {
        if !outline.is_empty() {
            self.element(format_args!(r#"path class="{class}" d="{outline}""#));
        }
    }

    pub fn text(&mut self, attributes: impl Display, words: &str) {
        self.line(format_args!("<text {attributes}>{}</text>", escape(words)));
    }

    fn line(&mut self, line: fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{line}");
    }
}

impl Display for Markup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(super) fn escape(words: &str) -> String {
    let forbidden = |found: char| found.is_control() || matches!(found, '\u{fffe}' | '\u{ffff}');
    let words = words.replace(forbidden, "\u{fffd}");
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
