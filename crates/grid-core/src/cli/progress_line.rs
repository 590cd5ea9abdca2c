//! The progress line.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use grid_messages::padded;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A line on standard error that is written over in place.
///
/// It uses carriage returns and spaces alone, which a dumb terminal and any console understand.
#[derive(Default)]
pub(super) struct ProgressLine {
    /// The columns now on show.
    shown: usize,
}

impl ProgressLine {
    /// Shows as much of `line` as fits, if standard error is a terminal.
    pub fn show(&mut self, line: impl Display) {
        if io::stderr().is_terminal() {
            let width = terminal_size::terminal_size_of(io::stderr()).map_or(80, |size| size.0.0);
            let text = self.replace(&line.to_string(), width.saturating_sub(1).into());
            let _ = io::stderr().write_all(text.as_bytes());
        }
    }

    pub fn erase(&mut self) {
        if self.shown > 0 {
            let text = self.replace("", 0) + "\r";
            let _ = io::stderr().write_all(text.as_bytes());
        }
    }

    /// The text that covers what is on show with up to `room` columns of `line`.
    fn replace(&mut self, line: &str, room: usize) -> String {
        let mut used = 0;
        let fits = |character: &char| {
            used += character.width().unwrap_or(0);
            used <= room
        };
        let line: String = line.chars().take_while(fits).collect();
        let covered = std::mem::replace(&mut self.shown, line.width());
        format!("\r{}", padded(&line, covered))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_progress_line_covers_the_last_without_escapes() {
        let mut line = ProgressLine::default();
        assert_eq!(line.replace("too long", 5), "\rtoo l");
        assert_eq!(line.replace("ok", 5), "\rok   ");
        assert_eq!(line.replace("", 0), "\r  ");
        assert_eq!(line.replace("第一组数据", 5), "\r第一");
        assert_eq!(line.replace("", 0), "\r    ");
    }
}
