//! What the user sees: words or JSON on standard output, notes and progress on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use anyhow::{Context, Result};
use grid_core::draw::{Scene, TextStyle};
use grid_messages::cli::{Label, has_colour, tell};
use grid_messages::{tr, wrapping};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge_runner::RunError;
use serde::Serialize;

/// The width of prose and pictures.
const WIDTH: usize = 80;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Console {
    /// Print one JSON object per program, and nothing else
    #[arg(long)]
    json: bool,
}

impl Console {
    pub fn is_json(self) -> bool {
        self.json
    }

    /// A line for people.
    pub fn say(self, line: impl Display) -> Result<()> {
        if self.json { Ok(()) } else { print(&format!("{line}\n")) }
    }

    /// A line for scripts.
    pub fn emit(self, object: &impl Serialize) -> Result<()> {
        if !self.json {
            return Ok(());
        }
        // It may hold a large test, so it is written as it is made.
        let mut out = BufWriter::new(io::stdout().lock());
        let written = serde_json::to_writer(&mut out, object).map_err(io::Error::from);
        unless_closed(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
    }

    /// The first line of a command's work, with `remarks` that a script's user must see too.
    pub fn heading(self, mut heading: String, remarks: &[String]) -> Result<()> {
        for remark in remarks {
            if self.json {
                tell(Label::Note, remark);
            }
            heading = tr!("heading-with-note", heading, remark);
        }
        self.say(heading)
    }
}

/// When nobody reads on, the work still goes on: its exit code and its files are wanted.
fn print(text: &str) -> Result<()> {
    let colour = if has_colour(&io::stdout()) { ColorChoice::Always } else { ColorChoice::Never };
    let mut out = AutoStream::new(io::stdout().lock(), colour);
    unless_closed(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// The result of writing to standard output, where a closed pipe is no error.
pub fn unless_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.with_context(|| tr!("cannot-write-output")),
    }
}

/// An error with its causes, and the option that is the way out, if there is one.
pub fn described(error: &anyhow::Error) -> String {
    match error.downcast_ref() {
        Some(RunError::HiddenTool(..)) => format!("{error:#}\n{}", tr!("try-no-sandbox")),
        _ => format!("{error:#}"),
    }
}

/// The colour is dropped on the way out where it is not wanted.
pub fn painted(colour: AnsiColor, text: impl Display) -> String {
    let style = colour.on_default().bold();
    format!("{style}{text}{style:#}")
}

/// At `most` so many of the `names`, and how many more there are.
pub fn first_few(names: &[String], most: usize) -> String {
    match names.split_at(names.len().min(most)) {
        (all, []) => all.join(", "),
        (few, rest) => format!("{} and {} more", few.join(", "), rest.len()),
    }
}

pub fn wrapped(paragraph: &str) -> String {
    textwrap::fill(paragraph, wrapping(WIDTH).subsequent_indent("  "))
}

/// In so many `lines`, if it can be.
pub fn picture(scene: &Scene, lines: usize) -> String {
    scene.to_text(TextStyle::new(WIDTH, has_colour(&io::stdout())).within(lines))
}

/// A line that shows only at a terminal, and goes when it is dropped.
pub fn progress(template: &str, length: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(template)?.progress_chars("=> ");
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}
